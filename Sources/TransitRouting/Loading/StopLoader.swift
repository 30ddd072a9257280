import TransitModel
import TransitQuery
import TransitStore

/// Reads stops, and numbers them in the order that they are met. Its tiles and clusters hold no stop that is indoors.
final class StopLoader {
    struct Loaded: Sendable {
        fileprivate var stops: [RoutingStop] = []
        fileprivate var indexes: [StopKey: StopIndex] = [:]
        fileprivate var platforms: [StopKey: [StopIndex]] = [:]
        fileprivate var tiles: [Tile: [PlacedStop]] = [:]
        fileprivate var clusterCount: Int = 0
        fileprivate var clustersInTile: [Tile: [StopCluster]] = [:]
        /// Stops that touch the same tiles share one array.
        fileprivate var clustersInTiles: [[Tile]: [StopCluster]] = [:]
        fileprivate var clusteredPlatforms: [StopKey: ClusteredPlatforms] = [:]
    }

    typealias ClusteredPlatforms = (clusters: [StopCluster], withoutPosition: [StopIndex])

    fileprivate typealias PlacedStop = (stop: StopIndex, position: Coordinate)

    let stations: StationLoader
    private let schedule: Schedule
    private let keys: KeyRange
    // A search reads this at every step, so access is not checked. No change to it may call out to another loader.
    @exclusivity(unchecked) private(set) var loaded: Loaded

    init(_ loaded: Loaded, stations: StationLoader, schedule: Schedule, keys: KeyRange) {
        self.loaded = loaded
        self.stations = stations
        self.schedule = schedule
        self.keys = keys
    }

    /// How many have been loaded.
    var count: Int { loaded.stops.count }

    subscript(stop: StopIndex) -> RoutingStop { loaded.stops[stop] }

    func position(of location: Location) -> Coordinate? {
        switch location {
        case .stop(let stop): self[stop].position
        case .point(let point): point
        }
    }

    func index(of key: StopKey) throws -> StopIndex {
        if let known = loaded.indexes[key] { return known }
        let index = loaded.stops.add(try RoutingStop(key, in: schedule.stopOutlines, stations: stations))
        loaded.indexes[key] = index
        return index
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
        if let known = loaded.platforms[key] { return known }
        guard try self[index(of: key)].hasChildren else { return [] }
        let platforms = try schedule.tables.stops.platformKeys(of: key).filter { $0 != key }.map(index(of:))
        loaded.platforms[key] = platforms
        return platforms
    }

    /// It reads a tile at a time, since asking the R*Tree about each of thousands of stops would be most of a search.
    func forEachStop(within radius: Double, of center: Coordinate, _ body: (StopIndex, _ meters: Double) -> Void) throws
    {
        for box in BoundingBox(around: center, radius: radius).parts {
            for tile in Tile.tiles(touching: box) {
                let stops = try stops(in: tile)
                let first = stops.partitionPoint { $0.position.latitude >= box.south }
                let end = stops.partitionPoint { $0.position.latitude > box.north }
                for (stop, position) in stops[first..<end] where (box.west...box.east).contains(position.longitude) {
                    let meters = center.distance(to: position)
                    if meters <= radius { body(stop, meters) }
                }
            }
        }
    }

    /// How many stops share a stop's tile or its station, whichever is more.
    func crowd(around stop: StopIndex) throws -> Int {
        try max(
            self[stop].position.map { try stops(in: Tile(containing: $0)).count } ?? 0,
            self[stop].stationKey.map { try platforms(of: $0).count } ?? 0)
    }

    /// They hold every stop within the radius, and others.
    func clusters(within radius: Double, of center: Coordinate) throws -> [StopCluster] {
        let tiles = BoundingBox(around: center, radius: radius).parts.flatMap(Tile.tiles(touching:))
        if let known = loaded.clustersInTiles[tiles] { return known }
        let all = try tiles.flatMap { tile in
            let found = try loaded.clustersInTile[tile] ?? clusters(of: stops(in: tile).map { $0.stop })
            loaded.clustersInTile[tile] = found
            return found
        }
        loaded.clustersInTiles[tiles] = all
        return all
    }

    func clusteredPlatforms(of station: StopKey) throws -> ClusteredPlatforms {
        if let known = loaded.clusteredPlatforms[station] { return known }
        let all = try platforms(of: station).filter { !self[$0].isIndoors }
        let clustered: ClusteredPlatforms = (clusters(of: all), all.filter { self[$0].position == nil })
        loaded.clusteredPlatforms[station] = clustered
        return clustered
    }

    /// Of those that have a position.
    private func clusters(of stops: [StopIndex]) -> [StopCluster] {
        let members = stops.compactMap { stop in self[stop].position.map { StopCluster.Member(stop, at: $0) } }
        return StopCluster.clusters(of: members, count: &loaded.clusterCount)
    }

    /// From south to north.
    private func stops(in tile: Tile) throws -> [PlacedStop] {
        if let known = loaded.tiles[tile] { return known }
        let listed = try schedule.tables.stopBoxes.keys(around: tile.surroundings, among: keys).map(index(of:))
        // The R*Tree has no entrances, so those at which trips call are found by their parents.
        let entrances = try listed.filter { self[$0].hasChildren }.flatMap { try platforms(of: self[$0].key) }
            .filter { try !schedule.stopOutlines[self[$0].key].isStopOrStation }
        var stops: [PlacedStop] = (listed + entrances.uniqued()).compactMap { stop in
            guard !self[stop].isIndoors, let position = self[stop].position, Tile(containing: position) == tile else {
                return nil
            }
            return (stop, position)
        }
        stops.sort { $0.position.latitude < $1.position.latitude }
        loaded.tiles[tile] = stops
        return stops
    }
}
