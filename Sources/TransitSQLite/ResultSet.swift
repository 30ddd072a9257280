import CTransitSQLite

/// The rows of a query, read one at a time. Columns count from 0; NULL reads as zero or empty unless the accessor is
/// optional.
package final class ResultSet {
    private let database: Database
    private let statement: Statement
    private let handle: OpaquePointer
    private var isOpen: Bool = true

    init(statement: Statement, database: Database) {
        self.database = database
        self.statement = statement
        handle = statement.handle
        statement.isInUse = true
    }

    deinit {
        close()
    }

    /// Moves to the next row. At the end, or on an error, the result set closes itself.
    package func next() throws -> Bool {
        guard isOpen else { return false }
        var hasRow = false
        defer { if !hasRow { close() } }
        hasRow = try statement.step()
        return hasRow
    }

    /// Runs a query from `Database.prepare` anew.
    package func restart(_ arguments: Arguments) throws {
        close()
        try statement.bind(arguments)
        isOpen = true
    }

    package func close() {
        if isOpen { statement.reset() }
        isOpen = false
    }

    package var columnNames: [String] {
        (0..<sqlite3_column_count(handle)).map { sqlite3_column_name(handle, $0).map(String.init(cString:)) ?? "" }
    }

    package func isNull(at column: Int) -> Bool {
        sqlite3_column_type(handle, Int32(column)) == SQLITE_NULL
    }

    package func isReal(at column: Int) -> Bool {
        sqlite3_column_type(handle, Int32(column)) == SQLITE_FLOAT
    }

    package func int(at column: Int) -> Int {
        Int(sqlite3_column_int64(handle, Int32(column)))
    }

    package func bool(at column: Int) -> Bool {
        int(at: column) != 0
    }

    package func double(at column: Int) -> Double {
        sqlite3_column_double(handle, Int32(column))
    }

    package func string(at column: Int) -> String {
        String(decoding: bytes(at: column), as: UTF8.self)
    }

    /// The bytes of a BLOB or of text, valid until the next call of `next`.
    package func bytes(at column: Int) -> UnsafeRawBufferPointer {
        SQLiteValue.bytes(of: sqlite3_column_value(handle, Int32(column)))
    }

    package func optionalInt(at column: Int) -> Int? {
        isNull(at: column) ? nil : int(at: column)
    }

    package func optionalDouble(at column: Int) -> Double? {
        isNull(at: column) ? nil : double(at: column)
    }

    package func optionalString(at column: Int) -> String? {
        isNull(at: column) ? nil : string(at: column)
    }

    package func value(at column: Int) -> SQLiteValue {
        SQLiteValue(sqlite3_column_value(handle, Int32(column)))
    }
}
