import TransitSQLite

extension TestDatabase {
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
