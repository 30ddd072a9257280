import TransitModel
import TransitQuery

/// A route with what its rides cost.
public struct PricedRoute: Sendable, Equatable {
    /// The route.
    public let route: Route
    /// Each ticket that is the cheapest for some ride on it, with no legs. The cheapest comes first.
    public let tickets: [Ticket]
    /// Whether every ride on it has a fare.
    public let isComplete: Bool

    /// The lowest and the highest price. Nil where there is none, or currencies differ.
    public var prices: (lowest: Money, highest: Money)? {
        tickets.total == nil ? nil : (tickets[0].price, tickets[tickets.count - 1].price)
    }

    /// Those that follow the route's own.
    package static let fareFields: FieldList<PricedRoute> = [
        .field("min_fare_amount") { $0.prices?.lowest.amount },
        .field("max_fare_amount") { $0.prices?.highest.amount },
        .field("fare_currency") { $0.prices?.lowest.currency },
        .field("all_rides_priced") { $0.isComplete },
        .rows("tickets", Ticket.fields.without("legs")) { $0.tickets },
    ]
}

extension PricedRoute: Encodable {
    public func encode(to encoder: any Encoder) throws {
        try route.encode(to: encoder)
        try Self.fareFields.object(self).encode(to: encoder)
    }
}
