import TransitSQLite

extension RunsTable {
    /// How many runs each of a feed's routes makes on a date on which a service runs. A nil route is an unknown one.
    package func countsByRouteAndService(in feed: FeedKey) throws
        -> [(route: RouteKey?, service: ServiceKey, count: Int)]
    {
        try database.fetchAll(
            """
            SELECT p.route_key, r.service_key, count(*) FROM _timings g
            CROSS JOIN _patterns p ON p.pattern_key = g.pattern_key CROSS JOIN _runs r ON r.timing_key = g.timing_key
            WHERE g.timing_key BETWEEN ? AND ? AND r.service_key IS NOT NULL GROUP BY p.route_key, r.service_key
            """, [feed.rows.first, feed.rows.last]
        ) { ($0.optionalKey(at: 0), $0.key(at: 1), $0.int(at: 2)) }
    }
}
