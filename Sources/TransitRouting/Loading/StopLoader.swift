import TransitModel
import TransitQuery
import TransitStore

/// Reads stops, and numbers them in the order that they are met. Its clusters hold no stop that is indoors.
final class StopLoader {
    typealias ClusteredPlatforms = (clusters: ArenaArray<StopCluster>, withoutPosition: [StopIndex])

    /// Asking the R*Tree about one tile takes about as long as reading the positions of this many stops.
    private static let stopsForOneTile: Int = 200

    let stations: StationLoader
    /// It holds the clusters.
    let arena: Arena = Arena()
    /// How many stops the feeds have.
    let totalCount: Int

    private unowned let schedule: Schedule
    private let keys: KeyRange
    private let feeds: [(key: FeedKey, stopCount: Int)]
    private var knownPlatforms: [StopKey: [StopIndex]] = [:]
    private var clusteredPlatforms: [StopKey: ClusteredPlatforms] = [:]
    private var clustersInTile: [Tile: ArenaArray<StopCluster>] = [:]
    private var clusterCount: Int = 0
    /// Nil until so many tiles have been asked about that all are worth reading.
    private var keysInTile: [Tile: [StopKey]]?
    // A search reads these at every step, so access is not checked. No change to one calls out.
    @exclusivity(unchecked) private var stops: [RoutingStop] = []
    @exclusivity(unchecked) private var indexes: KeyMap<StopsTable, RoutingStop> = KeyMap()

    init(scope: FeedScope, schedule: Schedule) throws {
        self.schedule = schedule
        keys = scope.keys
        feeds = try scope.feeds.map { ($0.key, try schedule.tables.stops.keyCount(in: $0.key)) }
        totalCount = feeds.reduce(0) { $0 + $1.stopCount }
        stations = try StationLoader(schedule: schedule, keys: keys)
    }

    /// How many have been read.
    var count: Int { stops.count }

    subscript(stop: StopIndex) -> RoutingStop { stops[stop] }

    func position(of location: Location) -> Coordinate? {
        switch location {
        case .stop(let stop): self[stop].position
        case .point(let point): point
        }
    }

    @inline(__always)
    func index(of key: StopKey) throws -> StopIndex {
        try indexes[key] ?? add(key)
    }

    /// As `RoutingStop` has it, with no need to load the stop.
    func isListed(_ key: StopKey) throws -> Bool {
        try schedule.stopOutlines.isListed(key)
    }

    func parentKey(of stop: StopIndex) throws -> StopKey? {
        try schedule.stopOutlines[self[stop].key].parentKey
    }

    /// Empty for a stop that is no station.
    func platforms(of key: StopKey) throws -> [StopIndex] {
        guard try self[index(of: key)].hasChildren else { return [] }
        if let known = knownPlatforms[key] { return known }
        let platforms = try schedule.tables.stops.platformKeys(of: key).filter { $0 != key }.map(index(of:))
        knownPlatforms[key] = platforms
        return platforms
    }

    /// By tile. They hold every stop within the radius, and others.
    func clusters(within radius: Double, of center: Coordinate) throws -> [ArenaArray<StopCluster>] {
        var found: [ArenaArray<StopCluster>] = []
        for box in BoundingBox(around: center, radius: radius).parts {
            try Tile.forEach(touching: box) { tile in
                let clusters = try clusters(in: tile)
                if !clusters.isEmpty { found.append(clusters) }
            }
        }
        return found
    }

    func clusteredPlatforms(of station: StopKey) throws -> ClusteredPlatforms {
        if let known = clusteredPlatforms[station] { return known }
        let all = try platforms(of: station).filter { !self[$0].isIndoors }
        let clustered: ClusteredPlatforms = (clusters(of: all), all.filter { self[$0].position == nil })
        clusteredPlatforms[station] = clustered
        return clustered
    }

    private func add(_ key: StopKey) throws -> StopIndex {
        let stop = try RoutingStop(key, in: schedule.stopOutlines, stations: stations)
        let index = stops.add(stop)
        indexes.set(index, for: key)
        return index
    }

    /// Of those that have a position.
    private func clusters(of stops: [StopIndex]) -> ArenaArray<StopCluster> {
        let placed = stops.compactMap { stop in self[stop].position.map { (stop: stop, position: $0) } }
        return StopCluster.clusters(of: placed, count: &clusterCount, in: arena)
    }

    private func clusters(in tile: Tile) throws -> ArenaArray<StopCluster> {
        if let known = clustersInTile[tile] { return known }
        if keysInTile == nil, clustersInTile.count > max(8, totalCount / Self.stopsForOneTile) { try readAllTiles() }
        guard keysInTile == nil || keysInTile?[tile] != nil else { return ArenaArray() }
        let listed = try
            (keysInTile?[tile] ?? schedule.tables.stopBoxes.keys(around: tile.surroundings, among: keys).sorted())
            .map(index(of:))
        // The R*Tree has no entrances, so those at which trips call are found by their parents.
        let entrances = try listed.filter { self[$0].hasChildren }.flatMap { try platforms(of: self[$0].key) }
            .filter { try !schedule.stopOutlines[self[$0].key].isStopOrStation }
        let inTile = (entrances.isEmpty ? listed : listed + entrances.uniqued()).filter {
            !self[$0].isIndoors && self[$0].position.map(Tile.init(containing:)) == tile
        }
        let found = clusters(of: inTile)
        clustersInTile[tile] = found
        return found
    }

    private func readAllTiles() throws {
        var all: [Tile: [StopKey]] = [:]
        for (feed, stopCount) in feeds {
            for key in (0..<stopCount).lazy.map({ StopKey(feed: feed, index: $0) }) {
                let stop = try schedule.stopOutlines[key]
                guard let position = stop.position, try stop.isStopOrStation || (stop.parentKey == nil && isListed(key))
                else { continue }
                all[Tile(containing: position), default: []].append(key)
            }
        }
        keysInTile = all
    }
}
