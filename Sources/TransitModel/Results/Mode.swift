/// A kind of vehicle. Later releases may add kinds.
public struct Mode: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// A tram, streetcar or light rail.
    public static let tram: Mode = Mode(rawValue: "tram")
    /// A metro or other urban railway.
    public static let subway: Mode = Mode(rawValue: "subway")
    /// A suburban, regional or long-distance train.
    public static let rail: Mode = Mode(rawValue: "rail")
    /// A bus.
    public static let bus: Mode = Mode(rawValue: "bus")
    /// Any boat.
    public static let ferry: Mode = Mode(rawValue: "ferry")
    /// A street car pulled by a cable beneath it.
    public static let cableTram: Mode = Mode(rawValue: "cable_tram")
    /// A gondola, chair lift or aerial tramway.
    public static let aerialLift: Mode = Mode(rawValue: "aerial_lift")
    /// A railway up a steep slope.
    public static let funicular: Mode = Mode(rawValue: "funicular")
    /// A bus that draws power from wires.
    public static let trolleybus: Mode = Mode(rawValue: "trolleybus")
    /// A train on one rail or beam.
    public static let monorail: Mode = Mode(rawValue: "monorail")
    /// A long-distance bus.
    public static let coach: Mode = Mode(rawValue: "coach")
    /// An aircraft.
    public static let air: Mode = Mode(rawValue: "air")
    /// A taxi, shared or not.
    public static let taxi: Mode = Mode(rawValue: "taxi")
    /// Any other `route_type`, or none.
    public static let other: Mode = Mode(rawValue: "other")

    /// The modes that a route can have.
    package static let all: [Mode] = [
        .tram, .subway, .rail, .bus, .ferry, .cableTram, .aerialLift, .funicular, .trolleybus, .monorail, .coach, .air,
        .taxi, .other,
    ]
}

extension Mode {
    /// Covers the basic route types and the extended ones, which come in blocks of a hundred.
    package init(routeType: Int?) {
        self =
            switch routeType ?? -1 {
            case 12, 405: .monorail
            case 0, 900..<1000: .tram
            case 1, 400..<700: .subway
            case 2, 100..<200, 300..<400: .rail
            case 3, 700..<800: .bus
            case 4, 1000..<1100, 1200..<1300: .ferry
            case 5, 1701: .cableTram
            case 6, 1300..<1400: .aerialLift
            case 7, 1400..<1500: .funicular
            case 11, 800..<900: .trolleybus
            case 200..<300: .coach
            case 1100..<1200: .air
            case 1500..<1600: .taxi
            default: .other
            }
    }

    /// Reads a mode's name, in any case.
    package init(parsing text: String) throws {
        self.init(rawValue: text.lowercased())
        guard Self.all.contains(self) else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" is not a mode",
                advice: "The modes are \(Self.all.map(\.rawValue).joined(separator: ", ")).")
        }
    }
}
