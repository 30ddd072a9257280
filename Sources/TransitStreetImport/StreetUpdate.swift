import TransitStore
import TransitSystem

/// The furthest that some extracts can speak for.
struct ExtractExtent {
    /// The tiles that were read.
    let area: Set<StreetTile.Key>
    /// For each extract, the box that its header states, or else the one around its nodes.
    let boxes: [StreetBox]
    let isStated: Bool

    func contains(_ point: StreetPoint) -> Bool {
        boxes.contains { $0.contains(point) } && area.contains(StreetTile.Key(holding: point))
    }
}

/// Lays new ways over the stored streets, and keeps those of the stored ones that the extracts do not cover.
///
/// An extract does not say what it covers. Its box takes in parts of its neighbours, and ways that cross its border run
/// on far beyond it. So the stored streets that it lacks are taken in *patches*, which end where they meet a new way:
///
/// - A patch is *outside* if it leaves the extent, has nothing to do with the new ways, or is part of much that is
///   missing far from any new junction. Ways that run on beyond a border seldom meet each other there.
/// - What lies near such a patch, or meets a way that it meets, may be outside too, and stays.
/// - Every other patch lies among the new ways. It has gone from the map, or has moved.
struct StreetUpdate {
    /// A straight piece of a stored way that no new way has.
    private struct Leftover {
        let start: Int32
        let end: Int32
        var patch: Int = 0

        var ends: [Int32] { [start, end] }
    }

    /// A point meets a way that passes through its cell of this size, about 30 m, so a way may have moved a little.
    private static let meetingSize: Int = 300
    /// A point is near what lies in its cell of this size, about 200 m, or in the next.
    static let nearSize: Int = 2000
    /// Where the border runs inside the extent, it is known only to within this many of those cells.
    private static let widthOfUnknownBorder: Int = 5
    /// More metres of streets than this do not vanish from a place where no junction is left.
    private static let longestDemolition: Double = 1000

    let new: WayNetwork
    let stored: WayNetwork
    let extent: ExtractExtent
    let cancellation: Cancellation

    /// The new ways, and after them the stored ones that stay. They are joined where they have a node in the same place.
    func network() throws -> WayNetwork {
        guard !stored.ways.isEmpty else { return new }
        let stepCount = new.ways.reduce(0) { $0 + $1.nodes.count - 1 }
        var newLines = Set<StraightLine>(minimumCapacity: stepCount)
        var newNodes = [GridCell: Int32](minimumCapacity: stepCount)
        for way in new.ways {
            try cancellation.check()
            new.forEachStep(of: way) { newLines.insert(StraightLine($0, $1)) }
            for node in way.nodes { newNodes[new[node].cell] = node }
        }
        // The link through a barrier has no length, and is made anew from the node's tags.
        func isLeftover(_ start: Int32, _ end: Int32) -> Bool {
            let (start, end) = (stored[start], stored[end])
            return start == end ? newNodes[start.cell] == nil : !newLines.contains(StraightLine(start, end))
        }
        var (leftovers, waysWithLeftovers): ([Leftover], [MappedWay]) = ([], [])
        for way in stored.ways {
            try cancellation.check()
            let earlierCount = leftovers.count
            for (start, end) in zip(way.nodes, way.nodes.dropFirst()) where isLeftover(start, end) {
                leftovers.append(Leftover(start: start, end: end))
            }
            if leftovers.count > earlierCount { waysWithLeftovers.append(way) }
        }

        var stays = try staying(leftovers).makeIterator()
        var network = new
        var nodeOfStored = [Int32?](repeating: nil, count: stored.points.count)
        for way in waysWithLeftovers {
            try cancellation.check()
            for run in way.nodes.runs(keeping: { isLeftover($0, $1) && stays.next() == true }) {
                let nodes = run.map { old -> Int32 in
                    let node = nodeOfStored[Int(old)] ?? newNodes[stored[old].cell] ?? network.addNode(at: stored[old])
                    nodeOfStored[Int(old)] = node
                    return node
                }
                network.ways.append(MappedWay(nodes: nodes, passage: way.passage))
            }
        }
        return network
    }

    /// Whether each of them stays.
    private func staying(_ ungrouped: [Leftover]) throws -> [Bool] {
        guard !ungrouped.isEmpty else { return [] }
        let newCells = try cells(of: new.ways)
        let meetsNewWay = try stored.points.indices.map { node in
            try cancellation.check()
            return newCells.contains(meetingCell(of: Int32(node)))
        }
        let leftovers = try grouped(ungrouped, meetsNewWay: meetsNewWay)
        let isOutside = try outsidePatches(of: leftovers, meetsNewWay: meetsNewWay)

        var (border, nearOutside, outsideInExtent): (Set<GridCell>, Set<GridCell>, Set<GridCell>) = ([], [], [])
        for leftover in leftovers where isOutside[leftover.patch] {
            try cancellation.check()
            // Where a stated box is the border, there is no doubt about what lies inside it.
            guard !extent.isStated || isInExtent(leftover) else { continue }
            for node in leftover.ends where meetsNewWay[Int(node)] { border.insert(meetingCell(of: node)) }
            nearOutside.insert(nearCell(of: leftover))
            if isInExtent(leftover) { outsideInExtent.insert(nearCell(of: leftover)) }
        }
        for _ in 0..<Self.widthOfUnknownBorder { outsideInExtent = try surroundings(of: outsideInExtent) }
        nearOutside = try surroundings(of: nearOutside).union(outsideInExtent)
        let onBorderWays = try cells(of: new.ways.filter { try !cells(of: [$0]).isDisjoint(with: border) })
        var stays = isOutside
        for leftover in leftovers where !stays[leftover.patch] {
            try cancellation.check()
            stays[leftover.patch] =
                nearOutside.contains(nearCell(of: leftover))
                || leftover.ends.contains { onBorderWays.contains(meetingCell(of: $0)) }
        }
        return leftovers.map { stays[$0.patch] }
    }

