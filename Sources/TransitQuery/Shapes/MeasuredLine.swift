import TransitModel
import TransitSystem

/// A shape with the distance along it to each point, on which stops can be placed.
package struct MeasuredLine {
    /// A point at which the line comes closest to a stop before it moves away again. Both values are metres.
    package struct Approach {
        package let along: Double
        package let distance: Double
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
    package func approaches(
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

/// Where some stops in a row lie along a line.
struct LinePlacement {
    /// Metres from the line's start. Nil is a stop that is not on it.
    var places: [Double?]
    /// Grows with each stop that is placed, and by more the nearer the line passes it.
    let score: Double
}

extension MeasuredLine {
    /// A stop further than this many metres from a shape is not on it.
    private static let reach: Double = 500
    /// With more stops than this, trying each at every pass of the line would take the square of the trip's length.
    private static let mostStopsTriedEverywhere: Int = 300

    /// A stop's place on the line, after the places of some earlier stops.
    private struct Placing {
        let stop: Int
        let along: Double
        let score: Double
        let previous: Int?
    }

    /// Places stops in order, along the line or against it, whichever keeps closer to them.
    func place(_ stops: [Coordinate?], in schedule: Schedule) throws -> LinePlacement {
        let forward = try placeForward(stops, in: schedule)
        // A line that runs out and back, or laps, fits about as well both ways. It is then taken as it is drawn.
        let perfect = Double(stops.count { $0 != nil }) * Self.reach
        let toBeat = forward.score + perfect / 10
        guard toBeat < perfect else { return forward }
        var backward = try placeForward(stops.reversed(), in: schedule)
        backward.places.reverse()
        return backward.score > toBeat ? backward : forward
    }

    /// The nearest point is not enough, since a loop or a spur passes a stop twice. Of all ways to take the stops in
    /// order, this finds the one that keeps closest to them.
    private func placeForward(_ stops: [Coordinate?], in schedule: Schedule) throws -> LinePlacement {
        var placings: [Placing] = []
        // Those worth building on. Each lies further along and scores higher than the one before it.
        var best: [Int] = []
        let isLong = stops.count > Self.mostStopsTriedEverywhere
        // How much better a later pass has to be. A long trip cannot take back a leap to a lap that is a little nearer.
        let margin = isLong ? Self.reach / 4 : 0.001

        /// The first few passes between the placings that are still in the running and a little beyond the leader.
        func nearbyApproaches(to position: Coordinate) -> [Approach] {
            let leader = best.last.map { placings[$0] }
            let rear = best.partitionPoint { placings[$0].score + 2 * Self.reach > leader?.score ?? 0 }
            let (start, front) = (rear > 0 ? placings[best[rear]].along : 0, leader?.along ?? 0)
            let end = front + 10 * Self.reach + 5 * point(at: front).distance(to: position)
            return approaches(to: position, within: Self.reach, along: start...end, limit: 32)
        }

        for (stop, position) in stops.enumerated() {
            try schedule.checkCancellation()
            guard let position, hasLength else { continue }
            let passes = isLong ? nearbyApproaches(to: position) : approaches(to: position, within: Self.reach)
            var candidates: [Placing] = []
            for approach in passes {
                let previous = best[..<best.partitionPoint { placings[$0].along > approach.along }].last
                let base = previous.map { placings[$0] }
                // Standing still is allowed, but going round a loop is likelier.
                let gain = (Self.reach - approach.distance) / (base?.along == approach.along ? 2 : 1)
                let score = (base?.score ?? 0) + gain
                guard score > (candidates.last?.score ?? -.infinity) + margin else { continue }
                candidates.append(Placing(stop: stop, along: approach.along, score: score, previous: previous))
            }
            for candidate in candidates.reversed() {
                let slot = best.partitionPoint { placings[$0].along > candidate.along }
                let outdone = slot..<best[slot...].partitionPoint { placings[$0].score > candidate.score }
                best.replaceSubrange(outdone, with: CollectionOfOne(placings.count))
                placings.append(candidate)
            }
        }
        var places = [Double?](repeating: nil, count: stops.count)
        var next = best.last
        while let index = next {
            places[placings[index].stop] = placings[index].along
            next = placings[index].previous
        }
        return LinePlacement(places: places, score: best.last.map { placings[$0].score } ?? 0)
    }
}
