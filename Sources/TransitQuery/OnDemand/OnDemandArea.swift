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
    /// In order, as `zones` numbers them.
    private let zoneIDs: [String]
    private let zones: AreaIndex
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
        let ringsByZone = try callsByZone.isEmpty ? [:] : table.zones(of: feed.key)
        let zoneIDs = ringsByZone.keys.sorted()
        self.zoneIDs = zoneIDs
        zones = AreaIndex(zoneIDs.map { NamedArea(name: $0, polygons: [ringsByZone[$0, default: []]]) })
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

    func calls(around point: Coordinate) -> [BookableCall] {
        zones.areas(at: point).flatMap { callsByZone[zoneIDs[$0], default: []] }
    }
}
