// A line is its points in order. A ring is a line that is taken to return to its start.
extension [PlanePoint] {
    /// Without the points that lie within `tolerance` of what is left, by the method of Douglas and Peucker.
    package func simplified(by tolerance: Double) -> [PlanePoint] {
        guard count > 2 else { return self }
        var kept = [self[0]]
        var (start, ends) = (0, [count - 1])
        while let end = ends.last {
            let chord = self[end] - self[start]
            let square = chord.dot(chord)
            var furthest = (index: start, square: tolerance * tolerance)
            for index in start + 1..<end {
                let step = self[index] - self[start]
                let offset = square > 0 ? step - chord * Swift.min(1, Swift.max(0, step.dot(chord) / square)) : step
                if offset.dot(offset) > furthest.square { furthest = (index, offset.dot(offset)) }
            }
            if furthest.index == start {
                start = ends.removeLast()
                kept.append(self[start])
            } else {
                ends.append(furthest.index)
            }
        }
        return kept
    }

    /// The stretches of a line that lie in a box.
    package func stretches(in box: PlaneBox) -> [[PlanePoint]] {
        var stretches: [[PlanePoint]] = []
        var isInside = false
        for (from, to) in zip(self, dropFirst()) {
            let step = to - from
            var (enter, leave) = (0.0, 1.0)
            func narrow(start: Double, step: Double, low: Double, high: Double) {
                guard step != 0 else { return leave = start < low || start > high ? -1 : leave }
                let (one, other) = ((low - start) / step, (high - start) / step)
                (enter, leave) = (Swift.max(enter, Swift.min(one, other)), Swift.min(leave, Swift.max(one, other)))
            }
            narrow(start: from.x, step: step.x, low: box.left, high: box.right)
            narrow(start: from.y, step: step.y, low: box.top, high: box.bottom)
            if enter < leave {
                if !isInside || enter > 0 { stretches.append([from + step * enter]) }
                stretches[stretches.count - 1].append(leave == 1 ? to : from + step * leave)
            }
            isInside = enter < leave && leave == 1
        }
        return stretches
    }

    /// The part of a ring that lies in a box. It runs along the box's edge where the ring is outside.
    package func ring(in box: PlaneBox) -> [PlanePoint] {
        ring(where: PlanePoint(x: -1, y: 0), isAtMost: -box.left).ring(
            where: PlanePoint(x: 1, y: 0), isAtMost: box.right
        )
        .ring(where: PlanePoint(x: 0, y: -1), isAtMost: -box.top)
        .ring(where: PlanePoint(x: 0, y: 1), isAtMost: box.bottom)
    }

    /// The part of a ring on one side of a straight line: where the product with `normal` is at most `limit`.
    func ring(where normal: PlanePoint, isAtMost limit: Double) -> [PlanePoint] {
        guard var previous = last, contains(where: { $0.dot(normal) > limit }) else { return self }
        var kept: [PlanePoint] = []
        for point in self {
            let (before, after) = (previous.dot(normal) - limit, point.dot(normal) - limit)
            if (before > 0) != (after > 0) { kept.append(previous + (point - previous) * (before / (before - after))) }
            if after <= 0 { kept.append(point) }
            previous = point
        }
        return kept
    }

    /// The width and the height of the box around it, added up.
    package var span: Double {
        let extent = PlaneBox(around: self)
        return extent.width + extent.height
    }

    /// Of a ring. It is positive for one that turns from the `x` axis towards the `y` axis.
    package var signedArea: Double {
        guard let origin = first else { return 0 }
        return zip(self, dropFirst()).reduce(0) { sum, ends in
            let (one, other) = (ends.0 - origin, ends.1 - origin)
            return sum + (one.x * other.y - one.y * other.x) / 2
        }
    }

    /// The `x` of each place where a ring crosses a level.
    package func crossings(at y: Double) -> [Double] {
        guard var previous = last else { return [] }
        var crossings: [Double] = []
        for point in self {
            if (previous.y > y) != (point.y > y) {
                crossings.append(previous.x + (point.x - previous.x) * (y - previous.y) / (point.y - previous.y))
            }
            previous = point
        }
        return crossings
    }

    package func encloses(_ point: PlanePoint) -> Bool {
        !crossings(at: point.y).count { $0 > point.x }.isMultiple(of: 2)
    }
}

extension [[PlanePoint]] {
    /// Rings that do not cross, as polygons: each an outline of positive area, and then its holes, which are negative.
    package var nested: [[[PlanePoint]]] {
        let (areas, boxes) = (map(\.signedArea), map(PlaneBox.init(around:)))
        var polygons: [[[PlanePoint]]] = []
        // Largest first, with the polygon of each outline.
        var placed: [(ring: Int, polygon: Int?)] = []
        for index in indices.sorted(by: { areas[$0].magnitude > areas[$1].magnitude }) where areas[index] != 0 {
            // Rings that were cut to one box touch along it, so one point cannot tell.
            let samples = stride(from: 0, to: self[index].count, by: self[index].count / 5 + 1).map { self[index][$0] }
            let around = placed.last { other in
                boxes[other.ring].overlaps(boxes[index])
                    && samples.count { self[other.ring].encloses($0) } * 2 >= samples.count
            }
            let ring = (areas[index] > 0) == (around?.polygon == nil) ? self[index] : self[index].reversed()
            if let polygon = around?.polygon { polygons[polygon].append(ring) } else { polygons.append([ring]) }
            placed.append((index, around?.polygon == nil ? polygons.count - 1 : nil))
        }
        return polygons
    }
}
