/// Where something is on a map.
package enum Geometry: Sendable {
    case point(Coordinate)
    case points([Coordinate])
    case line([Coordinate])
    case lines([[Coordinate]])
    /// Each polygon is its outer ring, then its holes. A ring ends where it begins.
    case polygons([[[Coordinate]]])

    /// Nil unless there is a position.
    package static func point(latitude: Double?, longitude: Double?) -> Geometry? {
        Coordinate(ifKnown: latitude, longitude).map(Geometry.point)
    }

    /// Its lines or its rings, or its points as one part.
    package var parts: [[Coordinate]] {
        switch self {
        case .point(let position): [[position]]
        case .points(let positions), .line(let positions): [positions]
        case .lines(let lines): lines
        case .polygons(let polygons): polygons.flatMap { $0 }
        }
    }

    /// The least and greatest degrees, so it never crosses 180°. Nil where there are no positions.
    package var extent: BoundingBox? {
        let positions = parts.joined()
        let (latitudes, longitudes) = (positions.map(\.latitude), positions.map(\.longitude))
        guard let south = latitudes.min(), let west = longitudes.min(), let north = latitudes.max(),
            let east = longitudes.max()
        else { return nil }
        return BoundingBox(south: south, west: west, north: north, east: east)
    }

    /// The geometry with its lines cut where they cross 180°, as RFC 7946 asks. A map would draw them around the world.
    package var cutAtAntimeridian: Geometry {
        switch self {
        case .line(let line):
            let parts = line.partsBesideAntimeridian
            return parts.count == 1 ? .line(parts[0]) : .lines(parts)
        case .lines(let lines):
            return .lines(lines.flatMap { $0.partsBesideAntimeridian })
        default:
            return self
        }
    }
}

extension [Coordinate] {
    /// Each step takes the short way round. A part that would be a single point on 180° is left out.
    package var partsBesideAntimeridian: [[Coordinate]] {
        var parts = [Array(prefix(1))]
        for (from, to) in zip(self, dropFirst()) {
            if abs(to.longitude - from.longitude) > 180 {
                let edge: Double = from.longitude > 0 ? 180 : -180
                let span = to.longitude + 2 * edge - from.longitude
                let share = span == 0 ? 0 : (edge - from.longitude) / span
                let latitude = from.latitude + share * (to.latitude - from.latitude)
                if from.longitude != edge {
                    parts[parts.count - 1].append(Coordinate(latitude: latitude, longitude: edge))
                }
                parts.append(to.longitude == -edge ? [] : [Coordinate(latitude: latitude, longitude: -edge)])
            }
            parts[parts.count - 1].append(to)
        }
        return parts.filter { $0.count > 1 }
    }
}
