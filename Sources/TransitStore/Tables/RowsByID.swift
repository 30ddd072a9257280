import TransitSQLite

/// One feed's rows of a table, by the ids in one or two of their columns. Nil finds the rows where a column is blank.
///
/// A journey needs a few of a hundred thousand rules, so rows are read as they are asked for. Whoever keeps asking gets
/// them all at once, which also bounds the time that a table without its index can take.
package final class RowsByID<Row> {
    private static var mostLookups: Int { 128 }

    private let database: Database
    private let keys: KeyRange
    private let idColumns: (first: String, second: String)
    private let columns: String
    private let source: String
    private let read: (ResultSet) -> Row
    private var rows: [String: [Row]] = [:]
    private var hasAllRows: Bool = false
    private var listings: [String: Bool] = [:]

    /// `read` finds `columns` from number 2 on, after the ids. In them, `?1` and `?2` are the bounds of the feed's keys.
    init(
        _ columns: String, from table: String, key: String = "row_key", by first: String, _ second: String = "NULL",
        in feed: FareTables, read: @escaping (ResultSet) -> Row
    ) {
        database = feed.database
        keys = feed.keys
        idColumns = (first, second)
        self.columns = columns
        source = "FROM \(table) t WHERE \(key) BETWEEN ?1 AND ?2"
        self.read = read
    }

    package subscript(first: String?, second: String? = nil) -> [Row] {
        get throws {
            if rows.count >= Self.mostLookups, !hasAllRows { try readAllRows() }
            let name = Self.name(first, second)
            if let known = rows[name] { return known }
            guard !hasAllRows else { return [] }
            let found = try database.fetchAll(
                "\(selectSQL) AND \(idColumns.first) IS ?3 AND \(idColumns.second) IS ?4", arguments(first, second),
                as: read)
            rows[name] = found
            return found
        }
    }

    /// Whether some row has an id in a column.
    package func lists(_ id: String, in column: StaticString) throws -> Bool {
        let name = Self.name("\(column)", id)
        if let known = listings[name] { return known }
        let isListed = try database.fetchInt("SELECT 1 \(source) AND \(column) = ?3", arguments(id)) != nil
        listings[name] = isListed
        return isListed
    }

    private var selectSQL: String { "SELECT \(idColumns.first), \(idColumns.second), \(columns) \(source)" }

    private func arguments(_ ids: String?...) -> Arguments {
        .positional([.integer(keys.first), .integer(keys.last)] + ids.map { $0.map(SQLiteValue.text) ?? .null })
    }

    private func readAllRows() throws {
        var all: [String: [Row]] = [:]
        try database.forEachRow(selectSQL, keys.bounds) { row in
            all[Self.name(row.optionalString(at: 0), row.optionalString(at: 1)), default: []].append(read(row))
        }
        (rows, hasAllRows) = (all, true)
    }

    /// No id is empty, and none holds a NUL.
    private static func name(_ first: String?, _ second: String?) -> String {
        (first ?? "") + "\0" + (second ?? "")
    }
}
