import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// A shape as it is compared: by where it leads, and not by how many points it has or which end comes first.
struct ComparedShape: Sendable, Hashable {
    /// Less is put down to drawing the same street again. In metres.
    private static let tolerance: Float = 25
    private static let metersPerDegree: Float = Float(Coordinate.earthRadius * Coordinate.radiansPerDegree)

    /// Longitudes and latitudes. Single precision is good to a metre, and halves the memory for all shapes of a feed.
    private let points: [SIMD2<Float>]

    /// The shapes that some patterns' trips follow, by id.
    static func shapes(of patterns: [ServedPattern], in feed: StoredFeed, from schedule: Schedule) throws
        -> [String: ComparedShape]
    {
        var shapes: [String: ComparedShape] = [:]
        for id in Set(patterns.lazy.flatMap { $0.runs.compactMap(\.trip.shapeID) }) {
            try schedule.checkCancellation()
            let points = try schedule.tables.shapes.points(ofShapeWithID: id, in: feed.key)
            guard points.count > 1 else { continue }
            shapes[id] = ComparedShape(points: points.map { SIMD2(Float($0.longitude), Float($0.latitude)) })
        }
        return shapes
    }

    /// Equality looks at every point, so the hash need not.
    func hash(into hasher: inout Hasher) {
        hasher.combine(points.count)
        for index in stride(from: 0, to: points.count, by: 1 + points.count / 16) { hasher.combine(points[index]) }
    }

    /// Whether neither strays from the other.
    func runsAlong(_ other: ComparedShape, cancellation: Cancellation) throws -> Bool {
        try keeps(to: other, cancellation: cancellation) && other.keeps(to: self, cancellation: cancellation)
    }

    /// The middle of each segment is tried too, since a short cut may begin and end on the other line.
    private func keeps(to other: ComparedShape, cancellation: Cancellation) throws -> Bool {
        var segment = 0
        for (index, point) in points.enumerated() {
            try cancellation.check()
            let middle = point + Self.step(from: point, to: points[max(0, index - 1)]) / 2
            guard let first = other.segment(near: middle, around: segment),
                let second = other.segment(near: point, around: first)
            else { return false }
            segment = second
        }
        return true
    }

    /// It searches outwards from the segment that was near the last point, and so mostly ends at once.
    private func segment(near point: SIMD2<Float>, around last: Int) -> Int? {
        let narrowing = Float(cos(Double(point.y) * Coordinate.radiansPerDegree))
        let scale = SIMD2<Float>(narrowing, 1) * Self.metersPerDegree
        func isNear(_ segment: Int) -> Bool {
            guard segment >= 0, segment < points.count - 1 else { return false }
            let offset = Self.step(from: points[segment], to: point) * scale
            let step = Self.step(from: points[segment], to: points[segment + 1]) * scale
            let share = ((offset * step).sum() / max((step * step).sum(), 1e-6)).clamped(to: 0...1)
            let gap = offset - step * share
            return (gap * gap).sum() <= Self.tolerance * Self.tolerance
        }
        for distance in 0...max(last, points.count - last) {
            if isNear(last + distance) { return last + distance }
            if isNear(last - distance) { return last - distance }
        }
        return nil
    }

    /// In degrees, the short way round the Earth.
    private static func step(from start: SIMD2<Float>, to end: SIMD2<Float>) -> SIMD2<Float> {
        SIMD2((end.x - start.x).remainder(dividingBy: 360), end.y - start.y)
    }
}
