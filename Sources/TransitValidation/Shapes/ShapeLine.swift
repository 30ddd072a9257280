import TransitModel

/// A shape as a line on the sphere, which finds the places where it comes near a stop.
struct ShapeLine {
    /// A place on the line, chosen for a stop.
    struct Match {
        let point: SpherePoint
        /// The number of the shape's point before it.
        let segment: Int
        /// Metres from the line's start.
        let along: Double
        /// Metres from the stop.
        let offset: Double
    }

    /// A few segments in a circle, so that a stop far from the circle can pass over them all.
    private struct SegmentGroup {
        let segments: Range<Int>
        let center: SpherePoint
        let radius: Double
    }

    private static let segmentsInStretch: Int = 16

    /// At least two.
    private let points: [SpherePoint]
    /// For each point, metres from the start.
    private var lengths: [Double] = [0]
    /// For each point, the greatest `shape_dist_traveled` so far.
    private var writtenDistances: [Double] = []
    private var stretches: [SegmentGroup] = []

    init(_ shape: Shape) {
        let rows = shape.points.count == 1 ? shape.points + shape.points : shape.points
        let points = rows.map { SpherePoint($0.position) }
        self.points = points
        for row in rows { writtenDistances.append(max(writtenDistances.last ?? 0, row.distance ?? 0)) }
        for index in 1..<points.count {
            lengths.append(lengths[index - 1] + points[index - 1].distance(to: points[index]))
        }
        for start in stride(from: 0, to: points.count - 1, by: Self.segmentsInStretch) {
            let end = min(start + Self.segmentsInStretch, points.count - 1)
            let center = points[(start + end) / 2]
            let radius = points[start...end].reduce(0) { max($0, $1.distance(to: center)) }
            // An arc may leave a circle that covers half the Earth.
            stretches.append(
                SegmentGroup(
                    segments: start..<end, center: center, radius: radius < Coordinate.earthRadius ? radius : .infinity)
            )
        }
    }

    var hasWrittenDistances: Bool { writtenDistances[points.count - 1] > 0 }

    /// The nearest place of each time that the line passes within `limit` metres, in order. A pass ends where the line
    /// leaves that circle, or turns back toward the stop. It gives the first `most` that do not lie before `earliest`.
    func passes(near stop: SpherePoint, within limit: Double, from earliest: Match? = nil, most: Int = .max) -> [Match]
    {
        var passes: [Match] = []
        var nearest: Match?
        /// Where the last segment ended farther off than it had been: how far.
        var recededTo: Double?
        func endPass() {
            if let match = nearest.take(), match.along >= earliest?.along ?? 0 { passes.append(match) }
        }
        // From one segment back, a pass that is already under way is seen to lie before `earliest`.
        let firstStretch = max(0, (earliest?.segment ?? 0) - 1) / Self.segmentsInStretch
        for stretch in stretches[firstStretch...] {
            guard passes.count < most else { break }
            guard stop.distance(to: stretch.center) - stretch.radius <= limit else {
                endPass()
                continue
            }
            for segment in stretch.segments {
                let match = match(for: stop, on: segment)
                if match.offset > limit || match.offset < recededTo ?? 0 { endPass() }
                if match.offset <= limit, match.offset < nearest?.offset ?? .infinity { nearest = match }
                let endOffset = stop.distance(to: points[segment + 1])
                recededTo = endOffset > match.offset ? endOffset : nil
            }
        }
        endPass()
        return Array(passes.prefix(most))
    }

    func nearest(to stop: SpherePoint) -> Match {
        var nearest = match(for: stop, on: 0)
        for stretch in stretches where stop.distance(to: stretch.center) - stretch.radius < nearest.offset {
            for segment in stretch.segments {
                let match = match(for: stop, on: segment)
                if match.offset < nearest.offset { nearest = match }
            }
        }
        return nearest
    }

    /// The place with that `shape_dist_traveled`, but not before the point numbered `start`.
    func match(for stop: SpherePoint, atWrittenDistance distance: Double, from start: Int) -> Match {
        let next = writtenDistances[start...].partitionPoint { $0 > distance }
        let before = max(start, next - 1)
        var (point, along) = (points[before], lengths[before])
        if next > before, next < points.count {
            let fraction = (distance - writtenDistances[before]) / (writtenDistances[next] - writtenDistances[before])
            point = point.moved(toward: points[next], by: fraction)
            along += fraction * (lengths[next] - along)
        }
        return Match(point: point, segment: before, along: along, offset: stop.distance(to: point))
    }

    @inline(__always)
    private func match(for stop: SpherePoint, on segment: Int) -> Match {
        let point = stop.nearest(between: points[segment], and: points[segment + 1])
        return Match(
            point: point, segment: segment, along: lengths[segment] + points[segment].distance(to: point),
            offset: stop.distance(to: point))
    }
}
