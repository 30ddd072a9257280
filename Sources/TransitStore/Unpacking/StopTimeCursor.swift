import TransitModel
import TransitSQLite

/// The rows of `stop_times`. A group is a trip with all its calls. Where the search is for a stop, it is one call of a
/// pattern with all its trips.
final class StopTimeCursor: VirtualCursor {
    /// Where a field's value comes from.
    private enum FieldSource: Equatable {
        case pattern
        case stop
        case sequence
        /// The pattern only says whether the call has this time.
        case time(isDeparture: Bool, asText: Bool)
    }

    private static let fields: [(source: FieldSource, sql: String)] = {
        let query = FileQuery(.stopTimes)
        return (query.fields.map(\.field.name) + query.additions.map(\.name)).map { name in
            switch name {
            case "arrival_time": (.time(isDeparture: false, asText: true), "has_arrival")
            case "departure_time": (.time(isDeparture: true, asText: true), "has_departure")
            case "arrival_seconds": (.time(isDeparture: false, asText: false), "is_timed")
            case "departure_seconds": (.time(isDeparture: true, asText: false), "is_timed")
            case "stop_id": (.stop, "(SELECT stop_id FROM _stops WHERE stop_key = p.stop_key)")
            case "stop_sequence": (.sequence, name)
            default: (.pattern, name)
            }
        }
    }()

    static var layout: PackedLayout {
        let byTrip = PackedLayout.Path(
            field: "trip_id", table: "_trips", key: "trip_key",
            source: "_trips i CROSS JOIN _runs r ON r.trip_key = i.trip_key AND r.kind = \(RunKind.listed.rawValue)",
            extrasKey: "r.extras_key", columns: "r.timing_key, r.start_seconds", rowsForID: 30)
        // The ids come from elsewhere. So does the sequence, which SQLite may read without saying that it will.
        let callCells = fields.map {
            $0.source == .stop || $0.source == .sequence || $0.sql == "trip_id" ? "NULL" : "p.\($0.sql)"
        }
        let byStop = PackedLayout.Path(
            field: "stop_id", table: "_stops", key: "stop_key",
            source: "_stops i CROSS JOIN _pattern_stops p ON p.stop_key = i.stop_key", extrasKey: "NULL",
            columns: "p.pattern_key, p.position", cells: callCells, rowsForID: 240)
        return PackedLayout(
            file: .stopTimes, paths: [byTrip, byStop], sequenceField: "stop_sequence", sequenceOrder: "i.trip_key",
            rowCount: 3_000_000
        ) { table in
            let cache = PatternCache(fields: fields.map(\.sql), database: table.database)
            return { StopTimeCursor($0, cache: cache) }
        }
    }

    private let groups: GroupScan
    private let cache: PatternCache
    private let sources: [FieldSource] = fields.map(\.source)
    // See `GroupScan`.
    @exclusivity(unchecked) private var isByStop: Bool = false
    @exclusivity(unchecked) private var pattern: UnpackedPattern?
    /// The last that was needed, which in a search by stop need not be the row's.
    @exclusivity(unchecked) private var timing: UnpackedTiming?
    @exclusivity(unchecked) private var startSeconds: Int = 0
    @exclusivity(unchecked) private var runs: [UnpackedPattern.ListedRun] = []
    @exclusivity(unchecked) private var stopPosition: Int = 0
    /// The row's place in its group: a position of the pattern, or an index of `runs`.
    @exclusivity(unchecked) private var index: Int = 0
    @exclusivity(unchecked) private var count: Int = 0

    private init(_ groups: GroupScan, cache: PatternCache) {
        self.groups = groups
        self.cache = cache
    }

    func start(plan: Int, values: FunctionArguments) throws -> Bool {
        try groups.start(plan: plan, values: values)
        isByStop = groups.path != 0
        return try nextGroup()
    }

    func advance() throws -> Bool {
        index += 1
        return try index < count || nextGroup()
    }

    func stop() {
        groups.stop()
    }

