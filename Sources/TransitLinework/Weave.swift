/// Joins many short lines into few long ones, with each step once. Points in one cell of a grid count as the same.
package struct Weave {
    /// What becomes of a step that is added again.
    package enum Repeats {
        case merge
        /// The two cancel out, so that the rings of areas that touch become the outline of them all.
        case cancel
    }

    /// One end of a step. The other is at the place next to it, so `place ^ 1`.
    private struct End {
        let node: Int32
        /// The next that is at the same node, or -1.
        let next: Int32
    }

    private let cellSize: Double
    private let repeats: Repeats
    private var nodeOfCell: [Int: Int32] = [:]
    private var points: [PlanePoint] = []
    private var firstEnds: [Int32] = []
    private var ends: [End] = []
    /// For each step.
    private var isPresent: [Bool] = []

    /// Points must lie within a thousand million cells of the origin.
    package init(cellSize: Double, repeats: Repeats = .merge) {
        self.cellSize = cellSize
        self.repeats = repeats
    }

    package mutating func add(_ line: [PlanePoint]) {
        var previous: Int32?
        for point in line {
            let node = node(at: point)
            if let previous, previous != node { addStep(from: previous, to: node) }
            previous = node
        }
    }

    /// Each goes as straight on as it can. One that is a ring ends with its first point.
    package var lines: [[PlanePoint]] {
        var isLeft = isPresent
        var isLoose = [Bool](repeating: false, count: points.count)
        for place in ends.indices where isLeft[place / 2] { isLoose[Int(ends[place].node)].toggle() }
        var lines: [[PlanePoint]] = []
        // A line from a loose end stops at another, and all that is left after those is rings.
        for wantsRings in [false, true] {
            for start in points.indices where wantsRings || isLoose[start] {
                repeat {
                    let (line, end) = trail(from: start, using: &isLeft)
                    guard line.count > 1 else { break }
                    lines.append(line)
                    isLoose[end] = false
                } while wantsRings
            }
        }
        return lines
    }

    private func trail(from start: Int, using isLeft: inout [Bool]) -> (line: [PlanePoint], end: Int) {
        var (line, node, heading) = ([points[start]], start, PlanePoint(x: 0, y: 0))
        while true {
            var best: (place: Int, straightness: Double)?
            var place = Int(firstEnds[node])
            while place >= 0 {
                if isLeft[place / 2] {
                    let step = points[Int(ends[place ^ 1].node)] - points[node]
                    let straightness = step.dot(heading) / step.length
                    if best == nil || straightness > best?.straightness ?? 0 { best = (place, straightness) }
                }
                place = Int(ends[place].next)
            }
            guard let best else { return (line, node) }
            isLeft[best.place / 2] = false
            let next = Int(ends[best.place ^ 1].node)
            (heading, node) = (points[next] - points[node], next)
            line.append(points[node])
        }
    }

    private mutating func node(at point: PlanePoint) -> Int32 {
        let cell = Int((point.x / cellSize).rounded()) << 32 &+ Int((point.y / cellSize).rounded())
        if let known = nodeOfCell[cell] { return known }
        nodeOfCell[cell] = Int32(points.count)
        points.append(point)
        firstEnds.append(-1)
        return Int32(points.count - 1)
    }

    private mutating func addStep(from: Int32, to: Int32) {
        var place = Int(firstEnds[Int(from)])
        while place >= 0, ends[place ^ 1].node != to { place = Int(ends[place].next) }
        guard place < 0 else { return isPresent[place / 2] = repeats == .merge || !isPresent[place / 2] }
        for node in [from, to] {
            ends.append(End(node: node, next: firstEnds[Int(node)]))
            firstEnds[Int(node)] = Int32(ends.count - 1)
        }
        isPresent.append(true)
    }
}
