import TransitModel
import TransitStore
import TransitSystem

/// An unbroken stretch of a way.
struct MappedWay: Sendable {
    /// At least two, as its `WayNetwork` numbers them.
    let nodes: [Int32]
    let passage: Passage
    /// The doors and gates in a square's outline are passed by, not through.
    var isOutline: Bool = false
}

/// The piece of a way from its last node in an extract to the first that the extract lacks.
struct CutWay: Sendable {
    let node: Int32
    let end: StreetsTable.LooseEnd
    let passage: Passage
}

/// Ways that meet where they share a node.
struct WayNetwork {
    /// By node.
    var points: [StreetPoint] = []
    /// The nodes that not everyone can pass.
    var barriers: [Int32: Passage] = [:]
    var ways: [MappedWay] = []
    var cutWays: [CutWay] = []

    subscript(node: Int32) -> StreetPoint { points[Int(node)] }

    mutating func addNode(at point: StreetPoint) -> Int32 {
        points.append(point)
        return Int32(points.count - 1)
    }

    /// Leads the cut ways on to where the other side of each cut lies, as far as that is known.
    mutating func completeCutWays(to counterparts: [StreetPoint?]) {
        var nodeAtPoint: [GridCell: Int32] = [:]
        for case (let way, let point?) in zip(cutWays, counterparts) {
            let node = nodeAtPoint[point.cell] ?? addNode(at: point)
            nodeAtPoint[point.cell] = node
            // Both extracts must cut a long line into the same steps, so it runs in an order that both can tell.
            let nodes = way.end.node < way.end.missingNode ? [way.node, node] : [node, way.node]
            ways.append(MappedWay(nodes: nodes, passage: way.passage))
        }
    }

    /// By node, how often the passable ways come to it. Counts stop at the largest that a byte holds.
    func visits(cancellation: Cancellation) throws -> [UInt8] {
        var visits = [UInt8](repeating: 0, count: points.count)
        for way in ways where way.passage.access != .impassable {
            try cancellation.check()
            for node in way.nodes where visits[Int(node)] < .max { visits[Int(node)] += 1 }
        }
        return visits
    }

    func cellsWithJunctions(size: Int, cancellation: Cancellation) throws -> Set<GridCell> {
        var cells: Set<GridCell> = []
        for (point, visits) in zip(points, try visits(cancellation: cancellation)) where visits > 1 {
            try cancellation.check()
            cells.insert(GridCell(holding: point, size: size))
        }
        return cells
    }

    /// The straight pieces of a way, as short as they are stored.
    func forEachStep(of way: MappedWay, _ body: (StreetPoint, StreetPoint) -> Void) {
        for (start, end) in zip(way.nodes, way.nodes.dropFirst()) {
            self[start].forEachStep(to: self[end], atMost: StreetPoint.longestStep, body)
        }
    }
}

extension WayNetwork {
    /// Stored streets, with a way for each edge.
    init(_ tiles: [StreetTile], cancellation: Cancellation) throws {
        self.init()
        var sharedNodes: [Int32: Int32] = [:]
        for tile in tiles {
            try cancellation.check()
            var nodeOfJunction = (0..<tile.junctionCount).map { junction in
                junction < tile.sharedJunctions.count ? sharedNodes[tile.sharedJunctions[junction]] : nil
            }
            var offsets = tile.points[...]
            let corner = tile.key.corner
            for edge in tile.edges {
                let last = Int(edge.pointCount) - 1
                let nodes = offsets.prefix(last + 1).enumerated().map { place, offset -> Int32 in
                    let junction: Int? = place == 0 ? Int(edge.start) : place == last ? Int(edge.end) : nil
                    if let junction, let known = nodeOfJunction[junction] { return known }
                    let node = addNode(
                        at: StreetPoint(
                            north: corner.north + Int32(offset.north), east: corner.east + Int32(offset.east)))
                    if let junction { nodeOfJunction[junction] = node }
                    return node
                }
                offsets = offsets.dropFirst(last + 1)
                ways.append(MappedWay(nodes: nodes, passage: Passage(stored: edge.traits)))
            }
            for (shared, node) in zip(tile.sharedJunctions, nodeOfJunction) { sharedNodes[shared] = node }
        }
    }
}

extension Array {
    /// The parts of a line of nodes that remain when only some of its pieces are kept, each known by its two ends.
    func runs(keeping isKept: (Element, Element) -> Bool) -> [[Element]] {
        var runs: [[Element]] = []
        var isInRun = false
        for (start, end) in zip(self, dropFirst()) {
            let keeps = isKept(start, end)
            if keeps, !isInRun { runs.append([start]) }
            if keeps { runs[runs.count - 1].append(end) }
            isInRun = keeps
        }
        return runs
    }
}

/// Numbers that are joined into groups. Each starts in a group of its own, and a group is known by its lowest number.
struct Groups {
    private var parents: [Int32]

    init(count: Int) {
        parents = Array(0..<Int32(count))
    }

    mutating func group(of member: Int32) -> Int {
        var member = Int(member)
        while parents[member] != member {
            parents[member] = parents[Int(parents[member])]
            member = Int(parents[member])
        }
        return member
    }

    mutating func join(_ one: Int32, _ other: Int32) {
        let (first, second) = (group(of: one), group(of: other))
        parents[max(first, second)] = Int32(min(first, second))
    }
}
