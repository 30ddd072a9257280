import TransitModel
import TransitStore

/// Dijkstra's search from walkers who each may go so far. It finds how far one of them can still go at each junction.
///
/// Lengths are whole centimetres, so a walk is exactly as long in both directions.
struct StreetSearch {
    /// Private ways may begin or end a walk, but are no short cut. So a walk goes through these in order.
    private enum Stage: UInt8, CaseIterable {
        case leavingPrivateWays
        case inPublic
        case enteringPrivateWays

        static var count: Int { 3 }

        /// Nil where the walk cannot go on along such an edge.
        func next(along traits: StreetTraits, stepFree: Bool) -> Stage? {
            guard traits.isUsable(stepFree: stepFree) else { return nil }
            if traits.isPrivate(stepFree: stepFree) { return self == .leavingPrivateWays ? self : .enteringPrivateWays }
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
            self.init(number / Stage.count, Stage(rawValue: UInt8(number % Stage.count)) ?? .inPublic)
        }

        var number: Int { junction * Stage.count + Int(stage.rawValue) }
    }

    private static var unreached: Int32 { -1 }

    private(set) var walkers: [StreetWalker] = []
    private let graph: StreetGraph
    private var needsStepFree: Bool?
    /// The answers of `Stage.next`, by stage and traits.
    private var nextStages: [Stage?] = []
    /// Centimetres, by the number of a state.
    private var left: [Int32] = []
    private var queue: JunctionQueue = JunctionQueue()

    init(in graph: StreetGraph) {
        self.graph = graph
    }

    /// Forgets the last search. The graph has to hold all that the walkers can reach.
    mutating func run(from walkers: [StreetWalker]) {
        for state in queue.allStates { left[state] = Self.unreached }
        left.append(contentsOf: repeatElement(Self.unreached, count: graph.arcRanges.count * Stage.count - left.count))
        queue.reset(mostCentimeters: walkers.reduce(0) { max($0, $1.leftOnStreet) })
        self.walkers = walkers
        let stepFree = walkers.contains { $0.join.isStepFree }
        if stepFree != needsStepFree {
            needsStepFree = stepFree
            nextStages = Stage.allCases.flatMap { stage in
                (0...UInt8.max).map { stage.next(along: StreetTraits(rawValue: $0), stepFree: stepFree) }
            }
        }
        for walker in walkers {
            let (edge, along) = (graph.edges[walker.join.edge], walker.join.along)
            let stage = isPrivate(edge.traits) ? Stage.leavingPrivateWays : .inPublic
            reach(State(edge.start, stage), with: walker.leftOnStreet - along)
            reach(State(edge.end, stage), with: walker.leftOnStreet - (edge.centimeters - along))
        }
        let (arcs, arcRanges) = (graph.arcs, graph.arcRanges)
        while let entry = queue.pop() {
            guard entry.centimeters == left[Int(entry.state)] else { continue }
            let state = State(number: Int(entry.state))
            for place in arcRanges[state.junction] {
                let arc = arcs[place]
                guard let stage = stage(after: state.stage, along: arc.traits) else { continue }
                reach(State(Int(arc.target), stage), with: Int(entry.centimeters) - Int(arc.centimeters))
            }
        }
    }

    /// How far the one walker of the search can still go at a position. It is negative where that is out of reach.
    func centimetersLeft(at target: StreetJoin) -> Int {
        approach(to: target).left - target.gap
    }

    /// The way of the one walker of the search to a position in reach: its edges, and the centimetres along each.
    func pieces(to target: StreetJoin) -> [(edge: Int, from: Int, to: Int)] {
        let origin = walkers[0].join
        let approach = approach(to: target)
        var pieces = [(edge: target.edge, from: approach.along, to: target.along)]
        guard var state = approach.state else { return pieces }
        while let (arc, earlier) = step(backFrom: state) {
            let (edge, length) = (arc / 2, graph.edges[arc / 2].centimeters)
            pieces.append(arc.isMultiple(of: 2) ? (edge, length, 0) : (edge, 0, length))
            state = earlier
        }
        let isStart =
            state.junction == graph.edges[origin.edge].start
            && left(in: state) == walkers[0].leftOnStreet - origin.along
        pieces.append((origin.edge, origin.along, isStart ? 0 : graph.edges[origin.edge].centimeters))
        return pieces.reversed()
    }

