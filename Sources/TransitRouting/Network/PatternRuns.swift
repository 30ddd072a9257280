import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// The runs of one pattern. Their times are read only for the dates that a search asks about.
final class PatternRuns {
    private static let runsSQL: String = """
        SELECT \(Run.columnsSQL), g.timing_key FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
        WHERE g.pattern_key = ?1 AND r.service_key IS NOT NULL
            AND (NOT ?2 OR \(Wheelchair.fitsSQL(tripKey: "r.trip_key")))
        ORDER BY g.timing_key
        """
    private static let timingsSQL: String =
        "SELECT g.timing_key, \(Timing.columnsSQL(timing: "g")) FROM _timings g WHERE g.pattern_key = ? ORDER BY 1"

    let pattern: Pattern
    private unowned let schedule: Schedule
    private let positions: [Int]
    private let namedTrips: TransferRules.NamedTrips
    /// By date, the runs that are not made as scheduled.
    private let withdrawn: [CivilDate: Set<Run>]
    /// In order of timing. `service` is an index of `calendars`.
    private var rows: [(run: Run, timingKey: Int, service: Int)] = []
    private var calendars: [ServiceCalendar] = []
    private let byDate: KeyCache<[Lane]> = KeyCache()
    /// Dates on which the same services run, as weekdays mostly are, share their lanes.
    private var byServices: [[Bool]: [Lane]] = [:]

    init(
        _ pattern: Pattern, positions: [Int], namedTrips: TransferRules.NamedTrips, withdrawn: [CivilDate: Set<Run>],
        onlyAccessible: Bool, in schedule: Schedule
    ) throws {
        self.pattern = pattern
        self.schedule = schedule
        self.positions = positions
        self.namedTrips = namedTrips
        self.withdrawn = withdrawn
        var services: [Int: Int] = [:]
        var calendars: [ServiceCalendar] = []
        rows = try schedule.database.fetchAll(Self.runsSQL, [pattern.key, onlyAccessible ? 1 : 0]) { row in
            let key = row.int(at: 0)
            let service = services[key] ?? calendars.count
            if service == calendars.count {
                services[key] = service
                calendars.append(try schedule.calendar(key))
            }
            return (try Run(row: row), row.int(at: 4), service)
        }
        self.calendars = calendars
    }

    func lanes(on date: CivilDate) throws -> [Lane] {
        try byDate.value(for: date.dayNumber) {
            let isRunning = calendars.map { $0.runs(on: date) }
            guard isRunning.contains(true) else { return [] }
            if let withdrawn = withdrawn[date] { return try lanes { isRunning[$1] && !withdrawn.contains($0) } }
            let lanes = try byServices[isRunning] ?? lanes { isRunning[$1] }
            byServices[isRunning] = lanes
            return lanes
        }
    }

    private func lanes(where isMade: (Run, _ service: Int) -> Bool) throws -> [Lane] {
        var builder = LaneBuilder(positions: positions)
        var rest = rows[...]
        var made: [Run] = []
        let timings = try schedule.database.executeQuery(Self.timingsSQL, [pattern.key])
        defer { timings.close() }
        while !rest.isEmpty, try timings.next() {
            let key = timings.int(at: 0)
            made.removeAll(keepingCapacity: true)
            while let row = rest.first, row.timingKey == key {
                if isMade(row.run, row.service) { made.append(row.run) }
                rest.removeFirst()
            }
            if !made.isEmpty { builder.add(made, timing: try Timing(timings, from: 1, stopCount: pattern.stopCount)) }
        }
        return builder.lanes(routeKey: pattern.route?.key, namedTrips: namedTrips)
    }
}
