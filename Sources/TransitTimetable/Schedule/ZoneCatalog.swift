import TransitModel
import TransitStore

/// The time zones that the feeds name, with the system's rules for them.
package struct ZoneCatalog {
    private let table: ZonesTable
    private let cache: KeyCache<ZonesTable, TimeZoneRules> = KeyCache()

    init(table: ZonesTable) {
        self.table = table
    }

    package subscript(key: ZoneKey) -> TimeZoneRules {
        get throws { try cache.value(for: key) { try Self.rules(named: table.name(of: key)) } }
    }

    /// The zone of a feed's first agency.
    package func zone(of feed: StoredFeed) throws -> TimeZoneRules {
        try Self.rules(named: feed.zoneName)
    }

    /// Every zone that the feeds use, for stops or for agencies.
    package func all(in scope: FeedScope) throws -> [(key: ZoneKey, name: String)] {
        try table.zones(among: scope.keys)
    }

    private static func rules(named name: String) throws -> TimeZoneRules {
        guard let zone = ZoneDatabase.zone(named: name) else {
            throw TransitError(
                .notFound, "this system does not have the time zone \(name), which a stored feed uses",
                advice: "Install or update the tzdata package, or set TZDIR to a folder of zone files.")
        }
        return zone
    }
}
