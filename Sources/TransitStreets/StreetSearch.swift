import TransitModel
import TransitStore

/// Dijkstra's search from walkers who each may go so far. It finds how far one of them can still go at each junction.
///
/// Lengths are whole centimetres, so a walk is exactly as long in both directions.
struct StreetSearch {
    /// Private ways may begin or end a walk, but are no short cut. So a walk goes through these in order.
    private enum Stage: Int {
        case leavingPrivateWays
        case inPublic
        case enteringPrivateWays

        static var count: Int { 3 }

        /// Nil where the walk cannot go on along such an edge.
        @inline(__always)
        func next(isPrivate: Bool) -> Stage? {
            if isPrivate { return self == .leavingPrivateWays ? self : .enteringPrivateWays }
            return self == .enteringPrivateWays ? nil : .inPublic
        }
    }

    /// Being at a junction in some stage of a walk.
    private struct State {
        let junction: Int
        let stage: Stage

        init(_ junction: Int, _ stage: Stage) {
            self.junction = junction
            self.stage = stage
        }

        init(number: Int) {
            self.init(number / Stage.count, Stage(rawValue: number % Stage.count) ?? .inPublic)
        }

        var number: Int { junction * Stage.count + stage.rawValue }
    }

    private static var unreached: Int32 { -1 }

    private(set) var walkers: [StreetWalker] = []
    private var needsStepFree: Bool = false
    /// Centimetres, by the number of a state.
    private var left: [Int32] = []
    private var queue: JunctionQueue = JunctionQueue()

    /// Forgets the last search. The graph has to hold all that the walkers can reach.
    mutating func run(from walkers: [StreetWalker], in graph: StreetGraph) {
        for state in queue.allStates { left[state] = Self.unreached }
        left.append(contentsOf: repeatElement(Self.unreached, count: graph.firstArcs.count * Stage.count - left.count))
        queue.reset(mostCentimeters: walkers.reduce(0) { max($0, $1.leftOnStreet) })
        self.walkers = walkers
        needsStepFree = walkers.contains { $0.join.isStepFree }
        for walker in walkers {
            let (edge, along) = (walker.join.edge, walker.join.along)
            let stage = firstStage(on: edge, in: graph)
            reach(State(graph.start(of: edge), stage), with: walker.leftOnStreet - along)
            reach(State(graph.end(of: edge), stage), with: walker.leftOnStreet - (graph.centimeters(of: edge) - along))
        }
        while let entry = queue.pop() {
            guard entry.centimeters == left[Int(entry.state)] else { continue }
            let state = State(number: Int(entry.state))
            var next = graph.firstArcs[state.junction]
            while next != StreetGraph.noArc {
                let arc = graph.arcs[Int(next)]
                if let stage = stage(after: state.stage, along: arc.traits) {
                    reach(State(Int(arc.target), stage), with: Int(entry.centimeters) - Int(arc.centimeters))
                }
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
        guard var state = approach.state else { return pieces }
        while let (arc, earlier) = step(backFrom: state, in: graph) {
            let (edge, length) = (arc / 2, graph.centimeters(of: arc / 2))
            pieces.append(arc.isMultiple(of: 2) ? (edge, length, 0) : (edge, 0, length))
            state = earlier
        }
        let isStart =
            state.junction == graph.start(of: origin.edge) && left(in: state) == walkers[0].leftOnStreet - origin.along
        pieces.append((origin.edge, origin.along, isStart ? 0 : graph.centimeters(of: origin.edge)))
        return pieces.reversed()
    }

    /// The streets that some walker can reach, as far as they can, and each walker's line to the street.
    func reachedLines(in graph: StreetGraph) -> [[Coordinate]] {
        var lines: [[Coordinate]] = []
        var isWhole = [Bool](repeating: false, count: graph.edgeCount)
        for edge in 0..<graph.edgeCount where graph.traits(of: edge).isUsable(stepFree: needsStepFree) {
            let (length, traits) = (graph.centimeters(of: edge), graph.traits(of: edge))
            let fromStart = left(in: bestState(at: graph.start(of: edge), toEnter: traits))
            let fromEnd = left(in: bestState(at: graph.end(of: edge), toEnter: traits))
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
    private mutating func reach(_ state: State, with centimeters: Int) {
        guard centimeters > left[state.number] else { return }
        left[state.number] = Int32(centimeters)
        queue.insert(state.number, centimeters: centimeters)
    }

    /// Nil where the edge is closed to this search, or at this stage.
    @inline(__always)
    private func stage(after stage: Stage, along traits: StreetTraits) -> Stage? {
        traits.isUsable(stepFree: needsStepFree)
            ? stage.next(isPrivate: traits.isPrivate(stepFree: needsStepFree)) : nil
    }

    private func firstStage(on edge: Int, in graph: StreetGraph) -> Stage {
        graph.traits(of: edge).isPrivate(stepFree: needsStepFree) ? .leavingPrivateWays : .inPublic
    }

    /// The graph may have grown since the search.
    private func left(in state: State) -> Int {
        Int(state.number < left.count ? left[state.number] : Self.unreached)
    }

    /// Of a junction's states from which a walk may go on along an edge, the one with most way left.
    private func bestState(at junction: Int, toEnter traits: StreetTraits) -> State {
        func better(_ one: State, _ other: State) -> State { left(in: other) > left(in: one) ? other : one }
        let best = better(State(junction, .inPublic), State(junction, .leavingPrivateWays))
        return traits.isPrivate(stepFree: needsStepFree) ? better(best, State(junction, .enteringPrivateWays)) : best
    }

    /// The best way along a position's own edge: from either end, or with no state, from the walker's place on it.
    private func approach(to target: StreetJoin, in graph: StreetGraph) -> (left: Int, along: Int, state: State?) {
        let (length, traits) = (graph.centimeters(of: target.edge), graph.traits(of: target.edge))
        let start = bestState(at: graph.start(of: target.edge), toEnter: traits)
        let end = bestState(at: graph.end(of: target.edge), toEnter: traits)
        let (byStart, byEnd) = (left(in: start) - target.along, left(in: end) - (length - target.along))
        let walker = walkers[0]
        if walker.join.edge == target.edge {
            let direct = walker.leftOnStreet - abs(walker.join.along - target.along)
            if direct >= max(byStart, byEnd) { return (direct, walker.join.along, nil) }
        }
        return byStart >= byEnd ? (byStart, 0, start) : (byEnd, length, end)
    }

    /// The arc to the junction that the walker came from, and the state there. Nil at the first junction of the walk.
    private func step(backFrom state: State, in graph: StreetGraph) -> (arc: Int, state: State)? {
        var next = graph.firstArcs[state.junction]
        while next != StreetGraph.noArc {
            let arc = graph.arcs[Int(next)]
            for number in Int(arc.target) * Stage.count..<(Int(arc.target) + 1) * Stage.count {
                let earlier = State(number: number)
                if stage(after: earlier.stage, along: arc.traits) == state.stage,
                    left(in: earlier) - Int(arc.centimeters) == left(in: state)
                {
                    return (Int(next), earlier)
                }
            }
            next = arc.next
        }
        return nil
    }
}
