import TransitModel
import TransitStore

/// Values by the key of a row, each loaded once.
@usableFromInline
package final class KeyCache<Table, Value> {
    /// All caches have one type of key, since the runtime takes 50 µs to set up a dictionary for each further one.
    @usableFromInline var values: [Key<Never>: Value] = [:]

    package init() {}

    @inlinable
    package func value(for key: Key<Table>, load: () throws -> Value) rethrows -> Value {
        let untyped: Key<Never> = key.inSameFeed(index: key.index)
        if let known = values[untyped] { return known }
        let loaded = try load()
        values[untyped] = loaded
        return loaded
    }
}

/// The rows of one table by their keys. Each is read when it is first needed.
@usableFromInline
package struct RowCatalog<Table, Row> {
    private let tables: Tables
    @usableFromInline let cache: KeyCache<Table, Row> = KeyCache()
    @usableFromInline let read: (Key<Table>) throws -> Row

    @inline(__always)
    init(in tables: Tables, read: @escaping (Key<Table>) throws -> Row) {
        self.tables = tables
        self.read = read
    }

    @inlinable
    package subscript(key: Key<Table>) -> Row {
        get throws { try cache.value(for: key) { try read(key) } }
    }
}

package typealias StopCatalog = RowCatalog<StopsTable, StoredStop>
package typealias RouteCatalog = RowCatalog<RoutesTable, StoredRoute>
package typealias PatternCatalog = RowCatalog<PatternsTable, Pattern>
package typealias CalendarCatalog = RowCatalog<ServicesTable, ServiceCalendar>
package typealias ZoneCatalog = RowCatalog<ZonesTable, TimeZoneRules>

extension StopCatalog {
    /// The stop with that `stop_id` in each feed that has one.
    package func withID(_ id: String, among keys: KeyRange) throws -> [StoredStop] {
        try tables.stops.keys(withID: id, among: keys).map { try self[$0] }
    }

    package func withCode(_ code: String, among keys: KeyRange) throws -> [StoredStop] {
        try tables.stops.keys(withCode: code, among: keys).map { try self[$0] }
    }

    /// A platform's station. Any other stop is its own.
    package func station(of stop: StoredStop) throws -> StoredStop {
        try stop.parentKey.map { try self[$0] } ?? stop
    }

    /// The stops themselves and the platforms of those that are stations, each once.
    package func withPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        try stops.flatMap { try [$0] + tables.stops.platformKeys(of: $0.key).map { try self[$0] } }.uniqued(by: \.key)
    }

    /// Replaces platforms by their station, which is as near and as soon served as the best of them.
    package func foldingPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        try stops.grouped(by: \.stationKey).map { members in
            var station = try station(of: members[0])
            station.row.distance = members.compactMap(\.row.distance).min()
            station.row.nextDepartsAt = members.compactMap(\.row.nextDepartsAt).min()
            return station
        }
    }
}

extension RouteCatalog {
    package func all(among keys: KeyRange) throws -> [StoredRoute] {
        try tables.routes.keys(among: keys).map { try self[$0] }
    }

    /// The route with that `route_id` in each feed that has one.
    package func withID(_ id: String, among keys: KeyRange) throws -> [StoredRoute] {
        try tables.routes.keys(withID: id, among: keys).map { try self[$0] }
    }
}

extension PatternCatalog {
    package func patterns(of route: StoredRoute) throws -> [Pattern] {
        try tables.patterns.keys(ofRoute: route.key).map { try self[$0] }
    }

    /// The calls at exactly this stop, not at its platforms.
    package func calls(atStop key: StopKey) throws -> [PatternStop] {
        try tables.patternStops.calls(atStop: key) { try self[$0] }
    }

    /// One call for each position, in order.
    package func calls(of pattern: Pattern) throws -> [PatternStop] {
        try tables.patternStops.calls(of: pattern)
    }
}

extension CalendarCatalog {
    package func operates(_ run: StoredRun, on date: CivilDate) throws -> Bool {
        try run.serviceKey.map { try self[$0].runs(on: date) } ?? false
    }
}

extension ZoneCatalog {
    /// The zone of a feed's first agency.
    package func zone(of feed: StoredFeed) throws -> TimeZoneRules {
        try Self.rules(named: feed.zoneName)
    }

    /// Every zone that the feeds use, for stops or for agencies.
    package func all(in scope: FeedScope) throws -> [(key: ZoneKey, name: String)] {
        try tables.zones.zones(among: scope.keys)
    }

    package static func rules(named name: String) throws -> TimeZoneRules {
        guard let zone = ZoneDatabase.zone(named: name) else {
            throw TransitError(
                .notFound, "this system does not have the time zone \(name), which a stored feed uses",
                advice: "Install or update the tzdata package, or set TZDIR to a folder of zone files.")
        }
        return zone
    }
}
