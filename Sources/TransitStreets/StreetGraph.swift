import TransitModel
import TransitStore

/// The tiles that have been read so far, joined into one graph. Junctions and edges are numbered as they are met.
struct StreetGraph {
    /// An edge in one direction. Edge `n` is arc `2n` from its start, and arc `2n + 1` from its end.
    struct Arc {
        let target: Int32
        /// The next arc from the same junction.
        let next: Int32
        let centimeters: UInt16
        let traits: StreetTraits
    }

    /// Ends a junction's list of arcs.
    static var noArc: Int32 { -1 }

    private(set) var arcs: [Arc] = []
    /// By junction.
    private(set) var firstArcs: [Int32] = []
    /// In the order of their edges.
    private var tiles: [IndexedTile] = []
    private var sharedJunctions: [Int32: Int32] = [:]

    var edgeCount: Int { arcs.count / 2 }

    func start(of edge: Int) -> Int { Int(arcs[2 * edge + 1].target) }
    func end(of edge: Int) -> Int { Int(arcs[2 * edge].target) }
    func centimeters(of edge: Int) -> Int { Int(arcs[2 * edge].centimeters) }
    func traits(of edge: Int) -> StreetTraits { arcs[2 * edge].traits }

    mutating func add(_ tile: StreetTile) -> IndexedTile {
        let indexed = IndexedTile(tile, firstEdge: edgeCount)
        tiles.append(indexed)
        let junctions = (0..<tile.junctionCount).map { number in
            number < tile.sharedJunctions.count ? junction(shared: tile.sharedJunctions[number]) : addJunction()
        }
        for edge in tile.edges {
            let (start, end) = (junctions[Int(edge.start)], junctions[Int(edge.end)])
            addArc(along: edge, from: start, to: end)
            addArc(along: edge, from: end, to: start)
        }
        return indexed
    }

    /// The part of an edge between two places, which are centimetres from its start. Either may be the earlier.
    func line(along edge: Int, from first: Int, to last: Int) -> [Coordinate] {
        let points = tiles[tiles.partitionPoint { $0.firstEdge > edge } - 1].points(of: edge)
        let length = Double(centimeters(of: edge))
        let line = points.part(Double(min(first, last)) / length...Double(max(first, last)) / length)
        return first <= last ? line : line.reversed()
    }

    private mutating func junction(shared number: Int32) -> Int32 {
        if let known = sharedJunctions[number] { return known }
        let junction = addJunction()
        sharedJunctions[number] = junction
        return junction
    }

    private mutating func addJunction() -> Int32 {
        firstArcs.append(Self.noArc)
        return Int32(firstArcs.count - 1)
    }

    private mutating func addArc(along edge: StreetTile.Edge, from start: Int32, to end: Int32) {
        arcs.append(
            Arc(target: end, next: firstArcs[Int(start)], centimeters: edge.centimeters, traits: edge.traits))
        firstArcs[Int(start)] = Int32(arcs.count - 1)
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
