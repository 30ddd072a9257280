import TransitModel
import TransitQuery
import TransitStore

/// Reads what feeds say of the insides of their stations: entrances, pathways and `stop_access`.
///
/// A stop is *indoors* where riders come to it only by a *door*. That is an entrance, or the station itself where
/// `stop_access` asks for a way in and the station has no entrance.
final class StationLoader {
    private static let buses: [Mode] = [.bus, .trolleybus, .coach]

    private unowned let schedule: Schedule
    /// Those that have a position, their own or their station's.
    private var entrances: Set<StopKey> = []
    private var entrancesOfStation: [StopKey: [StopKey]] = [:]
    private var doorsInTile: [Tile: [(key: StopKey, position: Coordinate)]] = [:]
    private var stopAccess: [StopKey: StopAccess] = [:]
    private var graphs: [FeedKey: PathwayGraph] = [:]
    private var isBusStation: [StopKey: Bool] = [:]

    init(schedule: Schedule, keys: KeyRange) throws {
        self.schedule = schedule
        try readDoors(among: keys)
    }

    /// Without any, no stop is indoors.
    var hasDoors: Bool { !doorsInTile.isEmpty }

    func isEntrance(_ key: StopKey) -> Bool {
        entrances.contains(key)
    }

    /// For a platform that no pathway joins to an entrance.
    func doors(of station: StopKey) -> [StopKey] {
        entrancesOfStation[station] ?? [station]
    }

    func doors(within radius: Double, of center: Coordinate) -> [StopKey] {
        BoundingBox(around: center, radius: radius).parts.flatMap { box in
            Tile.tiles(touching: box).flatMap { doorsInTile[$0] ?? [] }
                .filter { box.contains($0.position) }.map { $0.key }
        }
    }

    /// A feed's pathways are read when a search first comes to one of its stations.
    func graph(of feed: FeedKey) throws -> PathwayGraph {
        if let known = graphs[feed] { return known }
        let graph = try PathwayGraph(schedule.tables.pathways.pathways(of: feed), entrances: entrances)
        graphs[feed] = graph
        return graph
    }

    func hasPathways(at key: StopKey, _ stop: StopOutline) throws -> Bool {
        guard stop.parentKey != nil || stop.isEntrance, stopAccess[key] != .fromStreet else { return false }
        return try graph(of: key.feed).touches(key)
    }

    /// `station` is the one that it is a platform of.
    func isIndoors(_ key: StopKey, _ stop: StopOutline, station: StopKey?) throws -> Bool {
        guard hasDoors, !stop.isEntrance, stopAccess[key] != .fromStreet else { return false }
        let hasPathways = try hasPathways(at: key, stop)
        if hasPathways, try graph(of: key.feed).isJoinedToEntrance(key) { return true }
        guard let station else {
            // A station with entrances has no door of its own: it is reached with its platforms.
            return try entrancesOfStation[key] != nil && schedule.stopOutlines.patternKeys(at: key).isEmpty
                && !schedule.tables.stops.platformKeys(of: key).isEmpty
        }
        let hasEntrances = entrancesOfStation[station] != nil
        if stopAccess[key] == .throughStation {
            return try hasEntrances || schedule.stopOutlines[station].position != nil
        }
        // The buses of a railway station stop outside it, unless the feed says otherwise.
        return try hasEntrances && (hasPathways || !onlyBusesCall(at: key) || hasOnlyBuses(station))
    }

    private func readDoors(among keys: KeyRange) throws {
        let rows = try schedule.tables.stops.accessRows(among: keys)
        func addDoor(_ key: StopKey, at position: Coordinate) {
            doorsInTile[Tile(containing: position), default: []].append((key, position))
        }
        for row in rows where row.isEntrance {
            guard let position = try row.position ?? row.parentKey.flatMap({ try schedule.stopOutlines[$0].position })
            else { continue }
            addDoor(row.key, at: position)
            entrances.insert(row.key)
            if let station = row.parentKey { entrancesOfStation[station, default: []].append(row.key) }
        }
        for row in rows where !row.isEntrance { stopAccess[row.key] = row.access }
        for station in rows.filter({ $0.access == .throughStation }).compactMap({ $0.parentKey }).uniqued()
        where entrancesOfStation[station] == nil {
            if let position = try schedule.stopOutlines[station].position { addDoor(station, at: position) }
        }
    }

    private func hasOnlyBuses(_ station: StopKey) throws -> Bool {
        let answer =
            try isBusStation[station]
            ?? schedule.tables.stops.platformKeys(of: station).allSatisfy(onlyBusesCall)
        isBusStation[station] = answer
        return answer
    }

    private func onlyBusesCall(at key: StopKey) throws -> Bool {
        try schedule.stopOutlines.patternKeys(at: key).allSatisfy {
            try Self.buses.contains(schedule.patterns[$0].route?.row.mode ?? .other)
        }
    }
}
