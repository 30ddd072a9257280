import TransitModel
import TransitSQLite

/// A row for each call of each recorded run, with the names of TIDES's `stop_visits` where they fit.
final class StopVisitsTable: VirtualTable {
    fileprivate struct Visit {
        let day: RecordedDay
        let observed: ObservedRun
        let position: Int
        let stop: RecordedStop

        var run: RecordedRun { observed.run }
        var call: RecordedStopTime { run.pattern.calls[position] }
        var seen: Observation { run.observations[position] }
        var hasTimetable: Bool { !call.traits.contains(.noTimetable) }

        /// The runs of a frequency share their `trip_id`, and so may added ones.
        var performedID: String {
            run.kind == .listed ? run.tripID : "\(run.tripID)@\(ServiceTime.text(seconds: run.startSeconds))"
        }

        var relationship: String {
            switch observed.status(at: position) {
            case .observed: run.kind == .added ? "Added" : "Scheduled"
            case .unobserved: "Missing"
            default: "Skipped"
            }
        }

        func text(of time: Int?) -> String? {
            time.map { Timestamp(unixTime: $0, in: stop.zone ?? day.zone).description }
        }
    }

    fileprivate typealias VisitColumn = (name: String, type: String, value: @Sendable (Visit) -> (any SQLiteBindable)?)

    /// The first three are the ones that a scan can be narrowed by.
    fileprivate static let columns: [VisitColumn] = [
        ("service_date", "TEXT", { $0.day.date.description }),
        ("trip_id", "TEXT", { $0.run.tripID }),
        ("stop_id", "TEXT", { $0.stop.row.id }),
        ("feed", "TEXT", { $0.day.feed }),
        ("trip_id_performed", "TEXT", { $0.performedID }),
        ("trip_stop_sequence", "INTEGER", { $0.run.pattern.calls[...$0.position].count { $0.stop != nil } }),
        ("scheduled_stop_sequence", "INTEGER", { $0.run.kind == .added ? nil : $0.call.sequence }),
        ("vehicle_id", "TEXT", { $0.run.vehicleID }),
        ("timepoint", "INTEGER", { $0.call.traits.contains(.timepoint) }),
        (
            "schedule_arrival_time", "TEXT",
            { $0.text(of: $0.hasTimetable ? $0.run.scheduledArrival(at: $0.position) : nil) }
        ),
        (
            "schedule_departure_time", "TEXT",
            { $0.text(of: $0.hasTimetable ? $0.run.scheduledDeparture(at: $0.position) : nil) }
        ),
        ("actual_arrival_time", "TEXT", { $0.text(of: $0.seen.arrival?.time) }),
        ("actual_departure_time", "TEXT", { $0.text(of: $0.seen.departure?.time) }),
        ("dwell", "INTEGER", { $0.seen.dwell }),
        ("schedule_relationship", "TEXT", { $0.relationship }),
        ("route_id", "TEXT", { $0.run.pattern.route.row.id }),
        ("route_name", "TEXT", { $0.run.pattern.route.row.name }),
        ("direction_id", "INTEGER", { $0.run.pattern.direction }),
        ("stop_name", "TEXT", { $0.stop.row.name }),
        ("is_departure", "INTEGER", { $0.call.traits.contains(.departure) }),
        ("status", "TEXT", { $0.observed.status(at: $0.position).rawValue }),
        ("basis", "TEXT", { $0.observed.passage(at: $0.position)?.basis.name }),
        ("delay_seconds", "INTEGER", { $0.observed.delay(at: $0.position) }),
    ]

    /// SQLite would pass it on as damage to the database of feeds.
    fileprivate(set) var failure: (any Error)?
    /// Nil where nothing is recorded.
    fileprivate let reader: HistoryReader?
    /// The conditions of each plan that has been offered.
    fileprivate var plans: [[ScanRequest.Condition]] = []
    /// The days that a join has come back to.
    fileprivate var indexedDays: [Int: IndexedDay] = [:]

    init(from reader: HistoryReader?) {
        self.reader = reader
    }

    var declaration: String {
        "CREATE TABLE x(\(Self.columns.map { "\($0.name) \($0.type)" }.joined(separator: ", ")), "
            + "PRIMARY KEY(feed, service_date, trip_id_performed, trip_stop_sequence)) WITHOUT ROWID"
    }

