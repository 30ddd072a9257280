/// The value of one field, before it is written in some format.
package enum Datum {
    case null
    case bool(Bool)
    case integer(Int)
    case real(Double)
    case text(String)
    /// In CSV and tables, lists and objects are written as JSON text.
    case list([Datum])
    case object([(key: String, value: Datum)])
}

/// A type that a field can have.
package protocol DatumConvertible {
    var datum: Datum { get }
}

extension Datum: DatumConvertible {
    package var datum: Datum { self }
}

extension Bool: DatumConvertible {
    package var datum: Datum { .bool(self) }
}

extension Int: DatumConvertible {
    package var datum: Datum { .integer(self) }
}

extension Double: DatumConvertible {
    package var datum: Datum { .real(self) }
}

extension String: DatumConvertible {
    package var datum: Datum { .text(self) }
}

extension Optional: DatumConvertible where Wrapped: DatumConvertible {
    package var datum: Datum { self?.datum ?? .null }
}

extension Array: DatumConvertible where Element: DatumConvertible {
    package var datum: Datum { .list(map(\.datum)) }
}

extension CivilDate: DatumConvertible {
    package var datum: Datum { .text(description) }
}

extension Mode: DatumConvertible {
    package var datum: Datum { .text(rawValue) }
}

extension TimingKind: DatumConvertible {
    package var datum: Datum { .text(rawValue) }
}
