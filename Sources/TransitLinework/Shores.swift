extension PlaneBox {
    /// Closes the outline of an area that is known only within the box, by way of the box's edge.
    ///
    /// An end inside the box is led straight to the nearest edge. The rings part the box into two areas, by the even-odd
    /// rule, and either may be the one that was meant.
    package func rings(closing lines: [[PlanePoint]]) -> [[PlanePoint]] {
        var rings: [[PlanePoint]] = []
        var open: [[PlanePoint]] = []
        for line in lines {
            if line.first == line.last { rings.append(line.ring(in: self)) } else { open += line.stretches(in: self) }
        }
        // Line `n` has the ends `2n` and `2n + 1`. Going round the edge, each is joined to its neighbour.
        let ends = open.flatMap { [landing(of: $0[0]), landing(of: $0[$0.count - 1])] }
        let order = ends.indices.sorted { ends[$0].turn < ends[$1].turn }
        var partners = order
        for place in order.indices { partners[order[place]] = order[place ^ 1] }
        var isUsed = [Bool](repeating: false, count: open.count)
        for first in open.indices where !isUsed[first] {
            var (ring, entry): ([PlanePoint], Int) = ([], 2 * first)
            while !isUsed[entry / 2] {
                isUsed[entry / 2] = true
                let (exit, next) = (entry ^ 1, partners[entry ^ 1])
                ring += [ends[entry].point] + (entry < exit ? open[entry / 2] : open[entry / 2].reversed())
                let (from, to) = (Int(ends[exit].turn), Int(ends[next].turn))
                let passed = (min(from, to)..<max(from, to)).map { corners[($0 + 1) % 4] }
                ring += [ends[exit].point] + (from < to ? passed : passed.reversed())
                entry = next
            }
            rings.append(ring)
        }
        return rings.filter { $0.count > 2 }
    }

    /// The other of the two areas into which `rings(closing:)` parts the box. Points within 1 count as the same.
    package func rings(besides rings: [[PlanePoint]]) -> [[PlanePoint]] {
        let edge = (corners + rings.joined().filter(isOnEdge)).sorted { landing(of: $0).turn < landing(of: $1).turn }
        var weave = Weave(cellSize: 1, repeats: .cancel)
        for ring in rings + [edge] { weave.add(ring + ring.prefix(1)) }
        return weave.lines
    }

    /// With each side drawn in to the ends that are nearest to it, but no further than to `core`.
    package func narrowed(to ends: [PlanePoint], keeping core: PlaneBox) -> PlaneBox {
        var (low, high) = (corners[0], corners[2])
        for end in ends where contains(end) {
            switch Int(landing(of: end).turn) {
            case 0: low.y = max(low.y, min(end.y, core.top))
            case 1: high.x = min(high.x, max(end.x, core.right))
            case 2: high.y = min(high.y, max(end.y, core.bottom))
            default: low.x = max(low.x, min(end.x, core.left))
            }
        }
        return PlaneBox(around: [low, high])
    }

    /// To within 1, for a point that is not outside.
    package func isOnEdge(_ point: PlanePoint) -> Bool {
        !widened(by: -1).contains(point)
    }

    /// The nearest place on the edge. The whole part of `turn` is its side, in the order of `corners`.
    private func landing(of point: PlanePoint) -> (point: PlanePoint, turn: Double) {
        let (across, down) = ((point.x - left) / width, (point.y - top) / height)
        let sides: [(gap: Double, point: PlanePoint, share: Double)] = [
            (point.y - top, PlanePoint(x: point.x, y: top), across),
            (right - point.x, PlanePoint(x: right, y: point.y), down),
            (bottom - point.y, PlanePoint(x: point.x, y: bottom), 1 - across),
            (point.x - left, PlanePoint(x: left, y: point.y), 1 - down),
        ]
        let side = sides.indices.min { sides[$0].gap < sides[$1].gap } ?? 0
        return (sides[side].point, Double(side) + min(0.999_999, max(0, sides[side].share)))
    }
}
