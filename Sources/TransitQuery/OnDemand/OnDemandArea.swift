import TransitModel
import TransitStore

/// Where one feed has service on demand: its zones and groups of stops, and the calls that trips make in them.
struct OnDemandArea {
    /// Keeps each feed's until the data changes. Nil stands for a feed with no windows.
    private final class Catalog {
        var areas: [FeedKey: OnDemandArea?] = [:]
    }

    let feed: StoredFeed
    private let table: OnDemandTables
    private let callsByZone: [String?: [BookableCall]]
    private let callsByGroup: [String?: [BookableCall]]
    private let ringsByZone: [String: [[Coordinate]]]
    private let groupsByStopID: [String: [String]]

    /// Nil for a feed that has no windows.
    static func of(_ feed: StoredFeed, in schedule: Schedule) throws -> OnDemandArea? {
        let (catalog, table) = (schedule.catalog(Catalog.init), schedule.tables.onDemand)
        if let known = catalog.areas[feed.key] { return known }
        let area = try table.mayHaveWindows(in: feed.key) ? OnDemandArea(feed, table: table) : nil
        catalog.areas.updateValue(area, forKey: feed.key)
        return area
    }

    private init(_ feed: StoredFeed, table: OnDemandTables) throws {
        self.feed = feed
        self.table = table
        let calls = try table.calls(at: nil, in: feed.key).filter { $0.window != nil }
        callsByZone = Dictionary(grouping: calls.filter { $0.zoneID != nil }, by: \.zoneID)
        callsByGroup = Dictionary(grouping: calls.filter { $0.groupID != nil }, by: \.groupID)
        ringsByZone = try callsByZone.isEmpty ? [:] : table.zones(of: feed.key)
        groupsByStopID = try callsByGroup.isEmpty ? [:] : table.groupIDs(in: feed.key)
    }

    /// Those in the zones around a stop, and if it is this feed's, at the stop itself and in its groups.
    func calls(at stop: StoredStop) throws -> [BookableCall] {
        try callsNaming(stop) + (stop.row.coordinate.map(calls(around:)) ?? [])
    }

    /// Those at a stop itself and in its groups.
    func callsNaming(_ stop: StoredStop) throws -> [BookableCall] {
        guard stop.key.feed == feed.key else { return [] }
        return try table.calls(at: stop.key, in: feed.key)
            + groupsByStopID[stop.row.id, default: []].flatMap { callsByGroup[$0, default: []] }
    }

    /// A point is within a zone when a line due east from it crosses the zone's rings an odd number of times.
    func calls(around point: Coordinate) -> [BookableCall] {
        func isCrossed(_ start: Coordinate, _ end: Coordinate) -> Bool {
            guard (start.latitude > point.latitude) != (end.latitude > point.latitude) else { return false }
            let share = (point.latitude - start.latitude) / (end.latitude - start.latitude)
            return point.longitude < start.longitude + share * (end.longitude - start.longitude)
        }
        let zones = ringsByZone.filter { _, rings in
            let crossings = rings.map { ring in zip(ring, ring.dropFirst()).count { isCrossed($0.0, $0.1) } }
            return !crossings.reduce(0, +).isMultiple(of: 2)
        }
        return zones.keys.sorted().flatMap { callsByZone[$0, default: []] }
    }
}
