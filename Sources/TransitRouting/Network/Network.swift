import TransitModel
import TransitQuery
import TransitSQLite

/// The timetable in the shape that a search wants. It starts empty, and reads what searches touch.
final class Network {
    private static let patternsAtStopSQL: String = "SELECT DISTINCT pattern_key FROM _pattern_stops WHERE stop_key = ?"
    private static let callsSQL: String = """
        SELECT stop_key, position, can_board, can_alight FROM _pattern_stops
        WHERE pattern_key = ? AND is_timed AND stop_key IS NOT NULL ORDER BY position
        """

    unowned let schedule: Schedule
    let settings: NetworkSettings
    let filter: TripFilter
    let stops: StopTable
    let rules: TransferRules
    let footpaths: Footpaths
    private(set) var lines: [Line] = []
    /// Set before the first search, or never.
    var live: LiveLines = LiveLines()

    private let patternLines: KeyCache<Line?> = KeyCache()
    private let tripLines: KeyCache<Line?> = KeyCache()
    private let visitCache: Memo<[Visit]> = Memo()

    init(settings: NetworkSettings, filter: TripFilter, schedule: Schedule) throws {
        self.schedule = schedule
        self.settings = settings
        self.filter = filter
        stops = StopTable(schedule: schedule, keys: settings.keys)
        rules = try TransferRules(schedule: schedule)
        footpaths = Footpaths(settings: settings, stops: stops, rules: rules)
    }

    func visits(at stop: Int) throws -> [Visit] {
        try visitCache.value(at: stop) {
            let keys = try schedule.database.fetchAll(Self.patternsAtStopSQL, [stops[stop].key]) { $0.int(at: 0) }
            return try (keys.compactMap(line(ofPattern:)) + (live.byStop[stop] ?? [])).map { Visit($0, at: stop) }
        }
    }

    /// The lines that may hold runs of a trip.
    func lines(ofTrip key: Int) throws -> [Line] {
        let scheduled = try tripLines.value(for: key) {
            try schedule.runs(ofTrip: key).first.flatMap { try line(ofPattern: $0.pattern.key) }
        }
        return (scheduled.map { [$0] } ?? []) + (live.byTrip[key] ?? [])
    }

    func calls(of pattern: Pattern) throws -> [TimedCall] {
        try schedule.database.fetchAll(Self.callsSQL, [pattern.key]) { row in
            guard (0..<max(0, pattern.stopCount)).contains(row.int(at: 1)) else { throw Call.damage }
            return TimedCall(
                stopKey: row.int(at: 0), position: row.int(at: 1), canBoard: row.bool(at: 2), canAlight: row.bool(at: 3)
            )
        }
    }

    func addLine(calls: [TimedCall], source: Line.Source, namesTrips: Bool) throws -> Line {
        let own = try calls.enumerated().map { index, call in
            let stop = try stops.index(of: call.stopKey)
            let node = stops[stop]
            let isUsable = node.isAccessible || !settings.usesWheelchair
            return Line.Call(
                stop: stop, position: call.position,
                canEnter: Directed(
                    forward: isUsable && call.canBoard && index < calls.count - 1,
                    backward: isUsable && call.canAlight && index > 0),
                tellsVehiclesApart: try Directed { try rules.tellVehiclesApart(at: node, going: $0) })
        }
        let line = Line(index: lines.count, calls: own, source: source, namesTrips: namesTrips)
        lines.append(line)
        return line
    }

    /// Nil for a pattern that cannot be ridden, or whose mode is not wanted.
    private func line(ofPattern key: Int) throws -> Line? {
        try patternLines.value(for: key) {
            let pattern = try schedule.pattern(key)
            guard filter.allows(pattern.route), case let calls = try calls(of: pattern), calls.count > 1 else {
                return nil
            }
            let namedTrips = try rules.namedTrips(on: pattern)
            let runs = try PatternRuns(
                pattern, positions: calls.map(\.position), namedTrips: namedTrips,
                withdrawn: live.withdrawn[key] ?? [:],
                onlyAccessible: settings.usesWheelchair, in: schedule)
            return try addLine(calls: calls, source: .scheduled(runs), namesTrips: !namedTrips.isEmpty)
        }
    }
}
