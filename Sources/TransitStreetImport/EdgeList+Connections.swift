import TransitStore
import TransitSystem

// Whoever joined a street that leads nowhere would be stuck. So what lies behind a gate gets a way out, and an island,
// a few ways that connect to nothing, is passed over. Islands are stored all the same: the next extract may connect them.
extension EdgeList {
    /// The groups of junctions that some of the edges connect.
    private struct Parts {
        /// By junction, the lowest junction of its part.
        let part: [Int32]
        /// By that junction.
        let centimeters: [Int]

        subscript(junction: Int32) -> Int { Int(part[Int(junction)]) }
    }

    /// A part of the network with this many centimetres of ways is no island.
    private static let smallestMainland: Int = 200_000
    /// One with this many is a town of its own, and no estate.
    private static let smallestTown: Int = 20_000_000
    /// An island is small beside a part in its own cell of this size or the next, which is 2 to 4 km around.
    private static let sizeOfSurroundings: Int = 20_000

    mutating func judgeConnections(cancellation: Cancellation) throws {
        try openOnlyWaysIn(cancellation: cancellation)
        for stepFree in [false, true] {
            let wholes = try parts(cancellation) { $0.traits.isUsable(stepFree: stepFree) }
            try markEnclosed(within: wholes, stepFree: stepFree, cancellation: cancellation)
            try markIslands(among: wholes, stepFree: stepFree, cancellation: cancellation)
        }
    }

    /// Shut gates and ways become private where a whole estate has no others, and the rest are dropped.
    private mutating func openOnlyWaysIn(cancellation: Cancellation) throws {
        guard edges.contains(where: { $0.isShut }) else { return }
        let open = try parts(cancellation) { !$0.isShut }
        let shut = try parts(cancellation) { $0.isShut }
        let all = try parts(cancellation) { _ in true }
        let largest = largest(of: open, within: all)
        var waysIn: Set<Int> = []
        for junction in edges.lazy.filter({ $0.isShut }).flatMap({ [$0.start, $0.end] }) {
            let length = open.centimeters[open[junction]]
            let limit = min(Self.smallestTown, open.centimeters[largest[all[junction]]] / 2)
            if length >= Self.smallestMainland, length < limit { waysIn.insert(shut[junction]) }
        }
        edges.removeAll { $0.isShut && !waysIn.contains(shut[$0.start]) }
        for index in edges.indices where edges[index].isShut {
            edges[index].isShut = false
            edges[index].traits.insert(.privateWay)
        }
    }

    /// The streets of an estate seldom say that they are private. Only its gates do.
    private mutating func markEnclosed(within wholes: Parts, stepFree: Bool, cancellation: Cancellation) throws {
        let open = try parts(cancellation) {
            $0.traits.isUsable(stepFree: stepFree) && !$0.traits.contains(.privateWay)
        }
        let largest = largest(of: open, within: wholes)
        for index in edges.indices {
            try cancellation.check()
            let start = edges[index].start
            if open[start] != largest[wholes[start]], open.centimeters[open[start]] < Self.smallestTown {
                edges[index].traits.insert(.enclosed(stepFree: stepFree))
            }
        }
    }

    /// Each part is compared with those near it, so that a hamlet's streets count whichever city is stored too.
    private mutating func markIslands(among wholes: Parts, stepFree: Bool, cancellation: Cancellation) throws {
        var longestInCell: [GridCell: Int] = [:]
        var cellsOfSmallPart: [Int: Set<GridCell>] = [:]
        for edge in edges where edge.traits.isUsable(stepFree: stepFree) {
            try cancellation.check()
            let cell = GridCell(holding: points[edge.points.lowerBound], size: Self.sizeOfSurroundings)
            let length = wholes.centimeters[wholes[edge.start]]
            longestInCell[cell] = max(length, longestInCell[cell] ?? 0)
            if length < Self.smallestMainland { cellsOfSmallPart[wholes[edge.start], default: []].insert(cell) }
        }
        let islands = try cellsOfSmallPart.filter { part, cells in
            try cancellation.check()
            return cells.flatMap(\.neighbourhood).contains { (longestInCell[$0] ?? 0) / 4 > wholes.centimeters[part] }
        }
        for index in edges.indices {
            try cancellation.check()
            guard islands[wholes[edges[index].start]] != nil else { continue }
            // What is an island on foot is one in a wheelchair too.
            edges[index].traits.formUnion([.island(stepFree: stepFree), .island(stepFree: true)])
        }
    }

    private func parts(_ cancellation: Cancellation, using isUsable: (CutEdge) -> Bool) throws -> Parts {
        var groups = Groups(count: junctionCount)
        for edge in edges where isUsable(edge) {
            try cancellation.check()
            groups.join(edge.start, edge.end)
        }
        let part = try (0..<Int32(junctionCount)).map { junction in
            try cancellation.check()
            return Int32(groups.group(of: junction))
        }
        var centimeters = [Int](repeating: 0, count: junctionCount)
        for edge in edges where isUsable(edge) {
            try cancellation.check()
            centimeters[Int(part[Int(edge.start)])] += Int(edge.centimeters)
        }
        return Parts(part: part, centimeters: centimeters)
    }

    /// For each of the `wholes`, the longest of the `parts` that it is made of.
    private func largest(of parts: Parts, within wholes: Parts) -> [Int] {
        var largest = Array(0..<junctionCount)
        for part in 0..<junctionCount {
            let whole = wholes[Int32(part)]
            if parts.centimeters[part] > parts.centimeters[largest[whole]] { largest[whole] = part }
        }
        return largest
    }
}
