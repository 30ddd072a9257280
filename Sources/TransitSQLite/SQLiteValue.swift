import CTransitSQLite

/// A value of one of SQLite's five storage classes.
package enum SQLiteValue: Sendable, Hashable {
    case null
    case integer(Int)
    case real(Double)
    case text(String)
    case blob([UInt8])

    init(_ handle: OpaquePointer?) {
        switch sqlite3_value_type(handle) {
        case SQLITE_INTEGER:
            self = .integer(Int(sqlite3_value_int64(handle)))
        case SQLITE_FLOAT:
            self = .real(sqlite3_value_double(handle))
        case SQLITE_TEXT:
            self = .text(String(decoding: Self.bytes(of: handle), as: UTF8.self))
        case SQLITE_BLOB:
            self = .blob(Array(Self.bytes(of: handle)))
        default:
            self = .null
        }
    }

    static func bytes(of handle: OpaquePointer?) -> UnsafeRawBufferPointer {
        // The length is asked for second, since asking for the bytes may convert the value.
        guard let start = sqlite3_value_blob(handle) else { return UnsafeRawBufferPointer(start: nil, count: 0) }
        return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(handle)))
    }
}

/// A Swift value that can be bound to a statement's parameter.
package protocol SQLiteBindable: Sendable {
    var sqliteValue: SQLiteValue { get }
}

extension SQLiteValue: SQLiteBindable {
    package var sqliteValue: SQLiteValue { self }
}

extension Int: SQLiteBindable {
    package var sqliteValue: SQLiteValue { .integer(self) }
}

extension Bool: SQLiteBindable {
    package var sqliteValue: SQLiteValue { .integer(self ? 1 : 0) }
}

extension Double: SQLiteBindable {
    package var sqliteValue: SQLiteValue { .real(self) }
}

extension String: SQLiteBindable {
    package var sqliteValue: SQLiteValue { .text(self) }
}

extension [UInt8]: SQLiteBindable {
    package var sqliteValue: SQLiteValue { .blob(self) }
}
