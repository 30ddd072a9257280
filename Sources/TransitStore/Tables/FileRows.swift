import TransitModel
import TransitSQLite

/// Reads the rows that one feed has in one view, with a cell for each of some columns.
package struct FileRows {
    let database: Database
    private let feed: FeedKey
    /// The row's key follows the cells that were asked for.
    private let keyColumn: Int
    private let allSQL: String
    private let oneKeySQL: String

    /// A column that the view lacks is null.
    init(ofView view: String, in feed: FeedKey, columns: [FileColumn], database: Database) {
        let query = GTFSFile.named(view).map(FileQuery.init) ?? FileQuery(otherFile: view)
        let named = query.fields.map { (name: $0.field.name, sql: $0.sql) } + query.additions
        let cells = columns.map { column in
            column.extraIndex.map(query.extraCell(at:)) ?? named.first { $0.name == column.name }?.sql ?? "NULL"
        }
        let select = "SELECT \((cells + [query.key]).joined(separator: ", ")) FROM \(query.source) WHERE \(query.key)"
        allSQL = "\(select) BETWEEN ? AND ? ORDER BY \(query.order)"
        oneKeySQL = "\(select) = ? ORDER BY \(query.order)"
        self.database = database
        self.feed = feed
        keyColumn = cells.count
    }

    /// Lends each row, always in the same order.
    package func forEachRow(_ body: (ResultSet) throws -> Void) throws {
        try database.forEachRow(allSQL, feed.rows.bounds, body)
    }

    /// The same, with a number for each that rises from row to row. Where rows have keys of their own, it is the key's
    /// `index`.
    package func forEachNumberedRow(_ body: (Int, ResultSet) throws -> Void) throws {
        var number = -1
        try forEachRow { row in
            number = max(number + 1, (row.key(at: keyColumn) as Key<FileRowsTable>).index)
            try body(number, row)
        }
    }

    /// Lends the stop times of one trip, or the points of one shape.
    package func forEachRow<Table>(belongingTo key: Key<Table>, _ body: (ResultSet) throws -> Void) throws {
        try database.forEachRow(oneKeySQL, [key], body)
    }
}
