import TransitGEOS

/// An area, as heights at the corners of a grid: how many metres each lies inside it, or below 0, outside.
///
/// Only the heights next to its outline are exact. Adding a street takes the same time however many there are already,
/// which is not so for polygons.
struct Relief {
    typealias Segment = (start: Plane.Point, end: Plane.Point)

    /// In metres.
    private static var spacing: Double { 25 }
    /// The squares along each side of a patch.
    private static var side: Int { 32 }

    /// The grid is kept only where the area is. A patch has its corners row by row, those on all four sides included.
    private var patches: [SIMD2<Int>: [Double]] = [:]

    /// Adds all that lies within some metres of a segment.
    mutating func add(_ segment: Segment, widenedBy meters: Double) {
        changeHeights(within: meters, of: segment) { height, distance in max(height, meters - distance) }
    }

    /// Without all that lies within some metres of its outline, which have to be more than the grid's spacing.
    func narrowed(by meters: Double) -> Relief {
        var narrow = Relief(patches: patches.mapValues { $0.map { $0 > 0 ? Self.spacing : -Self.spacing } })
        for segment in outline {
            narrow.changeHeights(within: meters, of: segment) { height, distance in min(height, distance - meters) }
        }
        return narrow
    }

    /// They are valid, since no two pieces of the outline cross or touch.
    var polygons: [Plane.Polygon] {
        let outline = outline
        var next = Dictionary(uniqueKeysWithValues: outline)
        var rings: [Ring] = []
        for segment in outline {
            var points = [segment.start]
            while let point = next.removeValue(forKey: points[points.count - 1]) { points.append(point) }
            if points.count > 1 { rings.append(Ring(points)) }
        }
        let shells = rings.filter { $0.signedArea > 0 }.sorted { $0.signedArea < $1.signedArea }
        var polygons = shells.map { [$0.points] }
        // A hole is in the smallest shell around it. If that is no other, it is the largest.
        for hole in rings where hole.signedArea < 0 {
            let shell = shells.dropLast().firstIndex {
                $0.signedArea > -hole.signedArea && $0.surrounds(hole.points[0])
            }
            polygons[shell ?? shells.count - 1].append(hole.points)
        }
        return polygons
    }

    @inline(__always)
    private mutating func changeHeights(
        within meters: Double, of segment: Segment, to change: (_ height: Double, _ distance: Double) -> Double
    ) {
        let (start, step, side) = (segment.start, segment.end - segment.start, Self.side)
        let scaledStep = step / max((step * step).sum(), 1e-12)
        func corners(_ one: Double, _ other: Double) -> ClosedRange<Int> {
            let (low, high) = (min(one, other) - meters, max(one, other) + meters)
            return Int((low / Self.spacing).rounded(.down))...Int((high / Self.spacing).rounded(.up))
        }
        // A corner on the side of a patch is in the patch before too.
        func patchNumbers(_ corners: ClosedRange<Int>) -> ClosedRange<Int> {
            (corners.lowerBound - 1) >> side.trailingZeroBitCount...corners.upperBound >> side.trailingZeroBitCount
        }
        let (columns, rows) = (corners(start.x, segment.end.x), corners(start.y, segment.end.y))
        for north in patchNumbers(rows) {
            for east in patchNumbers(columns) {
                let (left, bottom) = (east * side, north * side)
                patches[SIMD2(east, north), default: Array(repeating: -Self.spacing, count: (side + 1) * (side + 1))]
                    .withUnsafeMutableBufferPointer { heights in
                        for row in rows.clamped(to: bottom...bottom + side) {
                            for column in Range(columns.clamped(to: left...left + side)) {
                                let offset = Plane.Point(Double(column), Double(row)) * Self.spacing - start
                                let gap = offset - step * min(1, max(0, (offset * scaledStep).sum()))
                                let place = (row &- bottom) &* (side + 1) &+ column &- left
                                heights[place] = change(heights[place], (gap * gap).sum().squareRoot())
                            }
                        }
                    }
            }
        }
    }

    /// By marching squares, in the same order each time. The area lies to the left of each piece.
    private var outline: [Segment] {
        let (width, turn): (Int, [SIMD2<Int>]) = (Self.side + 1, [[0, 0], [1, 0], [1, 1], [0, 1]])
        var segments: [Segment] = []
        for (patch, heights) in patches.sorted(by: { ($0.key.y, $0.key.x) < ($1.key.y, $1.key.x) }) {
            for row in 0..<Self.side {
                for column in 0..<Self.side {
                    let first = row * width + column
                    let square = SIMD4(
                        heights[first], heights[first + 1], heights[first + width + 1], heights[first + width])
                    guard any(square .> 0), any(square .<= 0) else { continue }
                    // It comes out the same to the last bit from the square on either side, and is never on a corner.
                    func crossing(from inside: Int, to outside: Int) -> Plane.Point {
                        let (inside, outside) = (inside % 4, outside % 4)
                        let fraction = min(1 - 1e-4, max(1e-4, square[inside] / (square[inside] - square[outside])))
                        let corner = Plane.Point(patch &* Self.side &+ SIMD2(column, row) &+ turn[inside])
                        return (corner + Plane.Point(turn[outside] &- turn[inside]) * fraction) * Self.spacing
                    }
                    // Going round the square, each piece leads from where the area is left to where it is next entered.
                    for last in 0..<4 where square[last] > 0 && square[(last + 1) % 4] <= 0 {
                        let next = (last + 2...last + 3).first { square[$0 % 4] > 0 } ?? last + 4
                        segments.append((crossing(from: last, to: last + 1), crossing(from: next, to: next - 1)))
                    }
                }
            }
        }
        return segments
    }
}

private struct Ring {
    let points: [Plane.Point]
    /// Negative if it runs clockwise.
    let signedArea: Double

    init(_ points: [Plane.Point]) {
        self.points = points
        signedArea = zip(points, points.dropFirst()).reduce(0) {
            $0 + ($1.0.x - $1.1.x) * ($1.0.y + $1.1.y - 2 * points[0].y) / 2
        }
    }

    func surrounds(_ point: Plane.Point) -> Bool {
        let crossings = zip(points, points.dropFirst()).count { start, end in
            (start.y > point.y) != (end.y > point.y)
                && point.x < start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y)
        }
        return !crossings.isMultiple(of: 2)
    }
}
