import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// The scheduled run that a message names.
struct RunMatch {
    /// A vehicle of a headway trip stands for a nominal run only if it set out within this many seconds of it.
    static let longestShift: Int = 1800

    let run: Run
    let patternKey: Int
    let date: CivilDate
    /// How much later than `run` the vehicle set out. Only a trip that keeps a headway may start at any time.
    var shift: Int = 0

    var id: RunID { RunID(run, on: date) }
}

/// Finds the runs that trip descriptors name.
final class RunFinder {
    /// One row of `_runs`, without its running times, which most matches do not need.
    private struct Candidate {
        let run: Run
        let patternKey: Int
    }

    private static let columnsSQL: String = "\(Run.columnsSQL), g.pattern_key"
    private static let tripSQL: String = """
        SELECT \(columnsSQL) FROM _trips t CROSS JOIN _runs r ON r.trip_key = t.trip_key
        CROSS JOIN _timings g ON g.timing_key = r.timing_key
        WHERE t.trip_id = ? AND +t.trip_key BETWEEN ? AND ? AND r.service_key IS NOT NULL
        """
    /// The `start_seconds` of a run that leaves its first stop at `?4`.
    private static let startSQL: String = "(?4 - \(Timing.departureSQL(timing: "g", stop: "p")))"
    private static let routeSQL: String = """
        SELECT \(columnsSQL) FROM _routes o CROSS JOIN _patterns n ON n.route_key = o.route_key
        CROSS JOIN _pattern_stops p ON p.pattern_key = n.pattern_key AND p.position = 0
        CROSS JOIN _timings g ON g.pattern_key = n.pattern_key
        CROSS JOIN _runs r ON r.timing_key = g.timing_key
            AND r.start_seconds BETWEEN \(startSQL) - \(RunMatch.longestShift) AND \(startSQL) + \(RunMatch.longestShift)
            AND (+r.kind = \(RunKind.headway.rawValue) OR +r.start_seconds = \(startSQL))
        WHERE o.route_id = ?1 AND +o.route_key BETWEEN ?2 AND ?3 AND r.service_key IS NOT NULL
            AND (?5 IS NULL OR ?5 = (SELECT coalesce(direction_id, ?5) FROM _trips WHERE trip_key = r.trip_key))
        """

    private let lookup: FeedLookup
    private let schedule: Schedule
    private var idsByRouteAndTail: [[UInt8]: [[UInt8]: [String]]] = [:]

    init(lookup: FeedLookup) {
        self.lookup = lookup
        schedule = lookup.schedule
    }

    /// One match for each trip that fits: several are a tie. With no date, the run nearest `time` is taken.
    func matches(for trip: TripDescriptor, near time: Int, source: SourcedUpdate? = nil) throws -> [RunMatch] {
        let chooser = RunChooser(start: trip.start, time: time, source: source, lookup: lookup)
        let runs = try candidates(for: trip)
        // Most trips have one run, which needs no set.
        let matches = try (runs.count > 1 ? runs.uniqued(by: \.run.tripKey) : runs).compactMap {
            try chooser.match(inTripOf: $0.run, patternKey: $0.patternKey)
        }
        guard matches.count > 1, let routeID = trip.routeID else { return matches }
        guard trip.tripID != nil else {
            let least = matches.map { abs($0.shift) }.min()
            return matches.filter { abs($0.shift) == least }
        }
        let onRoute = try matches.filter { routeID.isSameID(as: try schedule.pattern($0.patternKey).route?.row.id) }
        return onRoute.isEmpty ? matches : onRoute
    }

    func timedRun(for match: RunMatch) throws -> TimedRun {
        guard let timed = try schedule.runs(ofTrip: match.run.tripKey).first(where: { $0.run == match.run }) else {
            throw TransitError.damaged("a run is missing")
        }
        return timed
    }

    private func candidates(for trip: TripDescriptor) throws -> [Candidate] {
        let keys = lookup.scope.keys
        guard let id = trip.tripID else {
            guard let route = trip.routeID, let start = trip.start.seconds else { return [] }
            return try fetch(Self.routeSQL, [route, keys.lowerBound, keys.upperBound, start, trip.direction])
        }
        func named(_ id: String) throws -> [Candidate] {
            try fetch(Self.tripSQL, .positional([.text(id), .integer(keys.lowerBound), .integer(keys.upperBound)]))
        }
        let exact = try named(id)
        guard exact.isEmpty, trip.relationship != .unscheduled, let route = trip.routeID,
            case let longerIDs = try tripIDs(endingIn: id, onRoute: route), !longerIDs.isEmpty,
            try lookup.scope.feeds.allSatisfy({ try lookup.trip(withID: id, in: $0) == nil })
        else { return exact }
        // This is a guess, so a start time must not speak against it.
        return try longerIDs.flatMap(named).filter { candidate in
            guard let start = trip.start.seconds else { return true }
            let gap = abs(start - candidate.run.startSeconds) % Gregorian.secondsPerDay
            return min(gap, Gregorian.secondsPerDay - gap) <= RunMatch.longestShift
        }
    }

    /// Some schedules put a timetable's name and `_` before each `trip_id`, which their realtime feeds leave out.
    private func tripIDs(endingIn tail: String, onRoute route: String) throws -> [String] {
        let key = Array(route.utf8)
        if idsByRouteAndTail[key] == nil {
            let rows = try schedule.database.fetchAll(
                """
                SELECT substr(trip_id, instr(trip_id, '_') + 1), trip_id FROM _trips
                WHERE route_id = ? AND +trip_key BETWEEN ? AND ? AND instr(trip_id, '_')
                """, [route, lookup.scope.keys.lowerBound, lookup.scope.keys.upperBound]
            ) { (Array($0.bytes(at: 0)), [$0.string(at: 1)]) }
            idsByRouteAndTail[key] = Dictionary(rows, uniquingKeysWith: +)
        }
        return idsByRouteAndTail[key]?[Array(tail.utf8)] ?? []
    }

    private func fetch(_ sql: String, _ arguments: Arguments) throws -> [Candidate] {
        try schedule.database.fetchAll(sql, arguments) {
            Candidate(run: try Run(row: $0), patternKey: $0.int(at: 4))
        }
    }
}
