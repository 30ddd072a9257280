import TransitGEOS
import TransitModel
import TransitSystem

/// Metres east and north of a centre. It only stretches degrees, so a valid polygon stays valid on the way back.
struct Projection: Sendable {
    private static let metersPerDegree: Double = Coordinate.earthRadius * .pi / 180

    let center: Coordinate

    private var scale: Plane.Point { Plane.Point(Self.narrowing(at: center), 1) * Self.metersPerDegree }

    func point(_ position: Coordinate) -> Plane.Point {
        // The short way round, where 180° lies between the two.
        let east = (position.longitude - center.longitude).remainder(dividingBy: 360)
        return Plane.Point(east, position.latitude - center.latitude) * scale
    }

    /// Longitude, then latitude.
    func degrees(_ point: Plane.Point) -> Plane.Point {
        point / scale + Plane.Point(center.longitude, center.latitude)
    }

    /// It is round on the earth, however far from the centre.
    func disc(around position: Coordinate, radius: Double) -> Disc {
        Disc(
            center: point(position), radius: radius, stretch: Self.narrowing(at: center) / Self.narrowing(at: position))
    }

    private static func narrowing(at position: Coordinate) -> Double {
        max(1e-3, cos(position.latitude * .pi / 180))
    }
}

extension [Coordinate] {
    /// The area of a closed ring on the earth. It is negative if the ring runs clockwise.
    var signedSquareMeters: Double {
        let radians = Double.pi / 180
        var sum = 0.0
        for (start, end) in zip(self, dropFirst()) {
            let height = (sin(start.latitude * radians) + sin(end.latitude * radians)) / 2
            sum += (start.longitude - end.longitude) * radians * height
        }
        return sum * Coordinate.earthRadius * Coordinate.earthRadius
    }
}
