import TransitModel
import TransitSQLite

/// `_runs`: a row for each start of a vehicle, which it makes on every date of its service.
///
/// Runs are ordered by timing and then by start, so a search goes from a pattern to its timings, and from each to a
/// range of runs. `CROSS JOIN` fixes that order of the loops, whatever statistics the file has.
package struct RunsTable {
    private static let timedColumnsSQL: String =
        "\(StoredRun.columnsSQL), g.pattern_key, g.timing_key, \(Timing.columnsSQL(timing: "g"))"
    private static let ofTripSQL: String = """
        SELECT \(timedColumnsSQL) FROM _runs r CROSS JOIN _timings g ON g.timing_key = r.timing_key WHERE r.trip_key = ?
        """
    private static let ofPatternSQL: String = """
        SELECT \(timedColumnsSQL) FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
        WHERE g.pattern_key = ?
        """
    private static let withTripsSQL: String = """
        SELECT \(StoredRun.columnsSQL), g.pattern_key, g.timing_key, \(StoredTrip.columnsSQL), \(Timing.columnsSQL(timing: "g"))
        FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key CROSS JOIN _trips t ON t.trip_key = r.trip_key
        WHERE g.pattern_key = ?
        """
    private static let throughCallSQL: String = {
        let offsets = "\(Timing.arrivalSQL(timing: "g", stop: "p")), \(Timing.departureSQL(timing: "g", stop: "p"))"
        return """
            SELECT \(StoredRun.columnsSQL), g.timing_key
            FROM _pattern_stops p CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key
                AND r.start_seconds >= ?3 - max(\(offsets)) AND r.start_seconds < ?4 - min(\(offsets))
            WHERE p.pattern_key = ?1 AND p.position = ?2 AND r.service_key IS NOT NULL
            """
    }()
    private static let timingSQL: String =
        "SELECT \(Timing.columnsSQL(timing: "g")) FROM _timings g WHERE timing_key = ?"

    let database: Database

    /// The pattern of each trip that has stop times.
    package func patternsByTrip(in feed: FeedKey) throws -> [TripKey: PatternKey] {
        let sql = """
            SELECT r.trip_key, g.pattern_key FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
            WHERE g.timing_key BETWEEN ? AND ? AND r.kind = \(RunKind.listed.rawValue)
            """
        let pairs: [(TripKey, PatternKey)] = try database.fetchAll(sql, feed.rows.bounds) {
            ($0.key(at: 0), $0.key(at: 1))
        }
        return Dictionary(pairs) { first, _ in first }
    }

    /// A trip's runs in order of start, those never made included. Empty for a trip without stop times.
    package func runs(ofTrip key: TripKey, pattern: (PatternKey) throws -> Pattern) throws -> [TimedRun] {
        var runs: [TimedRun] = []
        try forEachRun(in: database.executeQuery(Self.ofTripSQL, [key]), pattern: pattern, where: { _ in true }) {
            runs.append($0)
        }
        return runs.sorted { $0.run.startSeconds < $1.run.startSeconds }
    }

    /// Hands over runs of a pattern, in no promised order. Only those that are wanted have their times unpacked.
    package func forEachRun(
        of pattern: Pattern, where isWanted: (StoredRun) throws -> Bool, _ body: (TimedRun) throws -> Void
    ) throws {
        let rows = try database.executeQuery(Self.ofPatternSQL, [pattern.key])
        try forEachRun(in: rows, pattern: { _ in pattern }, where: isWanted, body)
    }

    /// The same, with each run's trip.
    package func forEachRunWithTrip(
        of pattern: Pattern, where isWanted: (StoredRun) throws -> Bool, _ body: (TimedRun, StoredTrip) throws -> Void
    ) throws {
        let rows = try database.executeQuery(Self.withTripsSQL, [pattern.key])
        var last: StoredTrip?
        try forEachRun(in: rows, timesFrom: 6 + StoredTrip.columnCount, pattern: { _ in pattern }, where: isWanted) {
            timed in
            // The runs of a frequency follow each other, and share their trip.
            let known = last?.key == timed.run.tripKey ? last : nil
            let trip = known ?? StoredTrip(key: timed.run.tripKey, row: rows, from: 6)
            last = trip
            try body(timed, trip)
        }
    }

    /// The runs that have a service and are at a call within some seconds of their service date's origin.
    package func runs(through call: PatternStop, within seconds: Range<Int>) throws -> [RunOnTiming] {
        try database.fetchAll(
            Self.throughCallSQL, [call.pattern.key, call.position, seconds.lowerBound, seconds.upperBound]
        ) { RunOnTiming(try StoredRun(row: $0), timing: $0.key(at: 4)) }
    }

    package func timing(_ key: TimingKey, along pattern: Pattern) throws -> Timing {
        try database.fetchRow("set of running times", Self.timingSQL, key: key) {
            try Timing($0, from: 0, stopCount: pattern.stopCount)
        }
    }

    /// The services on which a route runs, in one direction or in either for nil.
    package func serviceKeys(ofRoute route: RouteKey, direction: Int?) throws -> [ServiceKey] {
        try database.fetchKeys(
            """
            SELECT DISTINCT r.service_key FROM _patterns p CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key CROSS JOIN _trips t ON t.trip_key = r.trip_key
            WHERE p.route_key = ?1 AND r.service_key IS NOT NULL AND (?2 IS NULL OR t.direction_id = ?2)
            """, [route, direction])
    }

    /// Reads rows of `timedColumnsSQL`. Runs of one timing follow each other, and share its unpacking.
    private func forEachRun(
        in rows: ResultSet, timesFrom timesColumn: Int = 6, pattern: (PatternKey) throws -> Pattern,
        where isWanted: (StoredRun) throws -> Bool,
        _ body: (TimedRun) throws -> Void
    ) throws {
        defer { rows.close() }
        var unpacked: (key: TimingKey, pattern: Pattern, timing: Timing)?
        while try rows.next() {
            let run = try StoredRun(row: rows)
            guard try isWanted(run) else { continue }
            let timingKey: TimingKey = rows.key(at: 5)
            if unpacked?.key != timingKey {
                let pattern = try pattern(rows.key(at: 4))
                unpacked = (timingKey, pattern, try Timing(rows, from: timesColumn, stopCount: pattern.stopCount))
            }
            if let unpacked { try body(TimedRun(run: run, pattern: unpacked.pattern, timing: unpacked.timing)) }
        }
    }

    /// How many runs each of a feed's routes makes on a date on which a service runs. A nil route is an unknown one.
    package func countsByRouteAndService(in feed: FeedKey) throws
        -> [(route: RouteKey?, service: ServiceKey, count: Int)]
    {
        try database.fetchAll(
            """
            SELECT p.route_key, r.service_key, count(*) FROM _timings g
            CROSS JOIN _patterns p ON p.pattern_key = g.pattern_key CROSS JOIN _runs r ON r.timing_key = g.timing_key
            WHERE g.timing_key BETWEEN ? AND ? AND r.service_key IS NOT NULL GROUP BY p.route_key, r.service_key
            """, feed.rows.bounds
        ) { ($0.optionalKey(at: 0), $0.key(at: 1), $0.int(at: 2)) }
    }

    private static let patternRunsSQL: String = """
        SELECT \(StoredRun.columnsSQL), g.timing_key FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
        WHERE g.pattern_key = ?1 AND r.service_key IS NOT NULL
            AND (NOT ?2 OR (SELECT wheelchair_accessible FROM _trips WHERE trip_key = r.trip_key) IS NOT 2)
        ORDER BY g.timing_key
        """

    /// The runs of a pattern that have a service, in order of timing, and then of start. Every trip takes wheelchairs
    /// that is not marked otherwise.
    package func runs(of pattern: PatternKey, takingWheelchairs: Bool) throws -> [RunOnTiming] {
        try database.fetchAll(Self.patternRunsSQL, [pattern, takingWheelchairs ? 1 : 0]) {
            RunOnTiming(try StoredRun(row: $0), timing: $0.key(at: 4))
        }
    }

    // The two ways in which a realtime message names a run. Both leave out runs that are never made.

    private static let untimedColumnsSQL: String = "\(StoredRun.columnsSQL), g.pattern_key"
    private static let withTripIDSQL: String = """
        SELECT \(untimedColumnsSQL) FROM _trips t CROSS JOIN _runs r ON r.trip_key = t.trip_key
        CROSS JOIN _timings g ON g.timing_key = r.timing_key
        WHERE t.trip_id = ? AND +t.trip_key BETWEEN ? AND ? AND r.service_key IS NOT NULL
        """
    private static let onRouteSQL: String = {
        let start = "(:leaves - \(Timing.departureSQL(timing: "g", stop: "p")))"
        return """
            SELECT \(untimedColumnsSQL) FROM _routes o CROSS JOIN _patterns n ON n.route_key = o.route_key
            CROSS JOIN _pattern_stops p ON p.pattern_key = n.pattern_key AND p.position = 0
            CROSS JOIN _timings g ON g.pattern_key = n.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key
                AND r.start_seconds BETWEEN \(start) - :margin AND \(start) + :margin
                AND (+r.kind = \(RunKind.headway.rawValue) OR +r.start_seconds = \(start))
            WHERE o.route_id = :route AND +o.route_key BETWEEN :first AND :last AND r.service_key IS NOT NULL
                AND (:direction IS NULL
                    OR :direction = (SELECT coalesce(direction_id, :direction) FROM _trips WHERE trip_key = r.trip_key))
            """
    }()

    package func runs(ofTripWithID id: String, among keys: KeyRange) throws -> [UntimedRun] {
        try untimedRuns(Self.withTripIDSQL, .positional([.text(id), .integer(keys.first), .integer(keys.last)]))
    }

    /// The runs that leave their first stop at a time, and those that keep a headway within `headwayMargin` of it.
    package func runs(
        onRouteWithID routeID: String, leavingAt seconds: Int, headwayMargin: Int, direction: Int?, among keys: KeyRange
    ) throws -> [UntimedRun] {
        try untimedRuns(
            Self.onRouteSQL,
            [
                "route": routeID, "leaves": seconds, "margin": headwayMargin, "direction": direction,
                "first": keys.first, "last": keys.last,
            ])
    }

    private func untimedRuns(_ sql: String, _ arguments: Arguments) throws -> [UntimedRun] {
        try database.fetchAll(sql, arguments) { UntimedRun(run: try StoredRun(row: $0), patternKey: $0.key(at: 4)) }
    }
}

/// A run without its running times, which most realtime messages can be matched without.
package struct UntimedRun: Sendable {
    package let run: StoredRun
    package let patternKey: PatternKey
}
