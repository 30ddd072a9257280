import TransitModel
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
            if query.includesPaths { answer.rows[index].paths = try PathFinder(schedule).paths(of: found[index]) }
            if query.includesStops {
                answer.rows[index].stops = try self.stops(of: found[index], foldingPlatforms: query.foldsPlatforms)
            }
        }
        return answer
    }

    /// Each stop once, in the order of the longest pattern that has it.
    private func stops(of route: StoredRoute, foldingPlatforms: Bool) throws -> [Stop] {
        let patterns = try schedule.patterns.patterns(of: route).sorted { $0.stopCount > $1.stopCount }
        let keys = try patterns.flatMap(schedule.patterns.calls(of:)).compactMap(\.stopKey).uniqued()
        let stops = try keys.map { try schedule.stops[$0] }
        return try (foldingPlatforms ? schedule.stops.foldingPlatforms(stops) : stops).map(\.row)
    }
}

extension [StoredRoute] {
    /// By feed, then as the feed asks, then by name with 9 before 10.
    package var inListOrder: [StoredRoute] {
        sorted(
            byKey: { route in
                (
                    ExactText(route.row.feed), route.sortOrder ?? .max, NaturalText(route.row.name),
                    ExactText(route.row.id)
                )
            }, using: <)
    }

    /// Their names, for a message.
    var nameList: String {
        inListOrder.map(\.row.name).uniqued().shortList
    }
}