    func plan(for request: ScanRequest) -> ScanPlan {
        let conditions = request.conditions.filter { $0.column == 0 || $0.column < 3 && $0.comparison == .equal }
        plans.append(conditions)
        // A search is cheaper than a scan, but not so cheap that a join would prefer many of them to one scan.
        return ScanPlan(
            number: plans.count - 1, name: "history", conditions: conditions, isInOrder: false,
            rowCount: 10_000_000 / (1 + conditions.count))
    }

    func makeCursor() -> any VirtualCursor {
        VisitCursor(in: self)
    }
}

/// A day's runs, by the ids that they can be searched for.
private final class IndexedDay {
    let runs: [PackedRun]
    let periods: RecordedPeriods
    private(set) lazy var byTripID: [String: [Int]] = Dictionary(grouping: runs.indices) { runs[$0].run.tripID }
    private var byStopID: [String: [Int]]?

    init(_ day: RecordedDay, from reader: HistoryReader) throws {
        (runs, periods) = try reader.contents(of: day)
    }

    func places(ofRunsCallingAt stopID: String, from reader: HistoryReader) throws -> [Int] {
        if let byStopID { return byStopID[stopID] ?? [] }
        var index: [String: [Int]] = [:]
        for (place, packed) in runs.enumerated() {
            let run = try reader.unpacked(packed)
            for position in run.observations.indices {
                guard let id = try reader.stop(at: position, of: run)?.row.id, index[id]?.last != place else {
                    continue
                }
                index[id, default: []].append(place)
            }
        }
        byStopID = index
        return index[stopID] ?? []
    }
}

private final class VisitCursor: VirtualCursor {
    private unowned let table: StopVisitsTable
    private var allDays: [RecordedDay]?
    private var tripID: String?
    private var stopID: String?
    private var scanCount: Int = 0
    /// What is left of the scan, last first.
    private var days: [RecordedDay] = []
    private var places: [Int] = []
    private var visits: [StopVisitsTable.Visit] = []
    private var today: (day: RecordedDay, contents: IndexedDay)?

    init(in table: StopVisitsTable) {
        self.table = table
    }

    func start(plan: Int, values: FunctionArguments) throws -> Bool {
        try keepingFailure {
            let all = try allDays ?? table.reader?.days() ?? []
            (allDays, days, places, visits, tripID, stopID) = (all, all.reversed(), [], [], nil, nil)
            scanCount += 1
            for (index, condition) in table.plans[plan].enumerated() {
                guard case .text(let text) = values.value(at: index) else { continue }
                switch (condition.column, condition.comparison) {
                case (1, _): tripID = text
                case (2, _): stopID = text
                case (_, .equal): days.removeAll { $0.date.description != text }
                case (_, .atLeast): days.removeAll { $0.date.description < text }
                case (_, .atMost): days.removeAll { $0.date.description > text }
                }
            }
        }
        return try advance()
    }

    func advance() throws -> Bool {
        _ = visits.popLast()
        try keepingFailure {
            while visits.isEmpty, let reader = table.reader {
                if let place = places.popLast(), let (day, contents) = today {
                    let observed = ObservedRun(try reader.unpacked(contents.runs[place]), recordedIn: contents.periods)
                    for position in observed.run.observations.indices.reversed() {
                        guard let stop = try reader.stop(at: position, of: observed.run),
                            stopID == nil || stop.row.id == stopID
                        else { continue }
                        visits.append(
                            StopVisitsTable.Visit(day: day, observed: observed, position: position, stop: stop))
                    }
                } else if let day = days.popLast() {
                    try open(day, from: reader)
                } else {
                    return
                }
            }
        }
        return !visits.isEmpty
    }

    func write(column: Int, to cell: ResultCell) throws {
        cell.set(visits.last.flatMap(StopVisitsTable.columns[column].value)?.sqliteValue ?? .null)
    }

    func stop() {}

    private func open(_ day: RecordedDay, from reader: HistoryReader) throws {
        let contents = try table.indexedDays[day.key] ?? IndexedDay(day, from: reader)
        if scanCount > 1 { table.indexedDays[day.key] = contents }
        today = (day, contents)
        let ofStop = try stopID.map { try contents.places(ofRunsCallingAt: $0, from: reader) }
        places = (tripID.map { contents.byTripID[$0] ?? [] } ?? ofStop ?? Array(contents.runs.indices)).reversed()
    }

    private func keepingFailure(_ body: () throws -> Void) throws {
        do {
            try body()
        } catch {
            table.failure = error
            throw error
        }
    }
}

extension Observation {
    fileprivate var dwell: Int? {
        guard let arrival, let departure else { return nil }
        return max(0, departure.time - arrival.time)
    }
}
