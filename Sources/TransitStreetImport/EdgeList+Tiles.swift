import TransitModel
import TransitStore
import TransitSystem

extension EdgeList {
    /// The edges as they are stored, in order of their tiles.
    func tiles(cancellation: Cancellation) throws -> [StreetTile] {
        let edgesOfTile = try Dictionary(grouping: edges) { edge in
            try cancellation.check()
            return StreetTile.Key(holding: middle(of: edge))
        }
        var lastTiles = [StreetTile.Key?](repeating: nil, count: junctionCount)
        var isShared = [Bool](repeating: false, count: junctionCount)
        for (key, edges) in edgesOfTile {
            try cancellation.check()
            for edge in edges {
                for junction in [Int(edge.start), Int(edge.end)] {
                    if let last = lastTiles[junction], last != key { isShared[junction] = true }
                    lastTiles[junction] = key
                }
            }
        }
        var numbers = [UInt16?](repeating: nil, count: junctionCount)
        return try edgesOfTile.keys.sorted().map { key in
            try cancellation.check()
            let edges = inZOrder(edgesOfTile[key, default: []], from: key.corner)
            return try tile(key, of: edges, isShared: isShared, numbers: &numbers)
        }
    }

    /// `numbers` is room for each junction's number within the tile. It is all nil before and after.
    private func tile(_ key: StreetTile.Key, of edges: [CutEdge], isShared: [Bool], numbers: inout [UInt16?]) throws
        -> StreetTile
    {
        var junctions: [Int32] = []
        defer { for junction in junctions { numbers[Int(junction)] = nil } }
        for wantsShared in [true, false] {
            for edge in edges {
                for junction in [Int(edge.start), Int(edge.end)]
                where isShared[junction] == wantsShared && numbers[junction] == nil {
                    guard junctions.count < UInt16.max else {
                        throw TransitError(
                            .limitExceeded,
                            "the extract has more than \(UInt16.max) junctions within a square kilometre")
                    }
                    numbers[junction] = UInt16(junctions.count)
                    junctions.append(Int32(junction))
                }
            }
        }
        let corner = key.corner
        return StreetTile(
            key: key, junctionCount: junctions.count, sharedJunctions: junctions.filter { isShared[Int($0)] },
            edges: edges.map { edge in
                StreetTile.Edge(
                    start: numbers[Int(edge.start)] ?? 0, end: numbers[Int(edge.end)] ?? 0,
                    centimeters: edge.centimeters, pointCount: UInt8(edge.points.count), traits: edge.traits)
            },
            points: edges.flatMap { points[$0.points] }.map {
                StreetTile.Offset(north: Int16($0.north - corner.north), east: Int16($0.east - corner.east))
            })
    }

    /// The middle of the box around an edge.
    private func middle(of edge: CutEdge) -> StreetPoint {
        StreetBox(points[edge.points]).middle
    }

    /// Sorting by the bits of both coordinates in turn keeps neighbours together.
    private func inZOrder(_ edges: [CutEdge], from corner: StreetPoint) -> [CutEdge] {
        let ranks = edges.map { edge -> Int in
            let middle = middle(of: edge)
            let (north, east) = (Int(middle.north - corner.north), Int(middle.east - corner.east))
            var rank = 0
            for bit in (0..<16).reversed() {
                rank = 2 * rank + (north >> bit) % 2
                rank = 2 * rank + (east >> bit) % 2
            }
            return rank
        }
        return edges.indices.sorted { ranks[$0] < ranks[$1] }.map { edges[$0] }
    }
}
