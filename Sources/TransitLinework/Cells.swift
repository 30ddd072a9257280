/// The ground that each of some points stands for: all that is nearer to it than to any other, as far as is fair.
///
/// On a grid of squares or hexagons, every cell has the grid's shape, at its edge and beside its gaps too. A scattered
/// point's cell reaches about as far as its neighbours are away.
package struct Cells {
    private static let neighbourCount: Int = 16

    /// For each point. It is empty for a point in the same place as an earlier one.
    package let rings: [[PlanePoint]]
    package let isGrid: Bool

    /// Nil where the points are too few to say how far each reaches.
    package init?(around given: [PlanePoint]) {
        var seen: Set<PlanePoint> = []
        let isFirst = given.map { seen.insert($0).inserted }
        let points = zip(given, isFirst).filter(\.1).map(\.0)
        guard points.count >= 9 else { return nil }
        let tree = PointTree(points)
        let neighbours = points.map { point in tree.nearest(Self.neighbourCount, to: point).map { $0 - point } }
        func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }
        let spacing = median(neighbours.map { $0[0].length })
        let furthest = 2 * median(neighbours.map { $0[2].length })
        // Each is around the origin.
        var shapes = neighbours.map { steps in
            let radius = min(furthest, steps[7].length)
            return Self.cut(Self.circle.map { $0 * radius }, by: steps)
        }
        isGrid = neighbours.count { abs($0[0].length - spacing) < spacing / 20 } * 10 >= points.count * 8
        if isGrid {
            // The smallest cells are those with neighbours all round. A little slack lets neighbours meet.
            let areas = shapes.map(\.signedArea)
            let whole = shapes[areas.indices.sorted { areas[$0] < areas[$1] }[areas.count / 20]].map { $0 * 1.04 }
            shapes = neighbours.map { Self.cut(whole, by: $0) }
        }
        var placed = zip(points, shapes).map { point, shape in shape.map { $0 + point } }[...]
        rings = isFirst.map { $0 ? placed.removeFirst() : [] }
    }

    /// Of radius 1, with twelve corners.
    private static var circle: [PlanePoint] {
        let turn = PlanePoint(x: 0.75.squareRoot(), y: 0.5)
        return Array(
            sequence(first: turn) { PlanePoint(x: $0.x * turn.x - $0.y * turn.y, y: $0.x * turn.y + $0.y * turn.x) }
                .prefix(12))
    }

    private static func cut(_ ring: [PlanePoint], by neighbours: [PlanePoint]) -> [PlanePoint] {
        neighbours.reduce(ring) { $0.ring(where: $1, isAtMost: $1.dot($1) / 2) }
    }
}

/// A k-d tree in one array: the middle point of each range splits the rest, by `x` and by `y` in turn.
private struct PointTree {
    private var points: [PlanePoint]

    init(_ points: [PlanePoint]) {
        self.points = points
        arrange(points.indices, byX: true)
    }

    private mutating func arrange(_ range: Range<Int>, byX: Bool) {
        guard range.count > 1 else { return }
        points[range].sort { byX ? $0.x < $1.x : $0.y < $1.y }
        let middle = range.lowerBound + range.count / 2
        arrange(range.lowerBound..<middle, byX: !byX)
        arrange(middle + 1..<range.upperBound, byX: !byX)
    }

    /// Nearest first, and without the point itself.
    func nearest(_ count: Int, to center: PlanePoint) -> [PlanePoint] {
        var found: [(square: Double, point: PlanePoint)] = []
        func search(_ range: Range<Int>, byX: Bool) {
            guard !range.isEmpty else { return }
            let middle = range.lowerBound + range.count / 2
            let step = center - points[middle]
            let square = step.dot(step)
            if square > 0, found.count < count || square < found[count - 1].square {
                found.insert((square, points[middle]), at: found.firstIndex { $0.square > square } ?? found.count)
                if found.count > count { found.removeLast() }
            }
            let (gap, lower, upper) = (byX ? step.x : step.y, range.lowerBound..<middle, middle + 1..<range.upperBound)
            search(gap < 0 ? lower : upper, byX: !byX)
            if found.count < count || gap * gap < found[count - 1].square { search(gap < 0 ? upper : lower, byX: !byX) }
        }
        search(points.indices, byX: true)
        return found.map(\.point)
    }
}
