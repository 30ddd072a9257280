import TransitSystem

/// An area between two parallels and two meridians, edges included.
public struct BoundingBox: Sendable, Hashable, Codable {
    /// The lowest latitude.
    public var south: Double
    /// The longitude of the western edge. Where it is greater than `east`, the box crosses 180°.
    public var west: Double
    /// The highest latitude.
    public var north: Double
    /// The longitude of the eastern edge.
    public var east: Double

    /// Makes a box from its edges, in degrees. Queries refuse one that is out of range or upside down.
    public init(south: Double, west: Double, north: Double, east: Double) {
        self.south = south
        self.west = west
        self.north = north
        self.east = east
    }

    /// A box that holds every point within `radius` metres of `center`.
    package init(around center: Coordinate, radius: Double) {
        // The extra centimetre covers rounding.
        let angle = (radius + 0.01) / Coordinate.earthRadius
        let height = angle / Coordinate.radiansPerDegree
        self.init(
            south: max(-90, center.latitude - height), west: -180, north: min(90, center.latitude + height), east: 180)
        // A circle over a pole takes in every longitude.
        guard south > -90, north < 90 else { return }
        let sine = sin(angle) / cos(center.latitude * Coordinate.radiansPerDegree)
        let width = asin(min(1, sine)) / Coordinate.radiansPerDegree
        west = Self.wrapped(center.longitude - width)
        east = Self.wrapped(center.longitude + width)
    }

    package var center: Coordinate {
        Coordinate(latitude: (south + north) / 2, longitude: Self.wrapped((west + east + (west > east ? 360 : 0)) / 2))
    }

    /// The same area as one or two boxes, none of which crosses 180°.
    package var parts: [BoundingBox] {
        // 180° and -180° are one meridian, so a box with an edge on it must reach both values.
        let (west, east) =
            switch (west, east) {
            case (-180, 180), (180, -180): (west, east)
            case (-180, _): (180, east)
            case (_, 180): (west, -180)
            default: (west, east)
            }
        guard west > east else { return [self] }
        return [
            BoundingBox(south: south, west: west, north: north, east: 180),
            BoundingBox(south: south, west: -180, north: north, east: east),
        ]
    }

    package func contains(_ point: Coordinate) -> Bool {
        func spans(_ longitude: Double) -> Bool {
            west > east ? longitude >= west || longitude <= east : longitude >= west && longitude <= east
        }
        return point.latitude >= south && point.latitude <= north
            && (spans(point.longitude) || abs(point.longitude) == 180 && spans(-point.longitude))
    }

    private static func wrapped(_ longitude: Double) -> Double {
        if longitude > 180 { return longitude - 360 }
        return longitude < -180 ? longitude + 360 : longitude
    }

    /// Refuses a box that is not on the Earth, or is upside down.
    package func validate() throws {
        try Coordinate(latitude: south, longitude: west).validate()
        try Coordinate(latitude: north, longitude: east).validate()
        guard south <= north else {
            throw TransitError(
                .invalidArgument, "the box's south edge (\(south)) is north of its north edge (\(north))",
                advice: "Give the edges in the order south, west, north, east.")
        }
    }
}

extension BoundingBox: DatumConvertible {
    private static let fields: FieldList<BoundingBox> = [
        .field("south") { $0.south },
        .field("west") { $0.west },
        .field("north") { $0.north },
        .field("east") { $0.east },
    ]

    package static var datumKind: DatumKind { fields.objectKind }
    package var datum: Datum { Self.fields.object(self) }
}
