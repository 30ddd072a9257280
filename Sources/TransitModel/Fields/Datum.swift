/// The value of one field, before it is written in some format.
package enum Datum: Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    case real(Double)
    case text(String)
    /// In CSV and tables, lists and objects are written as JSON text.
    case list([Datum])
    case object([(key: String, value: Datum)])
}

/// What a field's values can be. It follows from their Swift type, so it is known with no row at hand.
package enum DatumKind: Sendable {
    case bool
    case integer
    case real
    case text
    case date
    case time
    case anything
    indirect case nullable(DatumKind)
    indirect case list(DatumKind)
    /// An object whose keys are data.
    indirect case dictionary(DatumKind)
    case object([(key: String, kind: DatumKind)])

    var orNull: DatumKind {
        if case .nullable = self { self } else { .nullable(self) }
    }
}

/// A type that a field can have.
package protocol DatumConvertible: Sendable {
    static var datumKind: DatumKind { get }
    var datum: Datum { get }
}

extension DatumConvertible where Self: RawRepresentable, Self.RawValue == String {
    package static var datumKind: DatumKind { .text }
    package var datum: Datum { .text(rawValue) }
}

extension Datum: DatumConvertible {
    package static var datumKind: DatumKind { .anything }
    package var datum: Datum { self }
}

extension Bool: DatumConvertible {
    package static var datumKind: DatumKind { .bool }
    package var datum: Datum { .bool(self) }
}

extension Int: DatumConvertible {
    package static var datumKind: DatumKind { .integer }
    package var datum: Datum { .integer(self) }
}

extension Double: DatumConvertible {
    package static var datumKind: DatumKind { .real }
    package var datum: Datum { .real(self) }
}

extension String: DatumConvertible {
    package static var datumKind: DatumKind { .text }
    package var datum: Datum { .text(self) }
}

extension CivilDate: DatumConvertible {
    package static var datumKind: DatumKind { .date }
    package var datum: Datum { .text(description) }
}

extension Optional: DatumConvertible where Wrapped: DatumConvertible {
    package static var datumKind: DatumKind { Wrapped.datumKind.orNull }
    package var datum: Datum { self?.datum ?? .null }
}

extension Array: DatumConvertible where Element: DatumConvertible {
    package static var datumKind: DatumKind { .list(Element.datumKind) }
    package var datum: Datum { .list(map { $0.datum }) }
}

extension Dictionary: DatumConvertible where Key == String, Value: DatumConvertible {
    package static var datumKind: DatumKind { .dictionary(Value.datumKind) }
    package var datum: Datum { .object(sorted { $0.key < $1.key }.map { ($0.key, $0.value.datum) }) }
}
