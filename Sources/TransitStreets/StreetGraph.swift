import TransitModel
import TransitStore

/// The tiles that have been read so far, joined into one graph. Junctions and edges are numbered as they are met.
final class StreetGraph {
    struct Edge {
        let start: Int
        let end: Int
        let centimeters: Int
        let traits: StreetTraits
    }

    /// An edge in one direction.
    struct Arc {
        var target: Int32 = 0
        /// Edge `n` is `2n` from its start, and `2n + 1` from its end.
        var number: Int32 = 0
        var centimeters: UInt16 = 0
        var traits: StreetTraits = []
    }

    // These are read at every junction, and nothing that changes them calls out, so access is not checked.
    @exclusivity(unchecked) private(set) var edges: [Edge] = []
    /// Those from one junction lie together, since a search reads them together.
    @exclusivity(unchecked) private(set) var arcs: [Arc] = []
    /// By junction.
    @exclusivity(unchecked) private(set) var arcRanges: [Range<Int>] = []
    /// In the order of their edges.
    private var tiles: [IndexedTile] = []
    private var sharedJunctions: [Int32: Int] = [:]

    func add(_ tile: StreetTile) -> IndexedTile {
        let indexed = IndexedTile(tile, firstEdge: edges.count)
        tiles.append(indexed)
        var arcCounts = [Int](repeating: 0, count: tile.junctionCount)
        for edge in tile.edges {
            arcCounts[Int(edge.start)] += 1
            arcCounts[Int(edge.end)] += 1
        }
        let junctions = arcCounts.enumerated().map { number, count in
            junction(
                shared: number < tile.sharedJunctions.count ? tile.sharedJunctions[number] : nil, withRoomFor: count)
        }
        for edge in tile.edges {
            let (start, end) = (junctions[Int(edge.start)], junctions[Int(edge.end)])
            addArc(2 * edges.count, along: edge, from: start, to: end)
            addArc(2 * edges.count + 1, along: edge, from: end, to: start)
            edges.append(Edge(start: start, end: end, centimeters: Int(edge.centimeters), traits: edge.traits))
        }
        return indexed
    }

    /// The part of an edge between two places, which are centimetres from its start. Either may be the earlier.
    func line(along edge: Int, from first: Int, to last: Int) -> [Coordinate] {
        let points = tiles[tiles.partitionPoint { $0.firstEdge > edge } - 1].points(of: edge)
        let length = Double(edges[edge].centimeters)
        let line = points.part(Double(min(first, last)) / length...Double(max(first, last)) / length)
        return first <= last ? line : line.reversed()
    }

    /// The arcs that it has from other tiles move behind the room for the new ones.
    private func junction(shared number: Int32?, withRoomFor count: Int) -> Int {
        let junction = number.flatMap { sharedJunctions[$0] } ?? arcRanges.count
        if junction == arcRanges.count { arcRanges.append(0..<0) }
        if let number { sharedJunctions[number] = junction }
        for _ in 0..<count { arcs.append(Arc()) }
        let first = arcs.count
        for place in arcRanges[junction] { arcs.append(arcs[place]) }
        arcRanges[junction] = first..<arcs.count
        return junction
    }

    private func addArc(_ number: Int, along edge: StreetTile.Edge, from start: Int, to end: Int) {
        let place = arcRanges[start].lowerBound - 1
        arcs[place] = Arc(target: Int32(end), number: Int32(number), centimeters: edge.centimeters, traits: edge.traits)
        arcRanges[start] = place..<arcRanges[start].upperBound
    }
}

extension [Coordinate] {
    /// The part of a line between two fractions of its length.
    fileprivate func part(_ fractions: ClosedRange<Double>) -> [Coordinate] {
        guard fractions != 0...1 else { return self }
        var distances = [0.0]
        for (start, end) in zip(self, dropFirst()) {
            distances.append(distances[distances.count - 1] + start.distance(to: end))
        }
        let (first, last) = (fractions.lowerBound * distances[count - 1], fractions.upperBound * distances[count - 1])
        func position(at distance: Double) -> Coordinate {
            let next = Swift.min(count - 1, distances.partitionPoint { $0 > distance })
            let length = distances[next] - distances[next - 1]
            let fraction = length > 0 ? (distance - distances[next - 1]) / length : 0
            let (start, end) = (self[next - 1], self[next])
            return StreetPoint(
                Coordinate(
                    latitude: start.latitude + fraction * (end.latitude - start.latitude),
                    longitude: start.longitude + fraction * (end.longitude - start.longitude))
            ).coordinate
        }
        let between = indices.filter { distances[$0] > first && distances[$0] < last }.map { self[$0] }
        return [position(at: first)] + between + [position(at: last)]
    }
}
