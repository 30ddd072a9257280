import TransitModel

/// A named value in MobilityData's report.
public struct Fact: Sendable, Equatable {
    public enum Value: Sendable, Equatable {
        case bool(Bool)
        case integer(Int)
        case real(Double)
        case text(String)
        case position(Coordinate)
    }

    public let name: String
    public let value: Value
}

/// Facts as a rule writes them down. One whose value is nil is left out.
typealias Facts = KeyValuePairs<String, (any FactConvertible)?>

extension [Fact] {
    init(_ facts: Facts) {
        self = facts.compactMap { name, value in value.map { Fact(name: name, value: $0.factValue) } }
    }
}

protocol FactConvertible {
    var factValue: Fact.Value { get }
}

extension Bool: FactConvertible {
    var factValue: Fact.Value { .bool(self) }
}

extension Int: FactConvertible {
    var factValue: Fact.Value { .integer(self) }
}

extension Double: FactConvertible {
    var factValue: Fact.Value { .real(self) }
}

extension String: FactConvertible {
    var factValue: Fact.Value { .text(self) }
}

extension Coordinate: FactConvertible {
    var factValue: Fact.Value { .position(self) }
}

extension CivilDate {
    /// As `YYYYMMDD`. MobilityData's report has that form in some notices, and `description` in others.
    var gtfsText: String { description.filter { $0 != "-" } }
}

extension Datum {
    package init(_ facts: [Fact]) {
        self = .object(facts.map { ($0.name, Datum($0.value)) })
    }

    package init(_ value: Fact.Value) {
        self =
            switch value {
            case .bool(let value): .bool(value)
            case .integer(let value): .integer(value)
            case .real(let value): .real(value)
            case .text(let value): .text(value)
            case .position(let position): .list([.real(position.latitude), .real(position.longitude)])
            }
    }
}
