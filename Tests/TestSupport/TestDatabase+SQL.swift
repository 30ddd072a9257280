import TransitSQLite

extension TestDatabase {
    /// Everything that the stable views of files hold, in a fixed order.
    package func dump() throws -> [String: [String]] {
        let views = try rows("SELECT DISTINCT view_name FROM _files WHERE view_name IS NOT NULL")
        return try Dictionary(
            uniqueKeysWithValues: views.map { ($0, try rows("SELECT * FROM \(SQL.identifier($0))").sorted()) })
    }

    /// Runs SQL on a plain connection, and gives each row as its cells joined by `|`, with NULL as `∅`.
    @discardableResult
    package func rows(_ sql: String) throws -> [String] {
        try Database(path: path, mode: .readWrite).fetchAll(sql) { row in
            row.columnNames.indices.map {
                row.isReal(at: $0) ? "\(row.double(at: $0))" : row.optionalString(at: $0) ?? "∅"
            }
            .joined(separator: "|")
        }
    }
}
