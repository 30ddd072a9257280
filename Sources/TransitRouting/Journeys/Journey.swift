import TransitModel
import TransitQuery

/// One way from here to there.
public struct Journey: Sendable, Equatable, ResultRow {
    /// When its first leg begins.
    public var departsAt: Timestamp
    /// When its last leg ends.
    public var arrivesAt: Timestamp
    /// Its walks and rides in order. Never empty.
    public var legs: [Leg]
    /// Whether a rider in a wheelchair can make it.
    public var stepFree: StepFree = .unknown
    /// What it costs.
    public var fare: Fare = Fare()

    /// Makes one by hand, for a preview or a test.
    public init(departsAt: Timestamp, arrivesAt: Timestamp, legs: [Leg]) {
        self.departsAt = departsAt
        self.arrivesAt = arrivesAt
        self.legs = legs
    }

    /// Seconds from its departure to its arrival.
    public var durationSeconds: Int { arrivesAt.unixTime - departsAt.unixTime }

    /// The changes of vehicle. Staying seated is not one.
    public var transfers: Int { max(0, legs.count { $0.ride?.staysSeated == false } - 1) }

    /// The feed of its first ride, else of its first stop. Nil for a walk between two points.
    public var feed: String? {
        legs.lazy.compactMap { $0.ride?.feed }.first ?? legs.first.flatMap { ($0.from.stop ?? $0.to.stop)?.feed }
    }

    package var fareRides: [FareRide] {
        legs.indices.compactMap { place in
            let leg = legs[place]
            guard let ride = leg.ride, let first = leg.from.stop, let last = leg.to.stop else { return nil }
            var priced = FareRide(
                leg: place, routeID: ride.routeID, stops: [first] + ride.stopsBetween + [last],
                departsAt: leg.departsAt, arrivesAt: leg.arrivesAt)
            priced.staysSeated = ride.staysSeated
            priced.departureDelay = ride.departureDelaySeconds ?? 0
            priced.arrivalDelay = ride.arrivalDelaySeconds ?? 0
            return priced
        }
    }

    package static let fields: FieldList<Journey> = [
        .field("feed") { $0.feed },
        .time("departs_at") { $0.departsAt },
        .time("arrives_at") { $0.arrivesAt },
        .field("duration_seconds") { $0.durationSeconds },
        .field("transfers") { $0.transfers },
        .field("legs") { $0.legs },
        .field("step_free") { $0.stepFree },
        .part(Fare.fields) { $0.fare },
    ]
}

extension Journey: Identifiable {
    public var id: ResultID { ResultID(joining: legs.map(\.id)) }
}

extension Journey: Hashable {
    /// Few journeys share both times, so their legs need no code for hashing.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(departsAt)
        hasher.combine(arrivesAt)
    }
}
