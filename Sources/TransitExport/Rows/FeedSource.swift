import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// A feed as tables of rows: what an export writes. It is a stored feed, a cut of one, or a merge of several.
protocol FeedSource {
    var tables: [SourceTable] { get }
    /// A table that the feed lacks has no rows, and a column that it lacks is null.
    func forEachRow(of table: String, columns: [String], _ body: (FeedRow) throws -> Void) throws
    /// The same rows of stop_times.txt, for a writer that is quicker with a trip at a time.
    func forEachTrip(columns: [String], _ body: (PackedTrip) throws -> Void) throws
    func locations() throws -> Locations?
    /// The distinct lines that each route's trips follow.
    func linesByRoute() throws -> [ExactText: [[Coordinate]]]
}

extension FeedSource {
    func table(named name: String) -> SourceTable? {
        tables.first { $0.name == name }
    }

    func has(column: String, in file: GTFSFile) -> Bool {
        table(named: file.name)?.columnNames.contains(column) ?? false
    }

    func hasRows(in file: GTFSFile) throws -> Bool {
        var hasRows = false
        try forEachRow(of: file.name, columns: [file.fields[0].name]) { _ in hasRows = true }
        return hasRows
    }

    /// The distinct texts in one column.
    func texts(in column: String, of table: String) throws -> Set<ExactText> {
        var texts: Set<ExactText> = []
        try forEachRow(of: table, columns: [column]) { row in
            if let text = ExactText(cell: row.cells[0]) { texts.insert(text) }
        }
        return texts
    }

    /// An old-style translations.txt has the columns `trans_id`, `lang` and `translation`. A row translates the text
    /// `trans_id` wherever it stands.
    var hasOldStyleTranslations: Bool {
        let columns = table(named: GTFSFile.translations.name)?.columnNames ?? []
        return columns.contains("trans_id") && !columns.contains("table_name")
    }

    /// The texts that riders see, by the column that they stand in.
    func translatableTexts() throws -> [(table: String, column: String, texts: Set<ExactText>)] {
        try tables.filter { $0.name != GTFSFile.translations.name }.flatMap { table in
            try table.columnNames.filter {
                ["_name", "_desc", "_headsign", "_url", "_stop"].contains(where: $0.hasSuffix)
            }
            .map { (table.name, $0, try texts(in: $0, of: table.name)) }
        }
    }
}

/// One file of rows.
struct SourceTable {
    /// The name of its view.
    let name: String
    let fileName: String
    /// `name` is the column's name in SQL.
    var columns: [(name: String, header: String)] = []

    var columnNames: [String] { columns.map(\.name) }

    /// Adds those that it does not have yet.
    mutating func add(_ more: [(name: String, header: String)]) {
        columns = (columns + more).uniqued(by: \.name)
    }
}

/// The cells of one row. A column that was not asked for reads as null, and cannot be set.
struct FeedRow {
    var cells: [SQLiteValue]
    private let places: [String: Int]

    /// A row of nulls.
    init(columns: [String]) {
        cells = columns.map { _ in .null }
        places = Dictionary(zip(columns, columns.indices)) { first, _ in first }
    }

    subscript(column: String) -> SQLiteValue {
        get { places[column].map { cells[$0] } ?? .null }
        set { if let place = places[column] { cells[place] = newValue } }
    }

    func text(_ column: String) -> ExactText? {
        ExactText(cell: self[column])
    }

    func integer(_ column: String) -> Int? {
        if case .integer(let number) = self[column] { number } else { nil }
    }

    var stopPosition: Coordinate? { Coordinate(cells: self["stop_lat"], self["stop_lon"]) }

    func setting(_ column: String, to text: ExactText?) -> FeedRow {
        var row = self
        row[column] = text?.value ?? .null
        return row
    }

    /// The same columns with other cells.
    func with(_ cells: [SQLiteValue]) -> FeedRow {
        var row = self
        row.cells = cells
        return row
    }
}

extension ExactText {
    /// Nil unless the cell holds text.
    init?(cell: SQLiteValue) {
        guard case .text(let string) = cell else { return nil }
        self.init(string)
    }

    var value: SQLiteValue { .text(string) }
}

extension Coordinate {
    /// Nil unless the cells hold a position that a map can show.
    init?(cells latitude: SQLiteValue, _ longitude: SQLiteValue) {
        guard case .real(let north) = latitude, case .real(let east) = longitude else { return nil }
        self.init(latitude: north, longitude: east)
        guard isMappable else { return nil }
    }
}

/// The text of locations.geojson.
struct Locations {
    let content: [UInt8]

    /// Those that have an id. Text that is not JSON has none.
    func features() throws -> [GeoJSONReader.Feature] {
        try GeoJSONReader().features(in: content) ?? []
    }
}

extension Locations {
    /// Nil where there are no features.
    init?(_ features: [GeoJSONReader.Feature]) throws {
        guard !features.isEmpty else { return nil }
        let parser = try Database(path: nil)
        let texts = try features.compactMap { feature in
            try parser.fetchFirst("SELECT json_set(?, '$.id', ?)", [feature.json, feature.id]) {
                $0.string(at: 0)
            }
        }
        let collection = #"{"type":"FeatureCollection","features":["# + "\n\(texts.joined(separator: ",\n"))\n]}\n"
        self.init(content: Array(collection.utf8))
    }
}