    func write(column: Int, to cell: ResultCell) throws {
        switch groups.columns[column] {
        case .feed: groups.writeFeed(to: cell)
        case .id: try isByStop ? writeTripID(to: cell) : groups.writeID(to: cell)
        case .extra(let extra) where isByStop:
            try groups.writeExtra(extra, at: stopPosition, firstPage: runs[index].extrasKey, to: cell)
        case .extra(let extra): try groups.writeExtra(extra, at: index, firstPage: groups.extrasKey, to: cell)
        case .field(let field): try isByStop ? write(fieldAtStop: field, to: cell) : write(fieldOfTrip: field, to: cell)
        }
    }

    private func write(fieldOfTrip field: Int, to cell: ResultCell) throws {
        guard let timing else { return }
        if timing.pattern.columns[field].isEmpty { try cache.readColumn(field, of: timing.pattern) }
        let value = timing.pattern.columns[field][index]
        guard case .time(let isDeparture, let asText) = sources[field] else { return cell.set(value) }
        guard case .integer(1) = value else { return }
        let seconds = startSeconds &+ Int(isDeparture ? timing.times.departures[index] : timing.times.arrivals[index])
        if asText { Self.write(clock: seconds, to: cell) } else { cell.set(seconds) }
    }

    private func write(fieldAtStop field: Int, to cell: ResultCell) throws {
        let ownCell = GroupScan.firstOwnColumn + 2 + field
        switch sources[field] {
        case .stop:
            try groups.writeID(to: cell)
        case .pattern:
            cell.set(groups.rows?.value(at: ownCell) ?? .null)
        case .sequence:
            guard let pattern else { return }
            if pattern.columns[field].isEmpty { try cache.readColumn(field, of: pattern) }
            cell.set(pattern.columns[field][stopPosition])
        case .time(let isDeparture, let asText):
            guard groups.rows?.bool(at: ownCell) == true else { return }
            let run = runs[index]
            if run.timingKey != timing?.key { timing = try cache.timing(run.timingKey) }
            guard let times = timing?.times, stopPosition < times.arrivals.count else { throw PatternStopsTable.damage }
            let seconds = run.startSeconds &+ Int((isDeparture ? times.departures : times.arrivals)[stopPosition])
            if asText { Self.write(clock: seconds, to: cell) } else { cell.set(seconds) }
        }
    }

    private func writeTripID(to cell: ResultCell) throws {
        guard let pattern else { return }
        if pattern.tripIDs.isEmpty { try cache.readTripIDs(of: pattern) }
        cell.set(pattern.tripIDs[index])
    }

    /// Nearly every time is `HH:MM:SS`, which fits one word.
    private static func write(clock seconds: Int, to cell: ResultCell) {
        guard (0..<100 * 3600).contains(seconds) else { return cell.set(.text(ServiceTime.text(seconds: seconds))) }
        func digits(_ number: Int) -> Int { number / 10 | (number % 10) << 8 }
        let zeros = 0x3030_3A30_303A_3030  // "00:00:00"
        let text = zeros | digits(seconds / 3600) | digits(seconds / 60 % 60) << 24 | digits(seconds % 60) << 48
        withUnsafeBytes(of: text.littleEndian) { cell.set(text: $0) }
    }

    private func nextGroup() throws -> Bool {
        let column = GroupScan.firstOwnColumn
        while let group = try groups.next() {
            if isByStop {
                let called = try cache.pattern(group.key(at: column))
                (pattern, stopPosition, runs) = (called, group.int(at: column + 1), try cache.runs(of: called))
                guard stopPosition >= 0, stopPosition < called.stopCount else { throw PatternStopsTable.damage }
            } else {
                if group.key(at: column) != timing?.key { timing = try cache.timing(group.key(at: column)) }
                startSeconds = group.int(at: column + 1)
            }
            (index, count) = (0, isByStop ? runs.count : timing?.times.arrivals.count ?? 0)
            if count > 0 { return true }
        }
        return false
    }
}
