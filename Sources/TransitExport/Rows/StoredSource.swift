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

    func forEachRow(of table: String, columns: [String], _ body: (FeedRow) throws -> Void) throws {
        let blank = FeedRow(columns: columns)
        switch table {
        case GTFSFile.stopTimes.name:
            var stopTimes = StopTimeRows(columns: columns)
            try forEachTrip(columns: columns) { try stopTimes.forEachRow(of: $0, body) }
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
            try forEachKeptRow(of: table, columns: columns) { try body(cut?.withinDates($1, of: table) ?? $1) }
        }
    }

    func forEachTrip(columns: [String], _ body: (PackedTrip) throws -> Void) throws {
        let (unpack, runs, patterns) = (stopTimeReader(columns: columns), schedule.tables.runs, schedule.patterns)
        let sharesRows = sharesRows(columns: columns)
        try forEachKeptRow(of: GTFSFile.trips.name, columns: ["trip_id"]) { number, row in
            let trip = TripKey(feed: feed.key, index: number)
            let all = try runs.runs(ofTrip: trip) { try patterns[$0] }
            guard let listed = all.first(where: { $0.run.kind == .listed }) else { return }
            try body(PackedTrip(id: row.cells[0], run: listed, sharesRows: sharesRows) { try unpack(trip) })
        }
    }

    /// The stored rows, whatever the cut, each with its number. Those that `isWanted` refuses are not read.
    func forEachNumberedRow(
        of table: String, columns: [String], where isWanted: (Int) throws -> Bool = { _ in true },
        _ body: (Int, FeedRow) throws -> Void
    ) throws {
        guard rowCounts[table] != nil, !columns.isEmpty else { return }
        let blank = FeedRow(columns: columns)
        try rows(of: table, columns: columns).forEachNumberedRow { number, cells in
            try schedule.checkCancellation()
            if try isWanted(number) { try body(number, blank.with(columns.indices.map(cells.value(at:)))) }
        }
    }

    /// Whether the trips of a pattern have the same in these columns of their stop times, but for ids and times.
    func sharesRows(columns: [String]) -> Bool {
        storedColumns(columns, of: GTFSFile.stopTimes.name).allSatisfy { $0.extraIndex == nil }
    }

    /// The stored stop times of one trip at a time, whatever the cut.
    func stopTimeReader(columns: [String]) -> (TripKey) throws -> [FeedRow] {
        reader(of: .stopTimes, columns: columns)
    }

    /// The stored rows that belong to one key at a time, whatever the cut.
    func reader<Table>(of file: GTFSFile, columns: [String]) -> (Key<Table>) throws -> [FeedRow] {
        let (stored, blank) = (rows(of: file.name, columns: columns), FeedRow(columns: columns))
        return { key in
            var rows: [FeedRow] = []
            try stored.forEachRow(belongingTo: key) { rows.append(blank.with(columns.indices.map($0.value(at:)))) }
            return rows
        }
    }

    func locations() throws -> Locations? {
        guard let file = files.first(where: { $0.file.viewName == nil })?.file else { return nil }
        let content = try schedule.tables.files.content(of: file.key)
        guard let cut else { return Locations(content: content) }
        return try Locations(
            Locations(content: content).features().filter { cut.ids.has(ExactText($0.id), as: .place) })
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        let patterns = try schedule.tables.runs.patternsByTrip(in: feed.key)
        var seen: [PatternKey: Set<ExactText?>] = [:]
        var lines: [ExactText: [[Coordinate]]] = [:]
        try forEachKeptRow(of: GTFSFile.trips.name, columns: ["route_id", "shape_id"]) { number, trip in
            let (route, shape) = (ExactText(cell: trip.cells[0]), ExactText(cell: trip.cells[1]))
            guard let route, let pattern = patterns[TripKey(feed: feed.key, index: number)],
                seen[pattern, default: []].insert(shape).inserted
            else { return }
            let line = try schedule.path(of: schedule.patterns[pattern], shapeID: shape?.string)
            if line.count > 1, !lines[route, default: []].contains(line) { lines[route, default: []].append(line) }
        }
        return lines
    }

    private func forEachKeptRow(of table: String, columns: [String], _ body: (Int, FeedRow) throws -> Void) throws {
        let kept = cut.map { $0.rows[table] ?? [] }
        try forEachNumberedRow(of: table, columns: columns, where: { kept?.contains($0) ?? true }, body)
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
