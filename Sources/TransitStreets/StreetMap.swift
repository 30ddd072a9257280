import TransitModel
import TransitStore

/// Answers questions about walking along streets. It reads a tile when a walk first comes near it.
package final class StreetMap {
    /// What earlier calls of `lines` have given in full.
    package struct KnownLines {
        var isWholeEdge: [Bool] = []
        var joins: Set<StreetJoin> = []

        package init() {}
    }

    /// Most positions are this near a street, and looking no further is quicker.
    private static let firstGuess: Double = 25
    /// A stop is on a bridge if it is this near one, and has no street on the ground within `clearanceOfBridge`.
    private static let widthOfBridge: Double = 15
    private static let clearanceOfBridge: Double = 100

    private let read: (StreetTile.Key) throws -> StreetTile?
    /// Nil for a tile that has no streets.
    private var tiles: [StreetTile.Key: IndexedTile?] = [:]
    private let graph: StreetGraph = StreetGraph()
    // It is read for every walk, and never calls back into this, so access is not checked.
    @exclusivity(unchecked) private var search: StreetSearch

    package init(reading read: @escaping (StreetTile.Key) throws -> StreetTile?) {
        search = StreetSearch(in: graph)
        self.read = read
    }

    /// Where a position meets the streets, which is neither in a tunnel beneath it nor on a bridge above it. Nil where no
    /// street is in reach.
    package func join(_ position: Coordinate, as subject: StreetJoin.Subject, stepFree: Bool) throws -> StreetJoin? {
        let reach = subject == .stop ? StreetJoin.reachOfStop : StreetJoin.reachOfPoint
        let ground = try nearest(to: position, within: reach, stepFree: stepFree) { $0.kind == .ground }
        let gap = ground.map { Double($0.gap) / 100 } ?? .infinity
        if subject == .stop, gap > Self.clearanceOfBridge {
            let bridge = try nearest(to: position, within: Self.widthOfBridge, stepFree: stepFree) {
                $0.kind == .raised
            }
            if let bridge { return bridge }
        }
        guard let ground, graph.edges[ground.edge].traits.isPrivate(stepFree: stepFree) else { return ground }
        // From the pavement, a drive behind the fence is often nearer than the middle of the street.
        let leeway: Double = subject == .stop ? 50 : 15
        return try nearest(to: position, within: min(reach, gap + leeway), stepFree: stepFree) {
            $0.kind == .ground && !$0.isPrivate(stepFree: stepFree)
        } ?? ground
    }

    /// The length of the shortest walk, with the straight lines to and from the streets. Nil where that is too far.
    ///
    /// Calls in a row for the same walker share one search.
    package func meters(for walker: StreetWalker, to target: StreetJoin) throws -> Double? {
        if search.walkers.count != 1 || search.walkers[0] != walker { try explore(from: [walker]) }
        let left = search.centimetersLeft(at: target)
        return left < 0 ? nil : Double(walker.centimeters - left) / 100
    }

    /// That walk in full. Finding its positions takes longest, so they come only `withPath`.
    package func route(for walker: StreetWalker, to target: StreetJoin, withPath: Bool) throws -> StreetRoute? {
        guard let meters = try meters(for: walker, to: target) else { return nil }
        let pieces = search.pieces(to: target)
        var route = StreetRoute(
            meters: meters,
            isStepFree: pieces.allSatisfy { $0.from == $0.to || graph.edges[$0.edge].traits.contains(.stepFree) })
        if withPath {
            let onStreets = pieces.flatMap { graph.line(along: $0.edge, from: $0.from, to: $0.to) }
            route.path = ([walker.join.position] + onStreets + [target.position]).withoutRepeats
        }
        return route
    }

    /// The pieces of street that one of the walkers can reach.
    package func lines(reachedBy walkers: [StreetWalker], besides known: inout KnownLines) throws -> [[Coordinate]] {
        try explore(from: walkers)
        return search.reachedLines(besides: &known)
    }

    /// Describes the streets, and counts the stops that join them.
    package func summary(_ record: StreetsTable.Record, stops: [Coordinate], checkCancellation: () throws -> Void)
        throws -> Streets
    {
        let joined = try stops.count { stop in
            try checkCancellation()
            return try join(stop, as: .stop, stepFree: false) != nil
        }
        return Streets(
            source: record.source, importedAt: Timestamp(unixTime: record.importedAt, utcOffset: 0),
            meters: record.meters, bounds: record.bounds, stopsOnStreets: joined, stopCount: stops.count)
    }

    private func nearest(to position: Coordinate, within meters: Double, stepFree: Bool, fits: (StreetTraits) -> Bool)
        throws -> StreetJoin?
    {
        var radius = min(meters, Self.firstGuess)
        while true {
            var nearest: StreetJoin?
            try StreetTile.Key.forEach(within: radius, of: position) { key in
                let join = try tile(key)?.join(position, within: radius, stepFree: stepFree, fits: fits)
                if let join, join.gap < nearest?.gap ?? .max { nearest = join }
            }
            if nearest != nil || radius == meters { return nearest }
            radius = min(meters, 4 * radius)
        }
    }

    private func explore(from walkers: [StreetWalker]) throws {
        for walker in walkers {
            try StreetTile.Key.forEach(within: Double(walker.centimeters) / 100, of: walker.join.position) {
                _ = try tile($0)
            }
        }
        search.run(from: walkers)
    }

    private func tile(_ key: StreetTile.Key) throws -> IndexedTile? {
        if let known = tiles[key] { return known }
        let tile = try read(key).map { graph.add($0) }
        tiles.updateValue(tile, forKey: key)
        return tile
    }
}
