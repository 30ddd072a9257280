import TransitFares
import TransitLists
import TransitQuery
import TransitRouting

// What rides cost. Journeys, departures to a destination and matrices get their fares as they are found.
extension TransitDatabase {
    /// Prices a journey again, as for another rider.
    public func fare(of journey: Journey, options: FareOptions = FareOptions()) throws -> Fare {
        try read { schedule in
            try Fares(schedule).validate(options, in: schedule.feeds.scope(named: nil))
            return try Fares(schedule).fare(of: journey.fareRides, for: options)
        }
    }

    /// Prices a journey again, as for another rider.
    public func fare(of journey: Journey, options: FareOptions = FareOptions()) async throws -> Fare {
        try await perform { try $0.fare(of: journey, options: options) }
    }

    /// The rows of `routes(_:)`, each with what its rides cost.
    public func routesWithFares(_ query: RouteQuery = RouteQuery(), options: FareOptions = FareOptions()) throws
        -> Answer<PricedRoute>
    {
        try read {
            try Fares($0).priced(RouteList($0).answer(query), for: options, in: $0.feeds.scope(named: query.feed))
        }
    }

    /// The rows of `routes(_:)`, each with what its rides cost.
    public func routesWithFares(_ query: RouteQuery = RouteQuery(), options: FareOptions = FareOptions()) async throws
        -> Answer<PricedRoute>
    {
        try await perform { try $0.routesWithFares(query, options: options) }
    }
}
