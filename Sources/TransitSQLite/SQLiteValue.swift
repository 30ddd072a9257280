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

/// Values for a statement's parameters: `[1, "a", nil]` for `?`, or `["id": 1]` for `:id`.
package enum Arguments: Sendable, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    case positional([SQLiteValue])
    /// Names come without their prefix. One that the statement lacks is passed over, so that SQL put together from
    /// optional clauses can share one list; a parameter without a value is an error.
    case named([(name: String, value: SQLiteValue)])

    package init(arrayLiteral values: (any SQLiteBindable)?...) {
        self = .positional(values.map { $0?.sqliteValue ?? .null })
    }

    package init(dictionaryLiteral pairs: (String, (any SQLiteBindable)?)...) {
        self = .named(pairs.map { ($0, $1?.sqliteValue ?? .null) })
    }
}
