import TransitModel
import TransitSQLite

/// `_patterns`: a row for each sequence of stops that trips of one route share.
package struct PatternsTable {
    let database: Database

    func hasAny(in feed: FeedKey) throws -> Bool {
        try database.fetchInt("SELECT 1 FROM _patterns WHERE pattern_key BETWEEN ? AND ?", feed.rows.bounds) != nil
    }

    package func pattern(_ key: PatternKey, route: (RouteKey) throws -> StoredRoute) throws -> Pattern {
        let sql = "SELECT route_key, zone_key, stop_count, last_stop_key FROM _patterns WHERE pattern_key = ?"
        return try database.fetchRow("stop pattern", sql, key: key) { row in
            Pattern(
                key: key, route: try row.optionalKey(at: 0).map(route), zoneKey: row.key(at: 1),
                stopCount: try row.smallInt(at: 2), lastStopKey: row.optionalKey(at: 3))
        }
    }

    package func keys(among keys: KeyRange) throws -> [PatternKey] {
        try database.fetchKeys("SELECT pattern_key FROM _patterns WHERE pattern_key BETWEEN ? AND ?", keys.bounds)
    }

    package func keysOfFerries(among keys: KeyRange) throws -> [PatternKey] {
        // The types below 4 are most routes, and none is a ferry.
        let sql = "SELECT route_key, route_type FROM _routes WHERE route_key BETWEEN ? AND ? AND route_type >= 4"
        let routes: [RouteKey?] = try database.fetchAll(sql, keys.bounds) {
            Mode(routeType: $0.int(at: 1)) == .ferry ? $0.key(at: 0) : nil
        }
        return try routes.compactMap { $0 }.flatMap(self.keys(ofRoute:))
    }

    package func keys(ofRoute route: RouteKey) throws -> [PatternKey] {
        try database.fetchKeys("SELECT pattern_key FROM _patterns WHERE route_key = ?", [route])
    }
}
