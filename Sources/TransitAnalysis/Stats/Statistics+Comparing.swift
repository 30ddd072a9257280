import TransitModel
import TransitQuery

/// The routes, agencies and stops that a query names, or those of them that one side of a comparison knows.
package struct StatsNames {
    fileprivate var routes: [String] = []
    fileprivate var agencies: [String] = []
    fileprivate var stops: [String] = []
}

// What it takes to put one question to two timetables, each of which has routes and stops that the other lacks.
extension Statistics {
    /// The query for all its rows, with the dates that it means here.
    package func settled(_ given: StatsQuery) throws -> StatsQuery {
        var query = given
        query.limit = nil
        let scope = try schedule.feeds.scope(named: query.feed)
        for feed in scope.feeds where !query.isOfSeveralDates {
            query.settledDates[feed.name] = try schedule.date(of: query.serviceDate, for: feed, among: scope)
        }
        return query
    }

    package func knownNames(of query: StatsQuery) throws -> StatsNames {
        let (scope, finder) = (try schedule.feeds.scope(named: query.feed), RouteFinder(schedule))
        func known(_ names: [String], by find: (String) throws -> Void) throws -> [String] {
            try names.filter { name in
                do { try find(name) } catch let error as TransitError where error.code == .notFound { return false }
                return true
            }
        }
        var names = StatsNames()
        for text in query.routes {
            let whole = try known([text]) { _ = try finder.routes(named: $0, in: scope) }
            names.routes +=
                try whole.isEmpty
                ? known(RouteFinder.parts(of: text)) { _ = try finder.routes(named: $0, in: scope) } : whole
        }
        names.agencies = try known(query.agencies) { _ = try finder.routes(ofAgency: $0, in: scope.feeds) }
        let filter = try TripFilter(
            agencies: names.agencies, routes: names.routes, modes: query.modes, in: scope, of: schedule)
        names.stops = try known(query.stops) {
            _ = try StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter)
        }
        return names
    }
}

extension StatsQuery {
    /// Whether it names something that none of the sides knows.
    package func hasNames(beyond sides: [StatsNames]) -> Bool {
        let knownRoutes = sides.flatMap(\.routes)
        return !routes.allSatisfy {
            knownRoutes.contains($0) || RouteFinder.parts(of: $0).allSatisfy(knownRoutes.contains)
        }
            || !agencies.allSatisfy(sides.flatMap(\.agencies).contains)
            || !stops.allSatisfy(sides.flatMap(\.stops).contains)
    }

    /// Nil where nothing can pass, since a list that is empty would let all pass.
    package func narrowed(to known: StatsNames) -> StatsQuery? {
        var query = self
        (query.routes, query.agencies, query.stops) = (known.routes, known.agencies, known.stops)
        let lists = [(routes, known.routes), (agencies, known.agencies), (stops, known.stops)]
        return lists.allSatisfy { $0.isEmpty == $1.isEmpty } ? query : nil
    }
}