    /// The streets that some walker can reach, as far as they can, and each walker's line to the street.
    func reachedLines(besides known: inout StreetMap.KnownLines) -> [[Coordinate]] {
        var lines: [[Coordinate]] = []
        known.isWholeEdge += repeatElement(false, count: graph.edges.count - known.isWholeEdge.count)
        for edge in 0..<graph.edges.count where !known.isWholeEdge[edge] {
            let (length, traits) = (graph.edges[edge].centimeters, graph.edges[edge].traits)
            guard stage(after: .inPublic, along: traits) != nil else { continue }
            let fromStart = left(in: bestState(at: graph.edges[edge].start, toEnter: traits))
            let fromEnd = left(in: bestState(at: graph.edges[edge].end, toEnter: traits))
            if max(0, fromStart) + max(0, fromEnd) >= length {
                known.isWholeEdge[edge] = true
                lines.append(graph.line(along: edge, from: 0, to: length))
            } else {
                if fromStart > 0 { lines.append(graph.line(along: edge, from: 0, to: fromStart)) }
                if fromEnd > 0 { lines.append(graph.line(along: edge, from: length - fromEnd, to: length)) }
            }
        }
        for walker in walkers where walker.leftOnStreet >= 0 {
            let join = walker.join
            if known.joins.insert(join).inserted {
                lines.append([join.position, graph.line(along: join.edge, from: join.along, to: join.along)[0]])
            }
            guard !known.isWholeEdge[join.edge] else { continue }
            let last = min(graph.edges[join.edge].centimeters, join.along + walker.leftOnStreet)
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
        nextStages[Int(stage.rawValue) << 8 | Int(traits.rawValue)]
    }

    @inline(__always)
    private func isPrivate(_ traits: StreetTraits) -> Bool {
        stage(after: .inPublic, along: traits) == .enteringPrivateWays
    }

    /// The graph may have grown since the search.
    private func left(in state: State) -> Int {
        Int(state.number < left.count ? left[state.number] : Self.unreached)
    }

    /// Of a junction's states from which a walk may go on along an edge, the one with most way left.
    private func bestState(at junction: Int, toEnter traits: StreetTraits) -> State {
        func better(_ one: State, _ other: State) -> State { left(in: other) > left(in: one) ? other : one }
        let best = better(State(junction, .inPublic), State(junction, .leavingPrivateWays))
        return isPrivate(traits) ? better(best, State(junction, .enteringPrivateWays)) : best
    }

    /// The best way along a position's own edge: from either end, or with no state, from the walker's place on it.
    private func approach(to target: StreetJoin) -> (left: Int, along: Int, state: State?) {
        let (length, traits) = (graph.edges[target.edge].centimeters, graph.edges[target.edge].traits)
        let start = bestState(at: graph.edges[target.edge].start, toEnter: traits)
        let end = bestState(at: graph.edges[target.edge].end, toEnter: traits)
        let (byStart, byEnd) = (left(in: start) - target.along, left(in: end) - (length - target.along))
        let walker = walkers[0]
        if walker.join.edge == target.edge {
            let direct = walker.leftOnStreet - abs(walker.join.along - target.along)
            if direct >= max(byStart, byEnd) { return (direct, walker.join.along, nil) }
        }
        return byStart >= byEnd ? (byStart, 0, start) : (byEnd, length, end)
    }

    /// The arc to the junction that the walker came from, and the state there. Nil at the first junction of the walk.
    private func step(backFrom state: State) -> (arc: Int, state: State)? {
        for arc in graph.arcs[graph.arcRanges[state.junction]] {
            for number in Int(arc.target) * Stage.count..<(Int(arc.target) + 1) * Stage.count {
                let earlier = State(number: number)
                if stage(after: earlier.stage, along: arc.traits) == state.stage,
                    left(in: earlier) - Int(arc.centimeters) == left(in: state)
                {
                    return (Int(arc.number), earlier)
                }
            }
        }
        return nil
    }
}

/// The junctions that a search has yet to go on from, those with most way left first, to within about 20 m.
///
/// That is several times quicker than a heap. A junction that comes out too early is reached again, and comes out again.
private struct JunctionQueue {
    struct Entry {
        /// A junction and a stage of the walk, as `StreetSearch` numbers them.
        let state: Int32
        let centimeters: Int32
        /// The entry that went into its bucket before it.
        fileprivate let earlier: Int32
    }

    private static var noEntry: Int32 { -1 }
    private static var centimetersPerBucket: Int { 2048 }

    private var entries: [Entry] = []
    /// By bucket.
    private var lastEntries: [Int32] = []
    /// No higher one has an entry.
    private var bucket: Int = -1

    /// Empties it for a search in which nobody has more than some centimetres left.
    mutating func reset(mostCentimeters: Int) {
        entries.removeAll(keepingCapacity: true)
        lastEntries.removeAll(keepingCapacity: true)
        bucket = max(0, mostCentimeters) / Self.centimetersPerBucket
        lastEntries.append(contentsOf: repeatElement(Self.noEntry, count: bucket + 1))
    }

    /// `centimeters` is not negative, and no more than `mostCentimeters` or those of the last entry that came out.
    @inline(__always)
    mutating func insert(_ state: Int, centimeters: Int) {
        let bucket = centimeters / Self.centimetersPerBucket
        entries.append(Entry(state: Int32(state), centimeters: Int32(centimeters), earlier: lastEntries[bucket]))
        lastEntries[bucket] = Int32(entries.count - 1)
    }

    @inline(__always)
    mutating func pop() -> Entry? {
        while bucket >= 0, lastEntries[bucket] == Self.noEntry { bucket -= 1 }
        guard bucket >= 0 else { return nil }
        let entry = entries[Int(lastEntries[bucket])]
        lastEntries[bucket] = entry.earlier
        return entry
    }

    /// Those that have ever gone in since the last reset, some more than once.
    var allStates: some Sequence<Int> { entries.lazy.map { Int($0.state) } }
}
