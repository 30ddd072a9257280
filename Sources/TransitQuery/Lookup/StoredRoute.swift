import TransitModel
import TransitSQLite

/// A row of routes.txt, with its key.
package final class StoredRoute: Sendable {
    package let key: Int
    package let row: Route
    let sortOrder: Int?

    init(key: Int, row: Route, sortOrder: Int?) {
        self.key = key
        self.sortOrder = sortOrder
        self.row = row
    }
}

extension Schedule {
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

    package func route(_ key: Int) throws -> StoredRoute {
        try routeCache.value(for: key) {
            try fetch("route", key: key, sql: Self.routeSQL) { row in
                let (id, short, long) = (row.string(at: 0), row.optionalString(at: 1), row.optionalString(at: 2))
                let type = row.optionalInt(at: 6)
                let route = Route(
                    feed: try feed(of: key).name, id: id, name: short ?? long ?? id, shortName: short, longName: long,
                    details: row.optionalString(at: 3), color: row.optionalString(at: 4),
                    textColor: row.optionalString(at: 5), type: type, mode: Mode(routeType: type),
                    agencyID: row.optionalString(at: 7), agencyName: row.optionalString(at: 8))
                return StoredRoute(key: key, row: route, sortOrder: row.optionalInt(at: 9))
            }
        }
    }

    /// The route with an id in each feed that has one, or else the one that the text names as `FEED:ID`.
    package func routes(withID id: String, in scope: FeedScope) throws -> [StoredRoute] {
        let sql = "SELECT route_key FROM _routes WHERE route_id = ? AND +route_key BETWEEN ? AND ?"
        return try keys(withID: id, in: scope, sql: sql).map(route)
    }

    /// The routes that a user means by a `route_id`, else by a short or long name in any case. Never empty.
    package func routes(named text: String, in scope: FeedScope) throws -> [StoredRoute] {
        let byID = try routes(withID: text, in: scope)
        guard byID.isEmpty else { return byID }
        let wanted = text.lowercased()
        let named = try routeKeys(in: scope) { $0.lowercased() == wanted }
        guard named.isEmpty else { return try named.map(route) }

        let words = NameFolding.words(in: text)
        let similar = try routeKeys(in: scope) { name in
            let nameWords = NameFolding.words(in: name)
            return !words.isEmpty && words.allSatisfy { word in nameWords.contains { $0.hasPrefix(word) } }
        }
        throw TransitError(
            .notFound, "no route has the id or name \"\(text)\"",
            advice: similar.isEmpty
                ? ["List the routes: transit routes"]
                : try ["Did you mean one of these?"] + Candidates.lines(for: similar) { describe(try route($0)) })
    }

    /// The keys of the routes whose short or long name passes a test.
    private func routeKeys(in scope: FeedScope, where passes: (String) -> Bool) throws -> [Int] {
        try database.fetchAll(
            "SELECT route_key, route_short_name, route_long_name FROM _routes WHERE route_key BETWEEN ? AND ?",
            [scope.keys.lowerBound, scope.keys.upperBound]
        ) { row in
            (1...2).contains { row.optionalString(at: $0).map(passes) == true } ? row.int(at: 0) : nil
        }.compactMap { $0 }
    }

    func describe(_ route: StoredRoute) -> String {
        [qualified(route.row.id, feed: route.row.feed), route.row.shortName, route.row.longName]
            .compactMap { $0 }.joined(separator: "  ")
    }
}

extension [StoredRoute] {
    /// By feed, then as the feed asks, then by name with 9 before 10.
    var inListOrder: [StoredRoute] {
        func order(_ route: StoredRoute) -> (ByteOrder, Int, NaturalOrder, ByteOrder) {
            (ByteOrder(route.row.feed), route.sortOrder ?? .max, NaturalOrder(route.row.name), ByteOrder(route.row.id))
        }
        return map { (route: $0, order: order($0)) }.sorted { $0.order < $1.order }.map(\.route)
    }
}
