import TransitModel

/// Dijkstra's search from walkers who each may go so far. It finds how far one of them can still go at each junction.
///
/// Lengths are whole centimetres, so a walk is exactly as long in both directions.
struct StreetSearch {
    private static var unreached: Int32 { -1 }

    private(set) var walkers: [StreetWalker] = []
    /// Centimetres, by junction.
    private var left: [Int32] = []
    private var queue: JunctionQueue = JunctionQueue()

    /// Forgets the last search. The graph has to hold all that the walkers can reach.
    mutating func run(from walkers: [StreetWalker], in graph: StreetGraph) {
        for junction in queue.allJunctions { left[junction] = Self.unreached }
        left.append(contentsOf: repeatElement(Self.unreached, count: graph.firstArcs.count - left.count))
        queue.reset(mostCentimeters: walkers.reduce(0) { max($0, $1.leftOnStreet) })
        self.walkers = walkers
        for walker in walkers {
            let (edge, along) = (walker.join.edge, walker.join.along)
            reach(graph.start(of: edge), with: walker.leftOnStreet - along)
            reach(graph.end(of: edge), with: walker.leftOnStreet - (graph.centimeters(of: edge) - along))
        }
        let needsStepFree = walkers.contains { $0.join.isStepFree }
        while let entry = queue.pop() {
            let (centimeters, junction) = (Int(entry.centimeters), Int(entry.junction))
            guard centimeters == left[junction] else { continue }
            var next = graph.firstArcs[junction]
            while next != StreetGraph.noArc {
                let arc = graph.arcs[Int(next)]
                if arc.isStepFree || !needsStepFree { reach(Int(arc.target), with: centimeters - Int(arc.centimeters)) }
                next = arc.next
            }
        }
    }

    /// How far the one walker of the search can still go at a position. It is negative where that is out of reach.
    func centimetersLeft(at target: StreetJoin, in graph: StreetGraph) -> Int {
        approach(to: target, in: graph).left - target.gap
    }

    /// The way of the one walker of the search to a position in reach: its edges, and the centimetres along each.
    func pieces(to target: StreetJoin, in graph: StreetGraph) -> [(edge: Int, from: Int, to: Int)] {
        let origin = walkers[0].join
        let approach = approach(to: target, in: graph)
        var pieces = [(edge: target.edge, from: approach.along, to: target.along)]
        guard var junction = approach.junction else { return pieces }
        while let arc = arc(backFrom: junction, in: graph) {
            let (edge, length) = (arc / 2, graph.centimeters(of: arc / 2))
            pieces.append(arc.isMultiple(of: 2) ? (edge, length, 0) : (edge, 0, length))
            junction = Int(graph.arcs[arc].target)
        }
        let isStart =
            junction == graph.start(of: origin.edge) && left[junction] == walkers[0].leftOnStreet - origin.along
        pieces.append((origin.edge, origin.along, isStart ? 0 : graph.centimeters(of: origin.edge)))
        return pieces.reversed()
    }

    /// The streets that some walker can reach, as far as they can, and each walker's line to the street.
    func reachedLines(in graph: StreetGraph) -> [[Coordinate]] {
        let needsStepFree = walkers.contains { $0.join.isStepFree }
        var lines: [[Coordinate]] = []
        var isWhole = [Bool](repeating: false, count: graph.edgeCount)
        for edge in 0..<graph.edgeCount where graph.isStepFree(edge) || !needsStepFree {
            let length = graph.centimeters(of: edge)
            let (fromStart, fromEnd) = (left(at: graph.start(of: edge)), left(at: graph.end(of: edge)))
            isWhole[edge] = max(0, fromStart) + max(0, fromEnd) >= length
            if isWhole[edge] {
                lines.append(graph.line(along: edge, from: 0, to: length))
            } else {
                if fromStart > 0 { lines.append(graph.line(along: edge, from: 0, to: fromStart)) }
                if fromEnd > 0 { lines.append(graph.line(along: edge, from: length - fromEnd, to: length)) }
            }
        }
        for walker in walkers where walker.leftOnStreet >= 0 {
            let join = walker.join
            lines.append([join.position, graph.line(along: join.edge, from: join.along, to: join.along)[0]])
            guard !isWhole[join.edge] else { continue }
            let last = min(graph.centimeters(of: join.edge), join.along + walker.leftOnStreet)
            lines.append(graph.line(along: join.edge, from: max(0, join.along - walker.leftOnStreet), to: last))
        }
        return lines
    }

    @inline(__always)
    private mutating func reach(_ junction: Int, with centimeters: Int) {
        guard centimeters > left[junction] else { return }
        left[junction] = Int32(centimeters)
        queue.insert(junction, centimeters: centimeters)
    }

    /// The graph may have grown since the search.
    private func left(at junction: Int) -> Int {
        Int(junction < left.count ? left[junction] : Self.unreached)
    }

    /// The best way along a position's own edge: from either end, or with no junction, from the walker's place on it.
    private func approach(to target: StreetJoin, in graph: StreetGraph) -> (left: Int, along: Int, junction: Int?) {
        let (start, end) = (graph.start(of: target.edge), graph.end(of: target.edge))
        let length = graph.centimeters(of: target.edge)
        let (byStart, byEnd) = (left(at: start) - target.along, left(at: end) - (length - target.along))
        let walker = walkers[0]
        if walker.join.edge == target.edge {
            let direct = walker.leftOnStreet - abs(walker.join.along - target.along)
            if direct >= max(byStart, byEnd) { return (direct, walker.join.along, nil) }
        }
        return byStart >= byEnd ? (byStart, 0, start) : (byEnd, length, end)
    }

    /// The arc to the junction that the walker came from. Nil at the first junction of the walk.
    private func arc(backFrom junction: Int, in graph: StreetGraph) -> Int? {
        var next = graph.firstArcs[junction]
        while next != StreetGraph.noArc {
            let arc = graph.arcs[Int(next)]
            let isOpen = arc.isStepFree || !walkers[0].join.isStepFree
            if isOpen, left(at: Int(arc.target)) - Int(arc.centimeters) == left(at: junction) { return Int(next) }
            next = arc.next
        }
        return nil
    }
}
