import TransitModel
import TransitSQLite

/// Gives back the rows of stop_times.txt, a trip at a time.
///
/// Trips of one pattern differ only in their id and their times. So SQL unpacks just the first of them, and the others
/// are written over its rows, which is several times quicker.
package final class StopTimeRows {
    private final class PatternRows {
        var rows: [[SQLiteValue]] = []
    }

    private struct TimeColumn {
        let index: Int
        let isArrival: Bool
        let isText: Bool
    }

    /// Bounds the memory, at the cost of unpacking some patterns again.
    private static let mostKeptRows: Int = 100_000
    private static let runSQL: String = """
        SELECT t.trip_id, g.pattern_key, r.start_seconds, \(Timing.columnsSQL(timing: "g"))
        FROM _trips t CROSS JOIN _runs r ON r.trip_key = t.trip_key AND r.kind = \(RunKind.listed.rawValue)
        CROSS JOIN _timings g ON g.timing_key = r.timing_key WHERE t.trip_key = ?
        """

    private let stored: FileRows
    private let columnCount: Int
    private let tripColumn: Int?
    private let timeColumns: [TimeColumn]
    /// Cells of unknown columns belong to a trip, and not to its pattern.
    private let hasUnknownColumns: Bool
    private var patterns: [PatternKey: PatternRows] = [:]
    private var keptRowCount: Int = 0
    /// By the second, for two days.
    private var clockTexts: [SQLiteValue?] = Array(repeating: nil, count: 2 * 86_400)

    package init(in feed: FeedKey, columns: [FileColumn], files: FilesTable) {
        stored = files.rows(ofView: GTFSFile.stopTimes.name, in: feed, columns: columns)
        columnCount = columns.count
        tripColumn = columns.firstIndex { $0.name == "trip_id" }
        hasUnknownColumns = columns.contains { $0.extraIndex != nil }
        timeColumns = ["arrival_time", "departure_time", "arrival_seconds", "departure_seconds"].compactMap { name in
            columns.firstIndex { $0.name == name }.map {
                TimeColumn(index: $0, isArrival: name.hasPrefix("arrival"), isText: name.hasSuffix("time"))
            }
        }
    }

    package func forEachRow(ofTrip trip: TripKey, _ body: ([SQLiteValue]) throws -> Void) throws {
        let run = try stored.database.executeQuery(Self.runSQL, [trip])
        defer { run.close() }
        guard try run.next() else { return }
        guard let pattern = patterns[run.key(at: 1)] else {
            for row in try unpack(trip, on: run.key(at: 1)) { try body(row) }
            return
        }
        let (id, start) = (run.value(at: 0), try run.smallInt(at: 2))
        let timing = try Timing(run, from: 3, stopCount: pattern.rows.count)
        for position in pattern.rows.indices {
            rewrite(&pattern.rows[position], tripID: id) { isArrival in
                start + Int(isArrival ? timing.arrivals[position] : timing.departures[position])
            }
            try body(pattern.rows[position])
        }
    }

    /// Makes a row of one trip that of another on the same pattern. A blank time stays blank.
    private func rewrite(_ row: inout [SQLiteValue], tripID: SQLiteValue, seconds: (_ isArrival: Bool) -> Int) {
        if let tripColumn { row[tripColumn] = tripID }
        for column in timeColumns {
            if case .null = row[column.index] { continue }
            let time = seconds(column.isArrival)
            row[column.index] = column.isText ? clockText(time) : .integer(time)
        }
    }

    private func unpack(_ trip: TripKey, on key: PatternKey) throws -> [[SQLiteValue]] {
        let pattern = PatternRows()
        try stored.forEachRow(belongingTo: trip) { pattern.rows.append((0..<columnCount).map($0.value(at:))) }
        guard !hasUnknownColumns else { return pattern.rows }
        if keptRowCount > Self.mostKeptRows { (patterns, keptRowCount) = ([:], 0) }
        patterns[key] = pattern
        keptRowCount += pattern.rows.count
        return pattern.rows
    }

    private func clockText(_ seconds: Int) -> SQLiteValue {
        guard clockTexts.indices.contains(seconds) else { return .text(ServiceTime.text(seconds: seconds)) }
        if let known = clockTexts[seconds] { return known }
        let text = SQLiteValue.text(ServiceTime.text(seconds: seconds))
        clockTexts[seconds] = text
        return text
    }
}
