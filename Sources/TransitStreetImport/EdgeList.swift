import TransitModel
import TransitStore
import TransitSystem

/// Ways, cut into edges at their junctions and barriers, and wherever an edge would be too long for a tile.
struct EdgeList {
    struct CutEdge {
        let start: Int32
        let end: Int32
        let centimeters: UInt16
        var traits: StreetTraits
        /// Such an edge is never stored. It becomes private or is dropped.
        var isShut: Bool
        /// Its places in `points`.
        let points: Range<Int>
    }

    /// The edge that is being made.
    private struct Draft {
        let start: Int32
        let passage: Passage
        let firstPoint: Int
        var extent: Int = 0
        var meters: Double = 0
    }

    var edges: [CutEdge] = []
    private(set) var points: [StreetPoint] = []
    private(set) var junctionCount: Int = 0
    private var junctionOfNode: [Int32?]
    /// By node. It spares the many that are none a search among the barriers.
    private var isBarrier: [Bool]

    init(_ network: WayNetwork, cancellation: Cancellation) throws {
        junctionOfNode = Array(repeating: nil, count: network.points.count)
        isBarrier = Array(repeating: false, count: network.points.count)
        for node in network.barriers.keys { isBarrier[Int(node)] = true }
        let visits = try network.visits(cancellation: cancellation)
        for way in network.ways where way.passage.access != .impassable {
            try cancellation.check()
            add(way, of: network, visits: visits)
        }
    }

    private mutating func add(_ way: MappedWay, of network: WayNetwork, visits: [UInt8]) {
        func barrier(at node: Int32) -> Passage? {
            way.isOutline || !isBarrier[Int(node)] ? nil : network.barriers[node]
        }
        var first = 0
        for (last, node) in way.nodes.enumerated().dropFirst() {
            guard last == way.nodes.count - 1 || visits[Int(node)] > 1 || barrier(at: node) != nil else { continue }
            let firstNode = way.nodes[first]
            let start = junction(at: firstNode, network[firstNode], behind: barrier(at: firstNode))
            let end = junction(at: node, network[node], behind: barrier(at: node))
            addEdges(from: start, to: end, along: way.nodes[first...last].map { network[$0] }, passage: way.passage)
            first = last
        }
    }

    /// Each edge at a barrier ends in a junction of its own, and a link of no length leads from there to the node. So
    /// the barrier holds up only those who pass it, and not those who stop short of it.
    private mutating func junction(at node: Int32, _ point: StreetPoint, behind barrier: Passage?) -> Int32 {
        if let barrier {
            let own = addJunction()
            if barrier.access != .impassable {
                addEdges(
                    from: own, to: junction(at: node, point, behind: nil), along: [point, point], passage: barrier)
            }
            return own
        }
        if let known = junctionOfNode[Int(node)] { return known }
        let junction = addJunction()
        junctionOfNode[Int(node)] = junction
        return junction
    }

    private mutating func addJunction() -> Int32 {
        junctionCount += 1
        return Int32(junctionCount - 1)
    }

    private mutating func addEdges(from start: Int32, to end: Int32, along line: [StreetPoint], passage: Passage) {
        var draft = begin(at: start, line[0], passage: passage)
        for (point, nextPoint) in zip(line, line.dropFirst()) {
            point.forEachStep(to: nextPoint, atMost: StreetPoint.longestStep) { last, next in
                let extent = last.extent(to: next)
                if draft.extent + extent > StreetTile.Edge.longestExtent || points.count - draft.firstPoint == UInt8.max
                {
                    let junction = addJunction()
                    finish(draft, at: junction)
                    draft = begin(at: junction, last, passage: passage)
                }
                points.append(next)
                draft.extent += extent
                draft.meters += last.meters(to: next)
            }
        }
        finish(draft, at: end)
    }

    private mutating func begin(at junction: Int32, _ point: StreetPoint, passage: Passage) -> Draft {
        points.append(point)
        return Draft(start: junction, passage: passage, firstPoint: points.count - 1)
    }

    private mutating func finish(_ draft: Draft, at junction: Int32) {
        edges.append(
            CutEdge(
                start: draft.start, end: junction, centimeters: max(1, UInt16((draft.meters * 100).rounded())),
                traits: draft.passage.traits, isShut: draft.passage.access == .shut,
                points: draft.firstPoint..<points.count))
    }
}
