import CTransitSQLite

/// One compiled statement.
final class Statement {
    let handle: OpaquePointer
    let sql: String
    /// Set while a result set reads from it, so that the cache does not hand it out twice.
    var isInUse: Bool = false

    /// Without their prefixes. Empty for a plain `?`.
    lazy var parameterNames: [String] = (0..<sqlite3_bind_parameter_count(handle)).map { index in
        sqlite3_bind_parameter_name(handle, index + 1).map { String(cString: $0 + 1) } ?? ""
    }

    init(_ sql: String, connection: OpaquePointer) throws {
        var first: OpaquePointer?
        let hasSecond = try sql.withCString { text in
            var rest: UnsafePointer<CChar>?
            guard sqlite3_prepare_v2(connection, text, -1, &first, &rest) == SQLITE_OK else {
                throw SQLiteError(lastOf: connection, sql: sql)
            }
            guard let rest, rest.pointee != 0 else { return false }
            // Only SQLite can tell a trailing comment from a second statement.
            var second: OpaquePointer?
            defer { sqlite3_finalize(second) }
            return sqlite3_prepare_v2(connection, rest, -1, &second, nil) != SQLITE_OK || second != nil
        }
        guard let first, !hasSecond else {
            sqlite3_finalize(first)
            throw SQLiteError.misuse("expected exactly one statement", sql: sql)
        }
        handle = first
        self.sql = sql
    }

    deinit {
        sqlite3_finalize(handle)
    }

    func bind(_ arguments: Arguments) throws {
        switch arguments {
        case .positional(let values):
            let count = Int(sqlite3_bind_parameter_count(handle))
            guard values.count == count else {
                throw SQLiteError.misuse("\(values.count) values for \(count) parameters", sql: sql)
            }
            for (index, value) in values.enumerated() { try bind(value, at: Int32(index + 1)) }
        case .named(let pairs):
            for (index, name) in parameterNames.enumerated() {
                guard let pair = pairs.first(where: { $0.name == name }) else {
                    throw SQLiteError.misuse("no value for the parameter :\(name)", sql: sql)
                }
                try bind(pair.value, at: Int32(index + 1))
            }
        }
    }

    /// True while there is a row to read.
    func step() throws -> Bool {
        switch sqlite3_step(handle) {
        case SQLITE_ROW: return true
        case SQLITE_DONE: return false
        default: throw SQLiteError(lastOf: sqlite3_db_handle(handle), sql: sql)
        }
    }

    /// Releases the statement's locks. Its result only repeats the error that `step` has thrown.
    func reset() {
        sqlite3_reset(handle)
        isInUse = false
    }

    func check(_ code: Int32) throws {
        guard code == SQLITE_OK else { throw SQLiteError(code: code, sql: sql) }
    }

    private func bind(_ value: SQLiteValue, at index: Int32) throws {
        let copy = transit_sqlite_transient()
        switch value {
        case .null:
            try check(sqlite3_bind_null(handle, index))
        case .integer(let number):
            try check(sqlite3_bind_int64(handle, index, Int64(number)))
        case .real(let number):
            try check(sqlite3_bind_double(handle, index, number))
        case .text(let text):
            try check(sqlite3_bind_text64(handle, index, text, UInt64(text.utf8.count), copy, UInt8(SQLITE_UTF8)))
        case .blob(let bytes) where bytes.isEmpty:
            // An empty array may have no address, which would bind NULL.
            try check(sqlite3_bind_zeroblob(handle, index, 0))
        case .blob(let bytes):
            try check(sqlite3_bind_blob64(handle, index, bytes, UInt64(bytes.count), copy))
        }
    }
}
