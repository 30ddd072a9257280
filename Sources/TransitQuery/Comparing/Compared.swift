import TransitModel

/// What two timetables say of one thing, such as a route or a pair of places.
///
/// It is encoded as its row is, with `_before` and `_change` beside each figure.
public struct Compared<Row: Sendable>: Sendable {
    /// `after`, or else `before`: for its names and its place.
    public let either: Row
    // A matrix has millions of these, and generic code is several times as slow on optionals.
    @usableFromInline let earliest: Row
    @usableFromInline let hasBefore: Bool
    @usableFromInline let hasAfter: Bool

    /// Nil where it has no row before, as a new route has not.
    public var before: Row? { hasBefore ? earliest : nil }
    /// Nil where it has none afterwards.
    public var after: Row? { hasAfter ? either : nil }

    /// One that is there afterwards.
    public init(before: Row?, after: Row) {
        (earliest, either, hasBefore, hasAfter) = (before ?? after, after, before != nil, true)
    }

    /// One that is gone.
    public init(onlyBefore row: Row) {
        (earliest, either, hasBefore, hasAfter) = (row, row, true, false)
    }

    @inlinable package init(from before: Row, to after: Row) {
        earliest = before
        either = after
        (hasBefore, hasAfter) = (true, true)
    }

    /// A row's fields, with the two more of each figure.
    package static func fields(_ fields: [Field<Row>]) -> FieldList<Compared> {
        FieldList(
            joining: fields.flatMap { field -> [FieldList<Compared>] in
                let role = FieldRole(of: field.name)
                let value = field.value
                guard role.isFigure else {
                    return [.field(field.name) { role == .label || $0.hasAfter ? value($0.either) : .null }]
                }
                return [
                    .field(field.name) { $0.hasAfter ? value($0.either) : role.absence(beside: value($0.either)) },
                    .field("\(field.name)_before") {
                        $0.hasBefore ? value($0.earliest) : role.absence(beside: value($0.either))
                    },
                    .field("\(field.name)_change") {
                        role.change(
                            from: $0.hasBefore ? value($0.earliest) : nil, to: $0.hasAfter ? value($0.either) : nil)
                    },
                ]
            })
    }
}

extension Compared: Equatable where Row: Equatable {}

extension Compared: Encodable where Row: Encodable {
    public func encode(to encoder: any Encoder) throws {
        // A row's own fields depend on its query, so they are taken from what it encodes.
        typealias Cells = [String: Datum]
        func cells(of row: Row) -> Cells { Dictionary(Datum.members(of: row)) { first, _ in first } }
        let pair: Compared<Cells> =
            after.map { Compared<Cells>(before: before.map(cells), after: cells(of: $0)) }
            ?? Compared<Cells>(onlyBefore: cells(of: either))
        let fields = Datum.members(of: either).map { name, _ in FieldList<Cells>.field(name) { $0[name] ?? Datum.null }
        }
        try Compared<Cells>.fields(FieldList(joining: fields).all).object(pair).encode(to: encoder)
    }
}

extension Datum {
    /// Those of a result. Anything else has none.
    static func members(of row: some Sendable) -> [(key: String, value: Datum)] {
        if case .object(let members) = (row as? any DatumConvertible)?.datum { members } else { [] }
    }

    /// Nil unless it is a number.
    package var number: Double? {
        switch self {
        case .integer(let value): Double(value)
        case .real(let value): value
        default: nil
        }
    }
}

/// What a field is to a comparison. Its name tells, since a name means the same in every result.
private enum FieldRole {
    /// Says what the row is about.
    case label
    /// Tells of the service, and is no number.
    case description
    /// A figure that is 0 where nothing runs.
    case amount
    /// A figure that is unknown where nothing runs, such as a headway.
    case measure

    private static let labels: Set<String> = Set(
        Route.fields.usual.all.map(\.name) + Stop.fields.usual.all.map(\.name)
            + ["area", "area_number", "hour", "opportunity", "max_walk_m", "lat", "lon"])

    init(of name: String) {
        let words = name.split(separator: "_")
        func ends(in endings: Substring...) -> Bool { words.last.map(endings.contains) ?? false }
        let amounts: [Substring] = ["trips", "departures", "routes", "stops", "hours", "km", "vehicles", "covered"]
        if Self.labels.contains(name) || ends(in: "id", "name", "date") {
            self = .label
        } else if ends(in: "ids", "names", "currency", "rider", "medium") || ends(in: "time") && words[0] != "trips" {
            self = .description
        } else {
            self = words.contains(where: amounts.contains) ? .amount : .measure
        }
    }

    var isFigure: Bool { self == .amount || self == .measure }

    /// The figure of a side that has no row.
    func absence(beside other: Datum) -> Datum {
        self == .amount && other.number != nil ? .integer(0) : .null
    }

    /// Nil is a side that has no row.
    func change(from before: Datum?, to after: Datum?) -> Datum {
        let (old, new) = (before ?? absence(beside: after ?? .null), after ?? absence(beside: before ?? .null))
        if case .integer(let old) = old, case .integer(let new) = new,
            case (let change, false) = new.subtractingReportingOverflow(old)
        {
            return .integer(change)
        }
        guard let old = old.number, let new = new.number else { return .null }
        return .real((new - old).rounded(toOneIn: 1e6) + 0)
    }
}
