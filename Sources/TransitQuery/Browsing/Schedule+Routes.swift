import TransitModel
import TransitSQLite

extension Schedule {
    package func routes(_ query: RouteQuery) throws -> Answer<Route> {
        let limit = try QueryLimits.rows(query.limit)
        let scope = try scope(feed: query.feed)
        let filter = try TripFilter(routes: query.routes, modes: query.modes, in: scope, of: self)
        let candidates =
            try query.stop.map { try routes(at: stops(named: $0, in: scope, servedBy: filter)) } ?? allRoutes(in: scope)
        let found = candidates.filter(filter.allows).inListOrder
        var answer = Answer(found.map(\.row), limit: limit) {
            guard !candidates.isEmpty else { return query.stop == nil ? "there are no routes" : "no trip stops there" }
            let modes = candidates.map(\.row.mode.rawValue).uniqued { $0 }.shortList
            return "no route is of those asked for; there are \(candidates.nameList) (\(modes))"
        }
        for index in answer.rows.indices {
            if query.includesPaths { answer.rows[index].paths = try paths(of: found[index]) }
            guard query.includesStops else { continue }
            let stops = try stops(of: found[index])
            answer.rows[index].stops = try (query.foldsPlatforms ? foldingPlatforms(stops) : stops).map(\.row)
        }
        return answer
    }

    private func allRoutes(in scope: FeedScope) throws -> [StoredRoute] {
        try database.fetchAll(
            "SELECT route_key FROM _routes WHERE route_key BETWEEN ? AND ?",
            [scope.keys.lowerBound, scope.keys.upperBound]
        ) { try route($0.int(at: 0)) }
    }

    /// Each stop once, in the order of the longest pattern that has it.
    private func stops(of route: StoredRoute) throws -> [StoredStop] {
        try patterns(of: route).sorted { $0.stopCount > $1.stopCount }.flatMap(calls(of:)).compactMap(\.stopKey)
            .uniqued { $0 }.map(stop)
    }
}
