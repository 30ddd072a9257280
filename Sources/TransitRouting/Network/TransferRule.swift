/// A vehicle, as far as transfers.txt can tell one from another.
struct Vehicle: Hashable {
    let routeKey: Int?
    /// Nil unless a rule names the trip.
    var tripKey: Int?
}

/// The vehicles that one side of a rule is about.
enum VehicleMatch: Equatable {
    case any
    case route(Int)
    case trip(Int)

    /// The sum for a rule's two sides puts rules in the order of the GTFS reference: two trips, a trip and a route, one
    /// trip, two routes, one route, and stops alone.
    var specificity: Int {
        switch self {
        case .any: 0
        case .route: 1
        case .trip: 3
        }
    }

    func matches(_ vehicle: Vehicle) -> Bool {
        switch self {
        case .any: true
        case .route(let key): vehicle.routeKey == key
        case .trip(let key): vehicle.tripKey == key
        }
    }
}

/// A row of transfers.txt about a change of vehicle, seen from one of its stops.
struct TransferRule {
    enum Kind {
        /// The change is possible, and takes what any other does.
        case ordinary
        /// A timed change is one of 0 seconds.
        case seconds(Int)
        case forbidden
    }

    /// The stop or station at its other end.
    let farKey: Int
    let near: VehicleMatch
    let far: VehicleMatch
    let kind: Kind
}

extension TransferRule.Kind {
    init(type: Int, minimum: Int?) {
        switch (type, minimum) {
        case (1, _): self = .seconds(0)
        case (2, let seconds?) where seconds >= 0: self = .seconds(min(seconds, Int(Int32.max)))
        case (3, _): self = .forbidden
        default: self = .ordinary
        }
    }
}
