extension PlaneBox {
    /// Closes the outline of an area that is known only within the box, by way of the box's edge.
    ///
    /// An end inside the box is led straight to the nearest edge. The rings part the box into two areas, by the even-odd
    /// rule, and either may be the one that was meant. Add the box's corners as a ring to get the other.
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
