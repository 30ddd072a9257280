import TransitModel
import TransitSystem

/// A shape with the distance along it to each point, on which stops can be placed.
package struct MeasuredLine {
    /// A point at which the line comes closest to a stop before it moves away again. Both values are metres.
    struct Approach {
        let along: Double
        let distance: Double
    }

    private var points: [Coordinate] = []
    private var vectors: [Vector] = []
    /// Metres from the start. They rise strictly.
    private var distances: [Double] = []

    /// Whether it has two points that are apart.
    var hasLength: Bool { points.count > 1 }

    package init(_ shape: [Coordinate]) {
        for point in shape {
            let vector = Vector(point)
            let step = vectors.last.map { vector.arc(to: $0) }
            if let step, step < 0.001 { continue }
            points.append(point)
            vectors.append(vector)
            distances.append((distances.last ?? 0) + (step ?? 0))
        }
    }

    /// Each time that the line passes within `reach` metres of a position, in order.
    ///
    /// It may stop looking outside a `part` of the line, or once it has found `limit`.
    func approaches(
        to position: Coordinate, within reach: Double, along part: ClosedRange<Double> = 0...Double.infinity,
        limit: Int = .max
    ) -> [Approach] {
        let target = Vector(position)
        var found: [Approach] = []
        func consider(_ vector: Vector, along: Double) {
            let distance = (target - vector).length
            if distance <= reach { found.append(Approach(along: along, distance: distance)) }
        }
        var index = max(0, distances.partitionPoint { $0 >= part.lowerBound } - 2)
        var isNearing = index == 0
        while index < vectors.count - 1 {
            guard distances[index] <= part.upperBound, found.count < limit else { return found }
            let offset = target - vectors[index]
            // From this far away, the line cannot come within reach any sooner.
            let soonest = distances[index] + offset.length - reach
            if soonest > distances[index + 1] {
                index = distances.partitionPoint { $0 > soonest } - 1
                continue
            }
            let step = vectors[index + 1] - vectors[index]
            let share = offset.dot(step) / step.dot(step)
            if share < 1, share > 0 || isNearing {
                let share = max(0, share)
                let along = distances[index] + share * (distances[index + 1] - distances[index])
                consider(vectors[index].moved(by: step, times: share), along: along)
            }
            isNearing = share >= 1
            index += 1
        }
        if isNearing, let end = vectors.last, let length = distances.last { consider(end, along: length) }
        return found
    }

    /// The part between two distances along it.
    func points(from start: Double, to end: Double) -> [Coordinate] {
        // A corner within a hand's breadth of either end would only repeat it.
        let first = distances.partitionPoint { $0 > start + 0.1 }
        let last = distances.partitionPoint { $0 >= end - 0.1 }
        return [point(at: start)] + points[first..<max(first, last)] + [point(at: end)]
    }

    func point(at along: Double) -> Coordinate {
        let next = distances.partitionPoint { $0 > along }.clamped(to: 1...points.count - 1)
        let share = (along - distances[next - 1]) / (distances[next] - distances[next - 1])
        let vector = vectors[next - 1].moved(by: vectors[next] - vectors[next - 1], times: share)
        return vector.coordinate
    }
}

/// Metres from the Earth's centre. Distances between these need no trigonometry, and no care at the poles or at 180°.
private struct Vector {
    let x: Double
    let y: Double
    let z: Double

    var length: Double { dot(self).squareRoot() }

    /// To six decimals, which is about 10 cm.
    var coordinate: Coordinate {
        Coordinate(
            latitude: (atan2(z, (x * x + y * y).squareRoot()) / Coordinate.radiansPerDegree).rounded(toOneIn: 1e6),
            longitude: (atan2(y, x) / Coordinate.radiansPerDegree).rounded(toOneIn: 1e6))
    }

    static func - (left: Vector, right: Vector) -> Vector {
        left.moved(by: right, times: -1)
    }

    func moved(by step: Vector, times: Double) -> Vector {
        Vector(x: x + step.x * times, y: y + step.y * times, z: z + step.z * times)
    }

    func dot(_ other: Vector) -> Double {
        x * other.x + y * other.y + z * other.z
    }

    /// Metres along the surface.
    func arc(to other: Vector) -> Double {
        2 * Coordinate.earthRadius * asin(min(1, (self - other).length / (2 * Coordinate.earthRadius)))
    }
}

extension Vector {
    init(_ position: Coordinate) {
        let latitude = position.latitude * Coordinate.radiansPerDegree
        let longitude = position.longitude * Coordinate.radiansPerDegree
        let fromAxis = Coordinate.earthRadius * cos(latitude)
        self.init(x: fromAxis * cos(longitude), y: fromAxis * sin(longitude), z: Coordinate.earthRadius * sin(latitude))
    }
}
