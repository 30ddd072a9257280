import TransitModel
import TransitSQLite

/// A row of routes.txt, with its key. It is a class because every pattern and row of the route shares it.
package final class StoredRoute: Sendable {
    package let key: RouteKey
    package let row: Route
    package let sortOrder: Int?

    init(key: RouteKey, row: Route, sortOrder: Int?) {
        self.key = key
        self.row = row
        self.sortOrder = sortOrder
    }
}

/// `_routes`: a row for each row of routes.txt.
package struct RoutesTable {
    /// A route that names no agency is the first agency's.
    private static let routeSQL: String = """
        SELECT route_id, route_short_name, route_long_name, route_desc, route_color, route_text_color, route_type,
            agency_id, coalesce(
                (SELECT agency_name FROM _agency a WHERE a.agency_id = r.agency_id AND a.row_key >> 32 = ?1 >> 32),
                (SELECT agency_name FROM _agency a WHERE a.row_key BETWEEN ?1 >> 32 << 32 AND ?1 | 0xFFFFFFFF
                    AND (a.agency_id IS NULL OR r.agency_id IS NULL))),
            route_sort_order
        FROM _routes r WHERE route_key = ?1
        """

    let database: Database

    package func route(_ key: RouteKey, feeds: FeedCatalog) throws -> StoredRoute {
        try database.fetchRow("route", Self.routeSQL, key: key) { row in
            let id = row.string(at: 0)
            let shortName = row.optionalString(at: 1)
            let longName = row.optionalString(at: 2)
            var route = Route(feed: try feeds.feed(of: key).name, id: id, name: shortName ?? longName ?? id)
            (route.shortName, route.longName, route.details) = (shortName, longName, row.optionalString(at: 3))
            (route.color, route.textColor) = (row.optionalString(at: 4), row.optionalString(at: 5))
            route.type = row.optionalInt(at: 6)
            route.mode = Mode(routeType: route.type)
            (route.agencyID, route.agencyName) = (row.optionalString(at: 7), row.optionalString(at: 8))
            return StoredRoute(key: key, row: route, sortOrder: row.optionalInt(at: 9))
        }
    }

    package func keys(among keys: KeyRange) throws -> [RouteKey] {
        try database.fetchKeys("SELECT route_key FROM _routes WHERE route_key BETWEEN ? AND ?", keys.bounds)
    }

    package func keys(withID id: String, among keys: KeyRange) throws -> [RouteKey] {
        try database.fetchKeys(
            "SELECT route_key FROM _routes WHERE route_id = ? AND +route_key BETWEEN ? AND ?",
            [id, keys.first, keys.last])
    }

    /// The short and the long name of each route, where it has them.
    package func names(among keys: KeyRange) throws -> [(key: RouteKey, names: [String])] {
        try database.fetchAll(
            "SELECT route_key, route_short_name, route_long_name FROM _routes WHERE route_key BETWEEN ? AND ?",
            keys.bounds
        ) { ($0.key(at: 0), [$0.optionalString(at: 1), $0.optionalString(at: 2)].compactMap { $0 }) }
    }
}
