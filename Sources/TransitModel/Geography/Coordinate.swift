import TransitSystem

/// A position on the Earth, in WGS 84 degrees.
public struct Coordinate: Sendable, Hashable, Codable {
    /// The mean radius in metres. All distances are measured on this sphere.
    package static let earthRadius: Double = 6_371_008.8
    package static let radiansPerDegree: Double = .pi / 180

    /// Degrees north of the equator, from -90 to 90.
    public var latitude: Double
    /// Degrees east of Greenwich, from -180 to 180.
    public var longitude: Double

    /// Makes a position. Queries refuse one that is out of range.
    public init(latitude: Double, longitude: Double) {
        self.latitude = latitude
        self.longitude = longitude
    }

    package init?(ifKnown latitude: Double?, _ longitude: Double?) {
        guard let latitude, let longitude else { return nil }
        self.init(latitude: latitude, longitude: longitude)
    }

    package var isValid: Bool { abs(latitude) <= 90 && abs(longitude) <= 180 }
    /// Whether it can be put on a map. Feeds write 0, 0 for a position that they do not know.
    package var isMappable: Bool { isValid && (latitude != 0 || longitude != 0) }

    /// Metres along the great circle, by the haversine formula.
    package func distance(to other: Coordinate) -> Double {
        let north = sin((other.latitude - latitude) * Self.radiansPerDegree / 2)
        let east = sin((other.longitude - longitude) * Self.radiansPerDegree / 2)
        let narrowing = cos(latitude * Self.radiansPerDegree) * cos(other.latitude * Self.radiansPerDegree)
        return 2 * Self.earthRadius * asin(min(1, (north * north + narrowing * east * east).squareRoot()))
    }

    /// Refuses a position that is not on the Earth.
    package func validate() throws {
        guard !isValid else { return }
        let isSwapped = Coordinate(latitude: longitude, longitude: latitude).isValid
        throw TransitError(
            .invalidArgument, "\(latitude), \(longitude) is not a position",
            advice: isSwapped
                ? "Give the latitude first, then the longitude."
                : "A latitude is from -90 to 90, and a longitude from -180 to 180.")
    }
}

extension [Coordinate] {
    /// A line without the positions that are the same as the one before.
    package var withoutRepeats: [Coordinate] {
        indices.filter { $0 == 0 || self[$0] != self[$0 - 1] }.map { self[$0] }
    }
}
