import TransitKit

extension [Coordinate] {
    /// A ring around the test feed's stops, which lie on 13.4° east.
    static func ring(south: Double, north: Double, west: Double = 13.3, east: Double = 13.5) -> [Coordinate] {
        [(south, west), (south, east), (north, east), (north, west), (south, west)].map {
            Coordinate(latitude: $0, longitude: $1)
        }
    }
}

extension NamedArea {
    /// One polygon: its outer ring, then its holes.
    init(_ name: String, _ rings: [Coordinate]...) {
        self.init(name: name, polygons: [rings])
    }
}
