import TransitModel
import TransitStore

/// A change whose time depends on the vehicles. Its cases are found by key, so that a hub may have any number.
///
/// The cases that name a trip on their near side are not here. They are read only for the trips that a search comes by.
final class ChangeByVehicle: Sendable {
    /// What one rule says. Of those that match two vehicles, the greatest holds.
    struct Case: Comparable {
        /// The seconds of a change that cannot be made, which no search is long enough for.
        static let forbidden: Int = Int(Int32.max)

        let near: TransferRule.Vehicles
        let far: TransferRule.Vehicles
        /// Higher for a more specific rule.
        let precedence: Int
        let seconds: Int

        /// Among equals the strictest holds, so that the order of the file plays no part.
        static func < (left: Case, right: Case) -> Bool {
            (left.precedence, left.seconds) < (right.precedence, right.seconds)
        }
    }

    /// What turns a rule into a case of one change.
    struct Terms {
        /// What the change takes where it is allowed, and no rule gives a time.
        let ordinarySeconds: Int
        /// No rule's time counts for less.
        let leastSeconds: Int
        let secondsWithoutRule: Int
        let liftsBans: Bool

        /// For the vehicles that no rule is about.
        var caseWithoutRule: Case { Case(near: .any, far: .any, precedence: -1, seconds: secondsWithoutRule) }

        func `case`(for applied: AppliedRule) -> Case {
            let rule = applied.rule
            let seconds: Int =
                switch rule.kind {
                case .ordinary: ordinarySeconds
                case .seconds(let seconds): max(seconds, leastSeconds)
                case .forbidden: liftsBans ? secondsWithoutRule : Case.forbidden
                }
            // The vehicles count first. There are at most two exact ends.
            let precedence = 3 * (rule.near.specificity + rule.far.specificity) + applied.exactEnds
            return Case(near: rule.near, far: rule.far, precedence: precedence, seconds: seconds)
        }
    }

    /// The cases that share their near side, by their far side.
    final class Onward: Sendable {
        let intoAny: Case?
        let intoRoute: [RouteKey: Case]
        let intoTrip: [TripKey: Case]
        /// Bounds on the seconds of those cases. Nil where there are none.
        let fastestIntoRoute: Int?
        let slowestIntoRoute: Int?
        let slowestIntoTrip: Int?

        init(_ cases: [Case]) {
            var (any, routes, trips): (Case?, [RouteKey: Case], [TripKey: Case]) = (nil, [:], [:])
            for one in cases {
                switch one.far {
                case .any: any = max(any ?? one, one)
                case .route(let key): routes[key] = max(routes[key] ?? one, one)
                case .trip(let key): trips[key] = max(trips[key] ?? one, one)
                }
            }
            (intoAny, intoRoute, intoTrip) = (any, routes, trips)
            fastestIntoRoute = routes.values.lazy.map { $0.seconds }.min()
            slowestIntoRoute = routes.values.lazy.map { $0.seconds }.max()
            slowestIntoTrip = trips.values.lazy.map { $0.seconds }.max()
        }

        /// A case for a trip outranks one for its route, and that one for any vehicle.
        func holdingCase(into vehicle: RuledVehicle) -> Case? {
            vehicle.tripKey.flatMap { intoTrip[$0] } ?? vehicle.routeKey.flatMap { intoRoute[$0] } ?? intoAny
        }
    }

    let walk: Walk
    let terms: Terms
    /// Whether a later run of a lane may allow this change where an earlier one does not.
    let namesNearTrips: Bool
    /// It takes no less between any two vehicles.
    let fastestSeconds: Int
    private let fromAny: Onward
    private let fromRoute: [RouteKey: Onward]

    /// One of the cases must be for any two vehicles.
    init(walk: Walk, terms: Terms, cases: [Case], namesNearTrips: Bool) {
        self.walk = walk
        self.terms = terms
        self.namesNearTrips = namesNearTrips
        fastestSeconds = namesNearTrips ? 0 : cases.reduce(Case.forbidden) { min($0, $1.seconds) }
        var byRoute: [RouteKey: [Case]] = [:]
        for one in cases {
            if case .route(let key) = one.near { byRoute[key, default: []].append(one) }
        }
        fromAny = Onward(cases.filter { $0.near == .any })
        fromRoute = byRoute.mapValues(Onward.init)
    }

    /// The cases for a search that came by a vehicle. `own` are those that name its trip.
    func onward(from vehicle: RuledVehicle, own: Onward?) -> [Onward] {
        var all = [fromAny]
        if let ofRoute = vehicle.routeKey.flatMap({ fromRoute[$0] }) { all.append(ofRoute) }
        if let own { all.append(own) }
        return all
    }
}

extension [ChangeByVehicle.Onward] {
    /// What the case that holds for a vehicle says.
    func seconds(into vehicle: RuledVehicle) -> Int {
        var holding: ChangeByVehicle.Case?
        for cases in self {
            if let found = cases.holdingCase(into: vehicle) { holding = Swift.max(holding ?? found, found) }
        }
        return holding?.seconds ?? ChangeByVehicle.Case.forbidden
    }
}

/// A rule, at one pair of the stops that it covers.
struct AppliedRule {
    let rule: TransferRule
    /// How many of its ends name the stop itself, and not its station.
    let exactEnds: Int
}

extension TransferRule.Vehicles {
    /// The sum for a rule's two sides puts rules in the order of the GTFS reference: two trips, a trip and a route, one
    /// trip, two routes, one route, and stops alone.
    fileprivate var specificity: Int {
        switch self {
        case .any: 0
        case .route: 1
        case .trip: 3
        }
    }
}
