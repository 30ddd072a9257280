import TransitModel

// GTFS's enumerations, with the names that MobilityData's report gives their values.

protocol NamedChoice: RawRepresentable<Int> {
    /// By raw value.
    static var names: [String] { get }
}

extension NamedChoice {
    /// Nil is a value that GTFS does not define.
    static func name(_ choice: Self?) -> String {
        choice.map { names[$0.rawValue] } ?? "UNRECOGNIZED"
    }
}

extension LocationType: NamedChoice {
    static let names: [String] = ["STOP", "STATION", "ENTRANCE", "GENERIC_NODE", "BOARDING_AREA"]
}

enum AccessChoice: Int, NamedChoice {
    case byPathways, fromStreet

    static let names: [String] = ["ACCESSIBLE_VIA_PATHWAYS", "NOT_ACCESSIBLE_VIA_PATHWAYS"]
}

enum RouteType: Int, NamedChoice {
    case tram, subway, rail, bus, ferry, cableTram, aerialLift, funicular
    case trolleybus = 11
    case monorail

    static let names: [String] = [
        "LIGHT_RAIL", "SUBWAY", "RAIL", "BUS", "FERRY", "CABLE_TRAM", "AERIAL_LIFT", "FUNICULAR", "", "", "",
        "TROLLEYBUS", "MONORAIL",
    ]
}

/// A `pickup_type` or a `drop_off_type`.
enum BoardingChoice: Int, NamedChoice {
    case regular, never, byPhone, byAskingDriver

    static let names: [String] = ["REGULAR", "NOT_AVAILABLE", "MUST_PHONE", "ON_REQUEST_TO_DRIVER"]
}

// Each is nil for a value that GTFS does not define, such as an extended route type.
extension WrittenRow {
    var locationType: LocationType? { LocationType(rawValue: int(.locationType) ?? 0) }
    var routeType: RouteType? { int(.routeType).flatMap(RouteType.init) }

    func boarding(_ field: FieldName) -> BoardingChoice? { BoardingChoice(rawValue: int(field) ?? 0) }
}
