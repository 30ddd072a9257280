import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// A run whose observations are unpacked only when they are needed, so that a whole day takes little memory.
final class PackedRun {
    let run: RecordedRun
    let observations: [UInt8]

    init(run: RecordedRun, observations: [UInt8]) {
        self.run = run
        self.observations = observations
    }
}

/// Reads the rows of a history file, and keeps those that runs share.
package final class HistoryReader {
    let file: HistoryFile
    private var zones: [String: TimeZoneRules] = [:]
    private var stops: [Int: RecordedStop] = [:]
    private var routes: [Int: RecordedRoute] = [:]
    private var patterns: [Int: RecordedPattern] = [:]
    private var timings: [Int: RecordedTiming] = [:]

    private var database: Database { file.database }

    package init(_ file: HistoryFile) {
        self.file = file
    }

    /// By feed, and then by date.
    package func days() throws -> [RecordedDay] {
        try days(where: "1", [])
    }

    func days(where condition: String, _ arguments: Arguments) throws -> [RecordedDay] {
        let sql = """
            SELECT day_key, feed_key, name, service_date, timezone, edition
            FROM recorded_days JOIN recorded_feeds USING (feed_key) WHERE \(condition) ORDER BY name, service_date
            """
        return try file.read {
            try database.fetchAll(sql, arguments) { row in
                guard let date = CivilDate(gtfs: row.int(at: 3)) else { throw file.damage }
                return RecordedDay(
                    key: row.int(at: 0), feedKey: row.int(at: 1), feed: row.string(at: 2), date: date,
                    zone: try zone(named: row.string(at: 4)), edition: row.string(at: 5))
            }
        }
    }

    /// Hands over a day's runs in order of start, with only what counts as observed. No lock is held meanwhile.
    package func forEachRun(on day: RecordedDay, _ body: (ObservedRun) throws -> Void) throws {
        let (runs, periods) = try contents(of: day)
        for packed in runs { try body(ObservedRun(unpacked(packed), recordedIn: periods)) }
    }

    func contents(of day: RecordedDay) throws -> (runs: [PackedRun], periods: RecordedPeriods) {
        try file.read {
            let sql = "SELECT \(Self.runColumns) FROM recorded_runs WHERE day_key = ?"
            let runs = try database.fetchAll(sql, [day.key]) { try run(from: $0) }
            let starts = runs.map { ($0.run.startsAt, $0.run.key) }
            let ordered = sortedIndexes(count: runs.count) { starts[$0] < starts[$1] }.map { runs[$0] }
            return (ordered, try periods(ofFeed: day.feedKey))
        }
    }

    func periods(ofFeed key: Int) throws -> RecordedPeriods {
        let sql = "SELECT starts_at, ends_at FROM recorded_periods WHERE feed_key = ? ORDER BY starts_at"
        return RecordedPeriods(
            all: try database.fetchAll(sql, [key]) { try time($0, 0)..<max(time($0, 0), time($0, 1)) + 1 })
    }

    func unpacked(_ packed: PackedRun) throws -> RecordedRun {
        var run = packed.run
        let (count, start) = (run.timing.calls.count, run.startsAt)
        run.news.observations =
            packed.observations.isEmpty
            ? Array(repeating: Observation(), count: count)
            : try packed.observations.withUnsafeBytes { bytes in
                try file.unpack(bytes) { try [Observation](count: count, from: start, unpacking: &$0) }
            }
        return run
    }

    func run(withKey key: Int) throws -> RecordedRun {
        try fetch("SELECT \(Self.runColumns) FROM recorded_runs WHERE run_key = ?", key) { try unpacked(run(from: $0)) }
    }

    func evidence(of run: RecordedRun) throws -> RunEvidence {
        let count = run.timing.calls.count
        return try database.fetchFirst("SELECT evidence FROM recorded_evidence WHERE run_key = ?", [run.key]) { row in
            try file.unpack(row.bytes(at: 0)) { try RunEvidence(callCount: count, from: run.startsAt, unpacking: &$0) }
        } ?? RunEvidence(callCount: count)
    }

    /// The stop at which a run made one of its calls.
    package func stop(at position: Int, of run: RecordedRun) throws -> RecordedStop? {
        guard let key = run.observations[position].otherStopKey else { return run.pattern.calls[position].stop }
        return try stops[key] ?? file.read { try stop(key) }
    }

    private static let runColumns: String = """
        run_key, trip_id, trip_short_name, kind, starts_at, start_seconds, timing_key, given_start, vehicle_id,
        cancelled_at, observations
        """

    private func run(from row: ResultSet) throws -> PackedRun {
        func optionalTime(_ column: Int) throws -> Int? { row.isNull(at: column) ? nil : try time(row, column) }
        guard let kind = RecordedRun.Kind(rawValue: row.int(at: 3)) else { throw file.damage }
        let run = try RecordedRun(
            key: row.int(at: 0), tripID: row.string(at: 1), tripShortName: row.optionalString(at: 2), kind: kind,
            startsAt: time(row, 4), startSeconds: time(row, 5), timing: timing(row.int(at: 6)),
            news: RecordedRun.News(
                givenStart: optionalTime(7), vehicleID: row.optionalString(at: 8), cancelledAt: optionalTime(9)))
        return PackedRun(run: run, observations: Array(row.bytes(at: 10)))
    }

    /// No sum of a few such numbers can overflow.
    func time(_ row: ResultSet, _ column: Int) throws -> Int {
        guard row.int(at: column).magnitude < 1 << 40 else { throw file.damage }
        return row.int(at: column)
    }

    func timing(_ key: Int) throws -> RecordedTiming {
        try fetch("SELECT pattern_key, times FROM recorded_timings WHERE timing_key = ?", key, once: &timings) { row in
            let pattern = try pattern(row.int(at: 0))
            let calls = try file.unpack(row.bytes(at: 1)) { numbers in
                var departure = 0
                return try pattern.calls.map { _ in
                    let arrival = try numbers.next(after: departure)
                    departure = try numbers.next(after: arrival)
                    return CallSeconds(arrival: arrival, departure: departure)
                }
            }
            return RecordedTiming(key: key, pattern: pattern, calls: calls)
        }
    }

    func patterns(of route: RecordedRoute) throws -> [RecordedPattern] {
        try file.read {
            let sql = "SELECT pattern_key FROM recorded_patterns WHERE route_key = ?"
            return try database.fetchAll(sql, [route.key]) { $0.int(at: 0) }.map(pattern)
        }
    }

    func pattern(_ key: Int) throws -> RecordedPattern {
        let sql = "SELECT route_key, direction_id, headsign, calls FROM recorded_patterns WHERE pattern_key = ?"
        return try fetch(sql, key, once: &patterns) { row in
            let listed = try file.unpack(row.bytes(at: 3)) { numbers in
                var listed: [(stopKey: Int, sequence: Int, traits: Int)] = []
                repeat {
                    let last = listed.last ?? (0, 0, 0)
                    try listed.append((last.stopKey &+ numbers.next(), last.sequence &+ numbers.next(), numbers.next()))
                } while !numbers.isAtEnd
                return listed
            }
            let calls = try listed.map {
                RecordedStopTime(
                    stop: $0.stopKey == 0 ? nil : try stop($0.stopKey), sequence: $0.sequence,
                    traits: RecordedStopTime.Traits(rawValue: $0.traits))
            }
            return RecordedPattern(
                key: key, route: try route(row.int(at: 0)), direction: row.optionalInt(at: 1),
                headsign: row.optionalString(at: 2), calls: calls)
        }
    }

    func stop(_ key: Int) throws -> RecordedStop {
        let sql = """
            SELECT name, stop_id, stop_name, stop_lat, stop_lon, parent_station, platform_code, timezone
            FROM recorded_stops JOIN recorded_feeds USING (feed_key) WHERE stop_key = ?
            """
        return try fetch(sql, key, once: &stops) { row in
            var stop = Stop(feed: row.string(at: 0), id: row.string(at: 1), name: row.optionalString(at: 2))
            (stop.latitude, stop.longitude) = (row.optionalDouble(at: 3), row.optionalDouble(at: 4))
            (stop.parentStation, stop.platformCode) = (row.optionalString(at: 5), row.optionalString(at: 6))
            guard stop.coordinate?.isValid != false else { throw file.damage }
            return RecordedStop(key: key, row: stop, zone: try row.optionalString(at: 7).map(zone))
        }
    }

    func route(_ key: Int) throws -> RecordedRoute {
        let sql = """
            SELECT name, route_id, route_short_name, route_long_name, route_color, route_type, agency_id, agency_name
            FROM recorded_routes JOIN recorded_feeds USING (feed_key) WHERE route_key = ?
            """
        return try fetch(sql, key, once: &routes) { row in
            let (id, shortName, longName) = (row.string(at: 1), row.optionalString(at: 2), row.optionalString(at: 3))
            var route = Route(feed: row.string(at: 0), id: id, name: shortName ?? longName ?? id)
            (route.shortName, route.longName, route.color) = (shortName, longName, row.optionalString(at: 4))
            (route.type, route.mode) = (row.optionalInt(at: 5), Mode(routeType: row.optionalInt(at: 5)))
            (route.agencyID, route.agencyName) = (row.optionalString(at: 6), row.optionalString(at: 7))
            return RecordedRoute(key: key, row: route)
        }
    }

    private func zone(named name: String) throws -> TimeZoneRules {
        let zone = try zones[name] ?? ZoneCatalog.rules(named: name)
        zones[name] = zone
        return zone
    }

    private func fetch<Value>(
        _ sql: String, _ key: Int, once kept: inout [Int: Value], as value: (ResultSet) throws -> Value
    ) throws -> Value {
        if let known = kept[key] { return known }
        let found = try fetch(sql, key, as: value)
        kept[key] = found
        return found
    }

    private func fetch<Value>(_ sql: String, _ key: Int, as value: (ResultSet) throws -> Value) throws -> Value {
        guard let found = try database.fetchFirst(sql, [key], as: value) else { throw file.damage }
        return found
    }
}
