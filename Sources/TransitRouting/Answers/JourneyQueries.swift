import TransitModel
import TransitQuery

/// Answers `plan`, `reach` and `matrix`.
package struct JourneyQueries {
    private let schedule: Schedule
    private let source: (any ChangeSource)?
    private let cache: NetworkCache

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)?, cache: NetworkCache) {
        self.schedule = schedule
        self.source = source
        self.cache = cache
    }

    package func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        var planner = try Planner(query, router: Router(query.options, cache: cache, in: schedule))
        try planner.router.apply(source, at: planner.time)
        return try planner.answer()
    }

    package func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        var finder = try ReachFinder(query, router: Router(query.options, cache: cache, in: schedule))
        try finder.router.apply(source, at: finder.start)
        return try finder.answer()
    }

    package func matrix(_ query: MatrixQuery) throws -> TravelTimeMatrix {
        var builder = try MatrixBuilder(query, router: Router(query.options, cache: cache, in: schedule))
        try builder.router.apply(source, at: builder.start)
        return try builder.matrix()
    }

    package func areas(_ query: IsochroneQuery) throws -> FoundAreas {
        var finder = try AreaFinder(query, router: Router(query.options, cache: cache, in: schedule))
        try finder.router.apply(source, at: finder.start)
        return try finder.areas()
    }
}
