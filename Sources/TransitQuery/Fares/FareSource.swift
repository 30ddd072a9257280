import TransitModel
import TransitStore

/// Who pays, and how. Each is an id, a name or words of one. A feed that does not have it prices nothing.
public struct FareOptions: Sendable, Equatable {
    /// A category of riders. Nil means each feed's default.
    public var rider: String?
    /// A means of payment. Nil means the cheapest that serves all rides in a feed.
    public var medium: String?

    /// The defaults, or those given.
    public init(rider: String? = nil, medium: String? = nil) {
        self.rider = rider
        self.medium = medium
    }
}

/// All that a fare can depend on, of a ride on one trip.
package struct FareRide: Sendable {
    /// Its place among the legs of its journey.
    package let leg: Int
    package let routeID: String?
    /// From where the rider gets on to where they get off, as the vehicle really goes. Never empty.
    package let stops: [Stop]
    /// The expected times, by which a ticket runs out.
    package let departsAt: Timestamp
    package let arrivesAt: Timestamp
    /// In seconds. A peak goes by the scheduled times.
    package var departureDelay: Int = 0
    package var arrivalDelay: Int = 0
    /// Whether the vehicle is that of the ride before.
    package var staysSeated: Bool = false

    package init(leg: Int, routeID: String?, stops: [Stop], departsAt: Timestamp, arrivesAt: Timestamp) {
        self.leg = leg
        self.routeID = routeID
        self.stops = stops
        self.departsAt = departsAt
        self.arrivesAt = arrivesAt
    }

    package var origin: Stop { stops[0] }
    package var destination: Stop { stops[stops.count - 1] }
}

/// Prices rides for the features that find them, which know no rule of fares.
package protocol FareSource {
    /// Refuses a rider or a medium that none of the feeds has.
    func validate(_ options: FareOptions, in scope: FeedScope) throws
    func hasFares(in scope: FeedScope) throws -> Bool
    /// For the rides of one journey, in order.
    func fare(of rides: [FareRide], for options: FareOptions) throws -> Fare
}

extension Fare {
    /// An answer's hint, followed by those of its fares.
    package static func hint(_ hint: String?, adding others: [String]) -> String? {
        others.isEmpty ? hint : ((hint.map { [$0] } ?? []) + others.uniqued()).joined(separator: "; ")
    }
}
