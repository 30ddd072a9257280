import CTransitSQLite

extension Database {
    /// Takes on the content of another database, as any transaction there sees it. It copies pages and reads no rows,
    /// so it is many times quicker than `VACUUM INTO`.
    package func copyPages(from source: Database) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            throw SQLiteError(lastOf: handle)
        }
        defer { sqlite3_backup_finish(backup) }
        var code = SQLITE_OK
        while code == SQLITE_OK {
            code = cancellationCheck?() == true ? SQLITE_INTERRUPT : sqlite3_backup_step(backup, 1024)
        }
        guard code == SQLITE_DONE else { throw SQLiteError(code: code) }
    }
}
