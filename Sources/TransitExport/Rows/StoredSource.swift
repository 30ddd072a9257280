import TransitModel
import TransitQuery
import TransitStore

/// The rows of a stored feed: all of them, or those of a cut.
struct StoredSource: FeedSource {
    let feed: StoredFeed
    let schedule: Schedule
    /// The stored rows of each table, whatever the cut.
    let rowCounts: [String: Int]
    var cut: Cut?
    private let files: [(file: StoredFile, columns: [FileColumn])]

    init(_ feed: StoredFeed, in schedule: Schedule) throws {
        let table = schedule.tables.files
        self.feed = feed
        self.schedule = schedule
        rowCounts = try table.rowCounts(of: feed.key)
        files = try table.files(of: feed.key).map { ($0, try table.columns(of: $0.key)) }
    }

    /// A cut leaves out those of which it keeps no row.
    var tables: [SourceTable] {
        files.compactMap { file, columns in
            guard let view = file.viewName, cut?.keepsRows(of: view) ?? true else { return nil }
            return SourceTable(
                name: view, fileName: GTFSFile.named(view) == nil ? file.name : "\(view).txt",
                columns: columns.map { ($0.name, $0.header) })
        }
    }

    func forEachRow(of table: String, columns: [String], _ body: (Row) throws -> Void) throws {
        let blank = Row(columns: columns)
        switch table {
        case GTFSFile.stopTimes.name:
            let stopTimes = StopTimeRows(
                in: feed.key, columns: storedColumns(columns, of: table), files: schedule.tables.files)
            for trip in trips {
                try schedule.checkCancellation()
                try stopTimes.forEachRow(ofTrip: trip) { try body(blank.with($0)) }
            }
        case GTFSFile.shapes.name:
            let points = rows(of: table, columns: columns)
            for shape in try schedule.tables.shapes.ids(in: feed.key)
            where cut?.ids.has(ExactText(shape.id), as: .shape) ?? true {
                try schedule.checkCancellation()
                try points.forEachRow(belongingTo: shape.key) {
                    try body(blank.with(columns.indices.map($0.value(at:))))
                }
            }
        default:
            let kept = cut.map { $0.rows[table] ?? [] }
            try forEachNumberedRow(of: table, columns: columns, where: { kept?.contains($0) ?? true }) { _, row in
                try body(cut?.withinDates(row, of: table) ?? row)
            }
        }
    }

    /// The stored rows, whatever the cut, each with its place among them. Those that `isWanted` refuses are not read.
    func forEachNumberedRow(
        of table: String, columns: [String], where isWanted: (Int) throws -> Bool = { _ in true },
        _ body: (Int, Row) throws -> Void
    ) throws {
        guard rowCounts[table] != nil, !columns.isEmpty else { return }
        let blank = Row(columns: columns)
        var number = 0
        try rows(of: table, columns: columns).forEachRow { cells in
            try schedule.checkCancellation()
            if try isWanted(number) { try body(number, blank.with(columns.indices.map(cells.value(at:)))) }
            number += 1
        }
    }

    /// The stored stop times of one trip at a time, whatever the cut.
    func stopTimeReader(columns: [String]) -> (TripKey) throws -> [Row] {
        let (stored, blank) = (rows(of: GTFSFile.stopTimes.name, columns: columns), Row(columns: columns))
        return { trip in
            var rows: [Row] = []
            try stored.forEachRow(belongingTo: trip) { rows.append(blank.with(columns.indices.map($0.value(at:)))) }
            return rows
        }
    }

    func locations() throws -> Locations? {
        guard let file = files.first(where: { $0.file.viewName == nil })?.file else { return nil }
        var content: [UInt8] = []
        try schedule.tables.files.withContent(of: file.key) { content = Array($0) }
        guard let cut else { return Locations(content: content) }
        return try Locations(Locations(content: content).features().filter { cut.ids.has($0.id, as: .place) })
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        let patterns = try schedule.tables.runs.patternsByTrip(in: feed.key)
        var seen: [PatternKey: Set<ExactText?>] = [:]
        var lines: [ExactText: [[Coordinate]]] = [:]
        for trip in try trips.map(schedule.trips.trip) {
            try schedule.checkCancellation()
            guard let route = trip.routeID.map({ ExactText($0) }), let pattern = patterns[trip.key],
                seen[pattern, default: []].insert(trip.shapeID.map { ExactText($0) }).inserted
            else { continue }
            let line = try PathFinder(schedule).path(of: schedule.patterns[pattern], shapeID: trip.shapeID)
            if line.count > 1, !lines[route, default: []].contains(line) { lines[route, default: []].append(line) }
        }
        return lines
    }

    private var trips: [TripKey] {
        let name = GTFSFile.trips.name
        let numbers = cut.map { ($0.rows[name] ?? []).sorted() } ?? Array(0..<max(0, rowCounts[name] ?? 0))
        return numbers.map { TripKey(feed: feed.key, index: $0) }
    }

    private func rows(of table: String, columns: [String]) -> FileRows {
        schedule.tables.files.rows(ofView: table, in: feed.key, columns: storedColumns(columns, of: table))
    }

    private func storedColumns(_ names: [String], of table: String) -> [FileColumn] {
        let stored = files.first { $0.file.viewName == table }?.columns ?? []
        return names.map { name in
            stored.first { $0.name == name } ?? FileColumn(header: name, name: name, extraIndex: nil)
        }
    }
}
