import TransitModel
import TransitSQLite

/// Reads the rows that one feed has in one view, with a cell for each of some columns.
package struct FileRows {
    let database: Database
    private let feed: FeedKey
    private let allSQL: String
    private let oneKeySQL: String

    /// A column that the view lacks is null.
    init(ofView view: String, in feed: FeedKey, columns: [FileColumn], database: Database) {
        let query = GTFSFile.named(view).map(FileQuery.init) ?? FileQuery(otherFile: view)
        let named = query.fields.map { (name: $0.field.name, sql: $0.sql) } + query.additions
        let cells = columns.map { column in
            column.extraIndex.map(query.extraCell(at:)) ?? named.first { $0.name == column.name }?.sql ?? "NULL"
        }
        let select = "SELECT \(cells.joined(separator: ", ")) FROM \(query.source) WHERE \(query.key)"
        allSQL = "\(select) BETWEEN ? AND ? ORDER BY \(query.order)"
        oneKeySQL = "\(select) = ? ORDER BY \(query.order)"
        self.database = database
        self.feed = feed
    }

    /// Lends each row, always in the same order.
    package func forEachRow(_ body: (ResultSet) throws -> Void) throws {
        try database.forEachRow(allSQL, feed.rows.bounds, body)
    }

    /// Lends the stop times of one trip, or the points of one shape.
    package func forEachRow<Table>(belongingTo key: Key<Table>, _ body: (ResultSet) throws -> Void) throws {
        try database.forEachRow(oneKeySQL, [key], body)
    }
}
