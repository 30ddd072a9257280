import TransitModel

/// A row that a `SQLQuery` selected.
public struct SQLRow: Sendable, Equatable, ResultRow {
    /// The columns' names. One that repeats an earlier name has `_2`, `_3` and so on after it.
    public var columns: [String]
    /// A value for each column.
    public var values: [SQLValue]

    /// Makes one by hand, for a preview or a test.
    public init(columns: [String], values: [SQLValue]) {
        self.columns = columns
        self.values = values
    }

    /// The value in a column, or nil where there is no such column.
    public subscript(column: String) -> SQLValue? {
        zip(columns, values).first { $0.0 == column }?.1
    }

    /// None but those that the query selects.
    package static var fields: FieldList<SQLRow> { [] }

    package static func allFields(columns: [String]) -> FieldList<SQLRow> {
        FieldList(
            joining: columns.indices.map { index in FieldList<SQLRow>.field(columns[index]) { $0.values[index] } })
    }

    package var datum: Datum { .object(zip(columns, values).map { ($0, $1.datum) }) }
}

/// A value of one of SQLite's five storage classes. A blob is encoded as hexadecimal text.
public enum SQLValue: Sendable, Hashable {
    case null
    case integer(Int)
    case real(Double)
    case text(String)
    case blob([UInt8])

    /// The number, if it is an integer.
    public var int: Int? {
        if case .integer(let number) = self { number } else { nil }
    }

    /// The number, if it is one of either kind.
    public var double: Double? {
        if case .real(let number) = self { number } else { int.map(Double.init) }
    }

    /// The text, if it is text.
    public var string: String? {
        if case .text(let text) = self { text } else { nil }
    }

    /// Takes typed text for a number only if SQLite would write that number the same way, so `007` stays an id.
    package init(guessingTypeOf text: String) {
        if let number = Int(text), String(number) == text {
            self = .integer(number)
        } else if let number = Double(text), String(number) == text, text.contains("."), text.utf8.count <= 16 {
            self = .real(number)
        } else {
            self = .text(text)
        }
    }
}

extension SQLValue: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral, ExpressibleByStringLiteral {
    public init(integerLiteral value: Int) {
        self = .integer(value)
    }

    public init(floatLiteral value: Double) {
        self = .real(value)
    }

    public init(stringLiteral value: String) {
        self = .text(value)
    }
}

extension SQLValue: DatumConvertible, Encodable {
    package static var datumKind: DatumKind { .anything }

    package var datum: Datum {
        switch self {
        case .null: .null
        case .integer(let number): .integer(number)
        case .real(let number): .real(number)
        case .text(let text): .text(text)
        case .blob(let bytes): .text(bytes.hexText)
        }
    }

    public func encode(to encoder: any Encoder) throws {
        try datum.encode(to: encoder)
    }
}