    /// A patch has the number of its first piece. A piece that meets new ways at both ends is a patch by itself.
    private func grouped(_ leftovers: [Leftover], meetsNewWay: [Bool]) throws -> [Leftover] {
        var groups = Groups(count: leftovers.count)
        var leftoverAtNode = [Int32?](repeating: nil, count: stored.points.count)
        for (number, leftover) in zip(Int32(0)..., leftovers) {
            try cancellation.check()
            for node in [Int(leftover.start), Int(leftover.end)] where !meetsNewWay[node] {
                if let other = leftoverAtNode[node] { groups.join(number, other) }
                leftoverAtNode[node] = number
            }
        }
        return try zip(Int32(0)..., leftovers).map { number, leftover in
            try cancellation.check()
            return Leftover(start: leftover.start, end: leftover.end, patch: groups.group(of: number))
        }
    }

    /// By patch.
    private func outsidePatches(of leftovers: [Leftover], meetsNewWay: [Bool]) throws -> [Bool] {
        let nearJunctions = try surroundings(
            of: new.cellsWithJunctions(size: Self.nearSize, cancellation: cancellation))
        var isOutside = [Bool](repeating: false, count: leftovers.count)
        var touchesNewWays = isOutside
        var remote: [Leftover] = []
        for leftover in leftovers where !isOutside[leftover.patch] {
            try cancellation.check()
            isOutside[leftover.patch] = !isInExtent(leftover)
            let isRemote = !nearJunctions.contains(nearCell(of: leftover))
            if isRemote, isInExtent(leftover) { remote.append(leftover) }
            if !isRemote || leftover.ends.contains(where: { meetsNewWay[Int($0)] }) {
                touchesNewWays[leftover.patch] = true
            }
        }
        for leftover in try beyondDemolition(remote) { isOutside[leftover.patch] = true }
        return zip(isOutside, touchesNewWays).map { $0 || !$1 }
    }

    /// Those of the pieces that, with the ones near them, are too long to have gone from the map.
    private func beyondDemolition(_ pieces: [Leftover]) throws -> [Leftover] {
        var groups = Groups(count: pieces.count)
        var pieceInCell: [GridCell: Int32] = [:]
        for (number, piece) in zip(Int32(0)..., pieces) {
            try cancellation.check()
            for cell in nearCell(of: piece).neighbourhood {
                if let other = pieceInCell[cell] { groups.join(number, other) }
            }
            pieceInCell[nearCell(of: piece)] = number
        }
        var meters = [Double](repeating: 0, count: pieces.count)
        for (number, piece) in zip(Int32(0)..., pieces) {
            try cancellation.check()
            meters[groups.group(of: number)] += stored[piece.start].meters(to: stored[piece.end])
        }
        return zip(Int32(0)..., pieces).filter { meters[groups.group(of: $0.0)] > Self.longestDemolition }.map { $0.1 }
    }

    private func isInExtent(_ leftover: Leftover) -> Bool {
        extent.contains(stored[leftover.start]) && extent.contains(stored[leftover.end])
    }

    private func surroundings(of cells: Set<GridCell>) throws -> Set<GridCell> {
        var surroundings: Set<GridCell> = []
        for cell in cells {
            try cancellation.check()
            surroundings.formUnion(cell.neighbourhood)
        }
        return surroundings
    }

    private func nearCell(of leftover: Leftover) -> GridCell {
        GridCell(holding: stored[leftover.start], size: Self.nearSize)
    }

    private func meetingCell(of storedNode: Int32) -> GridCell {
        GridCell(holding: stored[storedNode], size: Self.meetingSize)
    }

    /// Those in which a point meets one of some new ways.
    private func cells(of ways: [MappedWay]) throws -> Set<GridCell> {
        var cells: Set<GridCell> = []
        for way in ways {
            try cancellation.check()
            cells.insert(GridCell(holding: new[way.nodes[0]], size: Self.meetingSize))
            new.forEachStep(of: way) { start, end in
                start.forEachStep(to: end, atMost: Self.meetingSize / 2) { _, point in
                    cells.insert(GridCell(holding: point, size: Self.meetingSize))
                }
            }
        }
        return cells
    }
}
