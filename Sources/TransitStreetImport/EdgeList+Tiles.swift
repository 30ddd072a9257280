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
        var firstTiles = [StreetTile.Key?](repeating: nil, count: junctionCount)
        var isShared = [Bool](repeating: false, count: junctionCount)
        for (key, edges) in edgesOfTile {
            try cancellation.check()
            for junction in edges.lazy.flatMap({ [Int($0.start), Int($0.end)] }) {
                if let first = firstTiles[junction], first != key { isShared[junction] = true }
                firstTiles[junction] = firstTiles[junction] ?? key
            }
        }
        return try edgesOfTile.sorted { $0.key < $1.key }.map { key, edges in
            try cancellation.check()
            return try tile(key, of: inZOrder(edges, from: key.corner), isShared: isShared)
        }
    }

    private func tile(_ key: StreetTile.Key, of edges: [Edge], isShared: [Bool]) throws -> StreetTile {
        let junctions = edges.flatMap { [$0.start, $0.end] }.uniqued()
        guard junctions.count <= UInt16.max else {
            throw TransitError(
                .limitExceeded, "the extract has more than \(UInt16.max) junctions within a square kilometre")
        }
        let shared = junctions.filter { isShared[Int($0)] }
        let numbers = Dictionary(
            uniqueKeysWithValues: zip(shared + junctions.filter { !isShared[Int($0)] }, 0...UInt16.max))
        let corner = key.corner
        return StreetTile(
            key: key, junctionCount: junctions.count, sharedJunctions: shared,
            edges: edges.map { edge in
                StreetTile.Edge(
                    start: numbers[edge.start, default: 0], end: numbers[edge.end, default: 0],
                    centimeters: edge.centimeters, pointCount: UInt8(edge.points.count), traits: edge.traits)
            },
            points: edges.flatMap { points[$0.points] }.map {
                StreetTile.Offset(north: Int16($0.north - corner.north), east: Int16($0.east - corner.east))
            })
    }

    /// The middle of the box around an edge.
    private func middle(of edge: Edge) -> StreetPoint {
        let box = StreetBox(points[edge.points])
        return StreetPoint(north: (box.low.north + box.high.north) / 2, east: (box.low.east + box.high.east) / 2)
    }

    /// Sorting by the bits of both coordinates in turn keeps neighbours together.
    private func inZOrder(_ edges: [Edge], from corner: StreetPoint) -> [Edge] {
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
