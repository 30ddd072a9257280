/// An address, a street, a corner, a landmark, a shop or a neighbourhood, from OpenStreetMap.
///
/// Show `Streets.attribution` beside it.
public struct Place: Sendable, Hashable, ResultRow {
    /// Its name. That of an address is its street and number, and that of a corner is its two streets.
    public var name: String
    /// What it is.
    public var kind: PlaceKind
    /// What tells it from others of its name: its street, neighbourhood and town, as far as they are known.
    public var context: String?
    /// Where a journey to it ends.
    public var coordinate: Coordinate

    /// Makes one by hand, for a preview or a test.
    public init(name: String, kind: PlaceKind, context: String? = nil, coordinate: Coordinate) {
        self.name = name
        self.kind = kind
        self.context = context
        self.coordinate = coordinate
    }

    /// `LAT,LON`, which stands for it wherever its name would need a choice.
    package var positionText: String { "\(coordinate.latitude),\(coordinate.longitude)" }

    package static let fields: FieldList<Place> = [
        .field("name") { $0.name },
        .field("kind") { $0.kind },
        .field("context") { $0.context },
        .field("lat") { $0.coordinate.latitude },
        .field("lon") { $0.coordinate.longitude },
    ]
}

extension Place: Identifiable {
    public var id: ResultID { ResultID(name, kind.rawValue, positionText) }
}

/// What a place is: one of those below, or OpenStreetMap's word for it, such as `hospital`, `bakery` or `suburb`.
public struct PlaceKind: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// A house number on a street.
    public static let address: PlaceKind = PlaceKind(rawValue: "address")
    /// The middle of a street.
    public static let street: PlaceKind = PlaceKind(rawValue: "street")
    /// Where two streets meet.
    public static let corner: PlaceKind = PlaceKind(rawValue: "corner")

    /// For a town or a part of one: how many metres from its middle it usually reaches. Nil for all else.
    package var settlement: (reach: Double, isTown: Bool)? {
        switch rawValue {
        case "city": (12_000, true)
        case "town": (5000, true)
        case "village": (2500, true)
        case "borough", "suburb": (2000, false)
        case "quarter", "neighbourhood", "hamlet": (800, false)
        default: nil
        }
    }
}
