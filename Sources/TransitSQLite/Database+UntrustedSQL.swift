import CTransitSQLite

extension Database {
    /// Compiles SQL that a user wrote, and fails as `denied` if it would write, attach a file, change a setting or
    /// control a transaction.
    package func executeReadOnlyQuery(_ sql: String, _ arguments: Arguments = []) throws -> ResultSet {
        // SQLite applies some pragmas while it compiles them, so checking the compiled statement is too late.
        sqlite3_set_authorizer(
            handle,
            { _, action, name, argument, _, _ in
                Database.isHarmless(action, name: name, hasArgument: argument != nil) ? SQLITE_OK : SQLITE_DENY
            }, nil)
        defer { sqlite3_set_authorizer(handle, nil, nil) }
        let statement = try Statement(sql, connection: handle)
        guard sqlite3_stmt_readonly(statement.handle) != 0 else { throw SQLiteError(code: SQLITE_AUTH, sql: sql) }
        try statement.bind(arguments)
        return ResultSet(statement: statement, database: self)
    }

    /// Writes pass here and are caught as a whole afterwards, because virtual tables compile writes of their own
    /// when a query first uses them.
    private static func isHarmless(_ action: Int32, name: UnsafePointer<CChar>?, hasArgument: Bool) -> Bool {
        switch action {
        case SQLITE_ATTACH, SQLITE_DETACH, SQLITE_TRANSACTION, SQLITE_SAVEPOINT:
            return false
        case SQLITE_PRAGMA:
            return !hasArgument || pragmasThatAsk.contains { sqlite3_stricmp($0, name) == 0 }
        default:
            return true
        }
    }

    /// Pragmas whose argument says what to report on. For all others an argument changes a setting.
    private static let pragmasThatAsk: [String] = [
        "table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo", "foreign_key_list",
        "foreign_key_check", "integrity_check", "quick_check",
    ]
}
