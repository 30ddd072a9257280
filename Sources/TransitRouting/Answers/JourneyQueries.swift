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
            let ends = [planner.origin, planner.destination].map { end -> OnDemandRides.End in
                if case .point(let point) = end.locations[0] { return .point(point) }
                return .stops(
                    end.locations.compactMap { if case .stop(let i) = $0 { router.loader.stops[i].key } else { nil } })
            }
            let offer = try OnDemandRides(schedule).offer(
                from: ends[0], to: ends[1], at: planner.time, in: router.scope)
            answer.hint = OnDemandRides.hint(answer.hint, adding: offer)
            return answer
        }
    }

    package func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        try Router.using(query.options, in: schedule) { router in
            var finder = try ReachFinder(query, router: router)
            try finder.router.apply(source, at: finder.start)
            return try finder.answer()
        }
    }

    package func matrix(_ query: MatrixQuery) throws -> TravelTimeMatrix {
        try Router.using(query.options, in: schedule) { router in
            var builder = try MatrixBuilder(query, router: router)
            try builder.router.apply(source, at: builder.start)
            return try builder.matrix()
        }
    }

    package func areas(_ query: IsochroneQuery) throws -> FoundAreas {
        try Router.using(query.options, in: schedule) { router in
            var finder = try AreaFinder(query, router: router)
            try finder.router.apply(source, at: finder.start)
            return try finder.areas()
        }
    }
}
