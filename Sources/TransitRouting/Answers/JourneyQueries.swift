import TransitModel
import TransitQuery

/// Answers `plan`, `reach` and `matrix`.
package struct JourneyQueries {
    private let schedule: Schedule
    private let source: (any ChangeSource)?
    private let fares: (any FareSource)?

    package init(
        _ schedule: Schedule, changedBy source: (any ChangeSource)? = nil, pricedBy fares: (any FareSource)? = nil
    ) {
        self.fares = fares
        self.schedule = schedule
        self.source = source
    }

    package func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        try Router.using(query.options, in: schedule) { router in
            try fares?.validate(query.fareOptions, in: router.scope)
            var planner = try Planner(query, router: router)
            try planner.router.apply(source, at: planner.time)
            var answer = try planner.answer()
            let offer = try OnDemandRides(schedule).offer(
                from: router.onDemandEnd(planner.origin), to: router.onDemandEnd(planner.destination),
                at: planner.time, in: router.scope)
            answer.hint = OnDemandRides.hint(answer.hint, adding: offer)
            guard let fares else { return answer }
            for index in answer.rows.indices {
                answer.rows[index].fare = try fares.fare(of: answer.rows[index].fareRides, for: query.fareOptions)
            }
            answer.hint = Fare.hint(answer.hint, adding: answer.rows.compactMap { $0.fare.hint })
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

    /// A matrix with fares must not outlive `body`.
    package func withMatrix<Value>(_ query: MatrixQuery, _ body: (TravelTimeMatrix) throws -> Value) throws -> Value {
        try Router.using(query.options, within: query.within, in: schedule) { router in
            var builder = try MatrixBuilder(query, router: router)
            try builder.router.apply(source, at: builder.start)
            guard query.needsFares, let fares else { return try body(builder.matrix()) }
            return try body(builder.matrix(pricedBy: fares))
        }
    }

    package func sketch(_ query: ReachQuery) throws -> ReachSketch {
        try Router.using(query.options, within: query.within, in: schedule) { router in
            var finder = try ReachFinder(query, router: router)
            try finder.router.apply(source, at: finder.start)
            return try finder.sketch()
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
