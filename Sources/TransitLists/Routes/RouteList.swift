import TransitModel
import TransitQuery
import TransitStore

/// Answers a `RouteQuery`.
package struct RouteList {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: RouteQuery) throws -> Answer<Route> {
        let limit = try QueryLimits.rows(query.limit)
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(routes: query.routes, modes: query.modes, in: scope, of: schedule)
            .narrowed(bySavedAmong: query.stop.map { [$0] } ?? [], in: scope, of: schedule)
        let stops = try query.stop.map { try StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter) }
        let candidates = try stops.map(RouteFinder(schedule).routes(at:)) ?? schedule.routes.all(among: scope.keys)
        let found = candidates.filter(filter.allows).inListOrder

        var answer = Answer(found.map(\.row), limit: limit) {
            guard !candidates.isEmpty else { return query.stop == nil ? "there are no routes" : "no trip stops there" }
            let modes = candidates.map(\.row.mode.rawValue).uniqued().shortList
            return "no route is of those asked for; there are \(candidates.nameList) (\(modes))"
        }
        for index in answer.rows.indices {
            if query.includesPaths { answer.rows[index].paths = try paths(of: found[index]) }
            if query.includesStops {
                answer.rows[index].stops = try self.stops(of: found[index], foldingPlatforms: query.foldsPlatforms)
            }
        }
        return answer
    }

    /// The distinct lines that a route's trips follow.
    private func paths(of route: StoredRoute) throws -> [[Coordinate]] {
        let paths = try schedule.patterns.patterns(of: route).flatMap { pattern in
            try schedule.trips.shapeIDs(onPattern: pattern.key).map { try schedule.path(of: pattern, shapeID: $0) }
        }
        return paths.filter { $0.count > 1 }.uniqued()
    }

    /// Each stop once, in the order of the longest pattern that has it.
    private func stops(of route: StoredRoute, foldingPlatforms: Bool) throws -> [Stop] {
        let patterns = try schedule.patterns.patterns(of: route).ordered { $0.stopCount > $1.stopCount }
        let keys = try patterns.flatMap(schedule.patterns.calls(of:)).compactMap(\.stopKey).uniqued()
        let stops = try keys.map { try schedule.stops[$0] }
        return try (foldingPlatforms ? schedule.stops.foldingPlatforms(stops) : stops).map(\.row)
    }
}
