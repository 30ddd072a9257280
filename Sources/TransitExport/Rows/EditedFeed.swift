import TransitModel
import TransitQuery
import TransitSQLite

/// A stored feed, or a cut of one, with some tables rewritten in memory.
///
/// A feed says much by leaving a cell blank, and what a blank means depends on the rows around it. Cuts and merges
/// change those rows, so they first have the feed say outright what it meant.
struct EditedFeed: FeedSource {
    let stored: StoredSource
    private(set) var tables: [SourceTable]
    /// Whether stop times that have both their times get a `timepoint` of 1. They are too many to rewrite in memory.
    var marksTimepoints: Bool = false
    var warnings: [String] = []
    private var rewritten: [String: [FeedRow]] = [:]

    init(_ stored: StoredSource) {
        self.stored = stored
        tables = stored.tables
    }

    var name: String { stored.feed.name }

    func forEachRow(of table: String, columns: [String], _ body: (FeedRow) throws -> Void) throws {
        if let rows = rewritten[table] {
            let blank = FeedRow(columns: columns)
            for row in rows {
                try checkCancellation()
                try body(blank.with(columns.map { row[$0] }))
            }
        } else if marksTimepoints, table == GTFSFile.stopTimes.name, columns.contains("timepoint") {
            try stored.forEachRow(of: table, columns: columns) { try body(Self.markingTimepoint($0)) }
        } else {
            try stored.forEachRow(of: table, columns: columns, body)
        }
    }

    func forEachTrip(columns: [String], _ body: (PackedTrip) throws -> Void) throws {
        try stored.forEachTrip(columns: columns) {
            try body(marksTimepoints ? $0.mappingRows(Self.markingTimepoint) : $0)
        }
    }

    func locations() throws -> Locations? {
        try stored.locations()
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        try stored.linesByRoute()
    }

    func checkCancellation() throws {
        try stored.schedule.checkCancellation()
    }

    private static func markingTimepoint(_ stopTime: FeedRow) -> FeedRow {
        var row = stopTime
        if row["arrival_time"] != .null, row["departure_time"] != .null { row["timepoint"] = .integer(1) }
        return row
    }

    // MARK: Editing

    /// Those that the feed has, and all others that GTFS defines.
    func allColumns(of file: GTFSFile) -> [String] {
        ((table(named: file.name)?.columnNames ?? []) + file.fields.map(\.name)).uniqued()
    }

    /// Any of their cells can be set.
    func rows(of file: GTFSFile) throws -> [FeedRow] {
        var rows: [FeedRow] = []
        try forEachRow(of: file.name, columns: allColumns(of: file)) { rows.append($0) }
        return rows
    }

    func blankRow(of file: GTFSFile) -> FeedRow {
        FeedRow(columns: allColumns(of: file))
    }

    /// The file gains each column that a row fills. With no rows, it is not written.
    mutating func rewrite(_ file: GTFSFile, as rows: [FeedRow]) {
        rewritten[file.name] = rows
        guard !rows.isEmpty else { return tables.removeAll { $0.name == file.name } }
        add(columns: file.fields.map(\.name).filter { column in rows.contains { $0[column] != .null } }, to: file)
    }

    mutating func append(_ more: [FeedRow], to file: GTFSFile) throws {
        if !more.isEmpty { rewrite(file, as: try rows(of: file) + more) }
    }

    mutating func add(columns: [String], to file: GTFSFile) {
        if table(named: file.name) == nil { tables.append(SourceTable(name: file.name, fileName: "\(file.name).txt")) }
        for index in tables.indices where tables[index].name == file.name {
            tables[index].add(columns.map { ($0, $0) })
        }
    }

    mutating func remove(columns: [String], from file: GTFSFile) {
        for index in tables.indices where tables[index].name == file.name {
            tables[index].columns.removeAll { columns.contains($0.name) }
        }
    }
}

extension Set<ExactText> {
    /// Adds an id that is not yet among these, as near to `wish` as may be.
    mutating func insertNewID(like wish: String) -> ExactText {
        var id = ExactText(wish)
        while !insert(id).inserted { id = ExactText("\(id.string)_") }
        return id
    }
}
