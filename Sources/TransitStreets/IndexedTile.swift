import TransitModel
import TransitStore
import TransitSystem

/// A tile with a box around every few edges, so that finding the nearest edge looks at few of them.
final class IndexedTile {
    private struct Group {
        let firstPoint: Int
        /// Corners, east and north from the tile's.
        var low: SIMD2<Double> = SIMD2(repeating: .infinity)
        var high: SIMD2<Double> = SIMD2(repeating: -.infinity)
    }

    private static let groupSize: Int = 8
    private static let metersPerUnit: Double = Coordinate.earthRadius * .pi / 180 / StreetPoint.unitsPerDegree

    /// The graph's number for the first of its edges.
    let firstEdge: Int
    private let tile: StreetTile
    private let groups: [Group]

    init(_ tile: StreetTile, firstEdge: Int) {
        var groups: [Group] = []
        var next = 0
        for first in stride(from: 0, to: tile.edges.count, by: Self.groupSize) {
            var group = Group(firstPoint: next)
            for edge in first..<min(first + Self.groupSize, tile.edges.count) {
                next += Int(tile.edges[edge].pointCount)
            }
            for point in group.firstPoint..<next {
                let vector = tile.points[point].vector
                group.low.replace(with: vector, where: vector .< group.low)
                group.high.replace(with: vector, where: vector .> group.high)
            }
            groups.append(group)
        }
        self.tile = tile
        self.firstEdge = firstEdge
        self.groups = groups
    }

    /// For an edge as the graph numbers it.
    func points(of edge: Int) -> [Coordinate] {
        let corner = tile.key.corner
        return tile.points[pointRange(ofOwnEdge: edge - firstEdge)].map {
            StreetPoint(north: corner.north + Int32($0.north), east: corner.east + Int32($0.east)).coordinate
        }
    }

    /// The nearest place on the edges that fit, if that is within some metres. Over so short a way the earth is flat.
    func join(_ position: Coordinate, within meters: Double, stepFree: Bool, fits: (StreetTraits) -> Bool)
        -> StreetJoin?
    {
        let corner = tile.key.corner
        let center =
            SIMD2(position.longitude, position.latitude) * StreetPoint.unitsPerDegree
            - SIMD2(Double(corner.east), Double(corner.north))
        let scale = SIMD2(cos(position.latitude * .pi / 180), 1) * Self.metersPerUnit
        /// In metres from the position.
        func vector(_ point: Int) -> SIMD2<Double> { (tile.points[point].vector - center) * scale }

        var squaredGap = meters * meters
        var nearest: (edge: Int, point: Int, fraction: Double)?
        for (number, group) in groups.enumerated() {
            let (below, above) = (group.low - center, center - group.high)
            let outside = SIMD2(max(0, max(below.x, above.x)), max(0, max(below.y, above.y))) * scale
            guard outside.dot(outside) < squaredGap else { continue }
            var next = group.firstPoint
            for edge in number * Self.groupSize..<min((number + 1) * Self.groupSize, tile.edges.count) {
                let first = next
                next += Int(tile.edges[edge].pointCount)
                let traits = tile.edges[edge].traits
                guard traits.isUsable(stepFree: stepFree), fits(traits) else { continue }
                for point in first..<next - 1 {
                    let start = vector(point)
                    let step = vector(point + 1) - start
                    let fraction = step == .zero ? 0 : (-start.dot(step) / step.dot(step)).clamped(to: 0...1)
                    let foot = start + fraction * step
                    if foot.dot(foot) < squaredGap { (squaredGap, nearest) = (foot.dot(foot), (edge, point, fraction)) }
                }
            }
        }
        guard let nearest else { return nil }

        var (length, along) = (0.0, 0.0)
        for point in pointRange(ofOwnEdge: nearest.edge).dropLast() {
            let step = vector(point + 1) - vector(point)
            let stepLength = step.dot(step).squareRoot()
            if point == nearest.point { along = length + nearest.fraction * stepLength }
            length += stepLength
        }
        let centimeters = Double(tile.edges[nearest.edge].centimeters)
        return StreetJoin(
            position: position, edge: firstEdge + nearest.edge,
            along: length > 0 ? Int((along / length * centimeters).rounded()) : 0,
            gap: Int((squaredGap.squareRoot() * 100).rounded()), isStepFree: stepFree)
    }

    private func pointRange(ofOwnEdge edge: Int) -> Range<Int> {
        var first = groups[edge / Self.groupSize].firstPoint
        for earlier in edge - edge % Self.groupSize..<edge { first += Int(tile.edges[earlier].pointCount) }
        return first..<first + Int(tile.edges[edge].pointCount)
    }
}

extension StreetTile.Offset {
    fileprivate var vector: SIMD2<Double> { SIMD2(Double(east), Double(north)) }
}

extension SIMD2<Double> {
    fileprivate func dot(_ other: Self) -> Double { x * other.x + y * other.y }
}
