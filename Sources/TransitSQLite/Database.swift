import CTransitSQLite

/// One connection to a SQLite file. It is not thread-safe: keep it on one queue.
package final class Database {
    package enum Mode: Sendable {
        case readOnly, readWrite, create
    }

    /// Memory statistics take a global mutex around every allocation. If SQLite is already running, it refuses the
    /// change and no harm is done.
    private static let configureLibrary: Void = { _ = transit_sqlite_disable_memory_statistics() }()
    private static let cacheCapacity: Int = 256

    let handle: OpaquePointer
    var cancellationCheck: (() -> Bool)?
    var busyTimeoutMilliseconds: Int = 0
    private var cache: [CachedSQL: Statement] = [:]

    /// `path` is always a file's name, never a URI or `:memory:`. Nil opens a database in memory.
    package init(path: String?, mode: Mode = .create) throws {
        Self.configureLibrary
        var connection: OpaquePointer?
        let name = path.map(Self.literalFileName) ?? ":memory:"
        let code = sqlite3_open_v2(name, &connection, mode.flags | SQLITE_OPEN_NOMUTEX, nil)
        guard code == SQLITE_OK, let connection else {
            defer { sqlite3_close_v2(connection) }
            throw SQLiteError(lastOf: connection)
        }
        handle = connection
        sqlite3_extended_result_codes(handle, 1)
        // The file may come from anywhere: https://sqlite.org/security.html.
        _ = transit_sqlite_set_flag(handle, SQLITE_DBCONFIG_DEFENSIVE, 1)
        installHandlers()
    }

    deinit {
        sqlite3_progress_handler(handle, 0, nil, nil)
        sqlite3_busy_handler(handle, nil, nil)
        cache = [:]
        sqlite3_close_v2(handle)
    }

    /// A name that SQLite cannot take for a URI or for `:memory:`, as `ATTACH` needs too.
    package static func literalFileName(_ path: String) -> String {
        path.utf8.first == UInt8(ascii: "/") ? path : "./\(path)"
    }

    /// That of the SQLite that is loaded, as `3.40.1` and as `3040001`.
    package static var libraryVersion: (text: String, number: Int) {
        (String(cString: sqlite3_libversion()), Int(sqlite3_libversion_number()))
    }

    package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }
    package var hasOpenResultSets: Bool { cache.values.contains { $0.isInUse } }

    /// Whether the file has been deleted or replaced since it was opened.
    package var fileHasMoved: Bool {
        var hasMoved: Int32 = 0
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
        return hasMoved != 0
    }

    /// Whether some connection, in any process, is writing to the file or waiting for its readers to leave.
    package var isClaimedByWriter: Bool {
        var file: UnsafeMutablePointer<sqlite3_file>?
        var isClaimed: Int32 = 0
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file)
        _ = file?.pointee.pMethods?.pointee.xCheckReservedLock(file, &isClaimed)
        return isClaimed != 0
    }

    /// Runs one statement to its end, and returns the number of rows that the last write changed.
    @discardableResult
    package func executeUpdate(_ sql: String, _ arguments: Arguments = []) throws -> Int {
        let rows = try executeQuery(sql, arguments)
        while try rows.next() {}
        return Int(sqlite3_changes(handle))
    }

    package func executeQuery(_ sql: String, _ arguments: Arguments = []) throws -> ResultSet {
        let statement = try cachedStatement(sql)
        try statement.bind(arguments)
        return ResultSet(statement: statement, database: self)
    }

    /// A query of the caller's own, outside the cache. It has no rows until it is restarted.
    package func prepare(_ sql: String) throws -> ResultSet {
        let rows = ResultSet(statement: try Statement(sql, connection: handle), database: self)
        rows.close()
        return rows
    }

    /// Runs several statements that take no values.
    package func executeStatements(_ sql: String) throws {
        guard sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK else { throw SQLiteError(lastOf: handle, sql: sql) }
    }

    /// Lends each row in turn.
    package func forEachRow(_ sql: String, _ arguments: Arguments, _ body: (ResultSet) throws -> Void) throws {
        let rows = try executeQuery(sql, arguments)
        defer { rows.close() }
        while try rows.next() { try body(rows) }
    }

    package func fetchAll<Value>(
        _ sql: String, _ arguments: Arguments = [], as value: (ResultSet) throws -> Value
    ) throws -> [Value] {
        let rows = try executeQuery(sql, arguments)
        defer { rows.close() }
        var values: [Value] = []
        while try rows.next() { values.append(try value(rows)) }
        return values
    }

    package func fetchFirst<Value>(
        _ sql: String, _ arguments: Arguments = [], as value: (ResultSet) throws -> Value?
    ) throws -> Value? {
        let rows = try executeQuery(sql, arguments)
        defer { rows.close() }
        return try rows.next() ? value(rows) : nil
    }

    /// The first column of the first row. Nil means no row, or NULL.
    package func fetchInt(_ sql: String, _ arguments: Arguments = []) throws -> Int? {
        try fetchFirst(sql, arguments) { $0.optionalInt(at: 0) }
    }

    /// The SQL of the statements in the cache, in no order: what has been run lately.
    package var cachedSQL: [String] { cache.keys.map(\.text) }

    func cachedStatement(_ sql: String) throws -> Statement {
        if let cached = cache[CachedSQL(text: sql)] {
            return cached.isInUse ? try Statement(sql, connection: handle) : cached
        }
        let statement = try Statement(sql, connection: handle)
        if cache.count >= Self.cacheCapacity { cache = cache.filter { $0.value.isInUse } }
        cache[CachedSQL(text: sql)] = statement
        return statement
    }
}

/// Only its length is hashed, since hashing its text would take longer than to look up a row.
private struct CachedSQL: Hashable {
    let text: String

    func hash(into hasher: inout Hasher) {
        hasher.combine(text.utf8.count)
    }
}

extension Database.Mode {
    fileprivate var flags: Int32 {
        switch self {
        case .readOnly: SQLITE_OPEN_READONLY
        case .readWrite: SQLITE_OPEN_READWRITE
        case .create: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
        }
    }
}
