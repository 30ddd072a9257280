import TransitModel
import TransitStore

/// Routes by key and id.
package struct RouteCatalog {
    private let table: RoutesTable
    private let feeds: FeedCatalog
    private let translations: Translations?
    private let cache: KeyCache<RoutesTable, StoredRoute> = KeyCache()

    init(table: RoutesTable, feeds: FeedCatalog, translations: Translations?) {
        self.table = table
        self.feeds = feeds
        self.translations = translations
    }

    package subscript(key: RouteKey) -> StoredRoute {
        get throws {
            try cache.value(for: key) {
                let route = try table.route(key, feeds: feeds)
                return try translations?.translated(route) ?? route
            }
        }
    }

    package func all(among keys: KeyRange) throws -> [StoredRoute] {
        try table.keys(among: keys).map { try self[$0] }
    }

    /// The route with that `route_id` in each feed that has one.
    package func withID(_ id: String, among keys: KeyRange) throws -> [StoredRoute] {
        try table.keys(withID: id, among: keys).map { try self[$0] }
    }
}
