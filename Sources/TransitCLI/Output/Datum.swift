/// The value of one field, before it is written in some format.
enum Datum {
    case null
    case bool(Bool)
    case integer(Int)
    case real(Double)
    case text(String)
    /// In CSV and tables, lists and objects are written as JSON text.
    case list([Datum])
    case object([(key: String, value: Datum)])

    var isNumber: Bool {
        switch self {
        case .integer, .real: true
        default: false
        }
    }

    /// The value as a cell shows it. Null has no text.
    var cellText: String? {
        switch self {
        case .null: return nil
        case .bool(let value): return String(value)
        case .integer(let value): return String(value)
        case .real(let value): return String(value)
        case .text(let value): return value
        case .list, .object:
            let scratch = Output()
            return String(decoding: scratch.capture { scratch.appendJSON(self) }, as: UTF8.self)
        }
    }
}

/// A type that a field can have.
protocol DatumConvertible {
    var datum: Datum { get }
}

extension Datum: DatumConvertible {
    var datum: Datum { self }
}

extension Bool: DatumConvertible {
    var datum: Datum { .bool(self) }
}

extension Int: DatumConvertible {
    var datum: Datum { .integer(self) }
}

extension Double: DatumConvertible {
    var datum: Datum { .real(self) }
}

extension String: DatumConvertible {
    var datum: Datum { .text(self) }
}

extension Optional: DatumConvertible where Wrapped: DatumConvertible {
    var datum: Datum { self?.datum ?? .null }
}

extension Array: DatumConvertible where Element: DatumConvertible {
    var datum: Datum { .list(map(\.datum)) }
}
