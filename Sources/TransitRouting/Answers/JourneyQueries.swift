import TransitModel
import TransitQuery

/// Answers `plan`, `reach` and `matrix`.
package struct JourneyQueries {
    private let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.schedule = schedule
        self.source = source
    }

    package func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        try Router.using(query.options, in: schedule) { router in
            var planner = try Planner(query, router: router)
            try planner.router.apply(source, at: planner.time)
            var answer = try planner.answer()
            let offer = try OnDemandRides(schedule).offer(
                from: router.onDemandEnd(planner.origin), to: router.onDemandEnd(planner.destination),
                at: planner.time, in: router.scope)
            answer.hint = OnDemandRides.hint(answer.hint, adding: offer)
            return answer
        }
    }

    package func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        try Router.using(query.options, within: query.within, in: schedule) { router in
            var finder = try ReachFinder(query, router: router)
            try finder.router.apply(source, at: finder.start)
            return try finder.answer()
        }
    }

    package func matrix(_ query: MatrixQuery) throws -> TravelTimeMatrix {
        try Router.using(query.options, within: query.within, in: schedule) { router in
            var builder = try MatrixBuilder(query, router: router)
            try builder.router.apply(source, at: builder.start)
            return try builder.matrix()
        }
    }

    package func areas(_ query: IsochroneQuery) throws -> FoundAreas {
        try Router.using(query.options, within: query.bands.max(), in: schedule) { router in
            var finder = try AreaFinder(query, router: router)
            try finder.router.apply(source, at: finder.start)
            return try finder.areas()
        }
    }
}

extension Router {
    fileprivate func onDemandEnd(_ locations: [Location]) -> OnDemandRides.End {
        if case .point(let point) = locations[0] { return .point(point) }
        return .stops(locations.compactMap { if case .stop(let stop) = $0 { stops[stop].key } else { nil } })
    }
}
