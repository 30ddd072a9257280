import TransitModel
import TransitStore

/// Stops by key and id, and how they make up stations.
package struct StopCatalog {
    private let table: StopsTable
    private let feeds: FeedCatalog
    private let translations: Translations?
    private let cache: KeyCache<StopsTable, StoredStop> = KeyCache()

    init(table: StopsTable, feeds: FeedCatalog, translations: Translations?) {
        self.table = table
        self.feeds = feeds
        self.translations = translations
    }

    package subscript(key: StopKey) -> StoredStop {
        get throws {
            try cache.value(for: key) {
                let stop = try table.stop(key, feeds: feeds)
                return try translations?.translated(stop) ?? stop
            }
        }
    }

    /// The stop with that `stop_id` in each feed that has one.
    package func withID(_ id: String, among keys: KeyRange) throws -> [StoredStop] {
        try table.keys(withID: id, among: keys).map { try self[$0] }
    }

    package func withCode(_ code: String, among keys: KeyRange) throws -> [StoredStop] {
        try table.keys(withCode: code, among: keys).map { try self[$0] }
    }

    /// A platform's station. Any other stop is its own.
    package func station(of stop: StoredStop) throws -> StoredStop {
        try stop.parentKey.map { try self[$0] } ?? stop
    }

    /// The stops themselves and the platforms of those that are stations, each once.
    package func withPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        try stops.flatMap { try [$0] + table.platformKeys(of: $0.key).map { try self[$0] } }.uniqued(by: \.key)
    }

    /// Replaces platforms by their station, which is as near and as soon served as the best of them.
    package func foldingPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        let byStation = Dictionary(grouping: stops, by: \.stationKey)
        return try stops.uniqued(by: \.stationKey).map { first in
            let members = byStation[first.stationKey, default: []]
            var station = try station(of: first)
            station.row.distance = members.compactMap(\.row.distance).min()
            station.row.nextDepartsAt = members.compactMap(\.row.nextDepartsAt).min()
            return station
        }
    }
}
