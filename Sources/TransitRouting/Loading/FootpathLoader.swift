import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// Keeps the walks from each stop, and works out from those and transfers.txt the changes of vehicle.
final class FootpathLoader {
    private struct TripAtStop: Hashable {
        let trip: TripKey
        let stop: StopIndex
    }

    let settings: WalkSettings
    let ways: WayFinder
    /// Nil unless walks in the open follow streets.
    let streets: StreetWalks?

    private let stops: StopLoader
    private let rules: TransferRuleLoader
    private unowned let schedule: Schedule
    /// Only those along streets, which cost a search each.
    private var alongStreets: IndexMap<RoutingStop, Footpaths?> = IndexMap(default: nil)
    private var knownChanges: Directed<IndexMap<RoutingStop, ChangesAtStop?>> = Directed { _ in IndexMap(default: nil) }
    /// The cases that name one trip on their near side, by the stop that they lead to.
    private var tripCases: Directed<[TripAtStop: [StopIndex: ChangeByVehicle.Onward]]> = Directed { _ in [:] }

    init(settings: WalkSettings, stops: StopLoader, rules: TransferRuleLoader, schedule: Schedule) throws {
        self.settings = settings
        self.stops = stops
        self.rules = rules
        self.schedule = schedule
        let map = try settings.followsStreets ? schedule.streets.map() : nil
        var straight = StraightWalks(settings: settings, stops: stops)
        if settings.leavesWaterToFerries { straight.waters = try FerryWater.all(in: schedule) }
        streets = map.map { StreetWalks(on: $0, otherwise: straight) }
        ways = WayFinder(
            settings: settings, stops: stops, outdoors: streets ?? straight,
            indoors: IndoorWalks(settings: settings, stops: stops))
    }

    func footpaths(from location: Location, going direction: Direction) throws -> Footpaths {
        try schedule.checkCancellation()
        return try ways.footpaths(from: location, going: direction, upTo: settings.maxMeters, walksInOpen: walksInOpen)
    }

    /// It has at least those that fit in `secondsLeft`.
    func changes(from stop: StopIndex, going direction: Direction, within secondsLeft: Int) throws -> ChangesAtStop {
        if let known = knownChanges[direction][stop], known.wholeUpTo >= secondsLeft { return known }
        let (footpaths, wholeUpTo) = try footpathsForChanges(from: stop, going: direction, within: secondsLeft)
        let ruled = try rules.appliedRules(at: stops[stop], going: direction, among: stops)
        var (fixed, byVehicle): ([ChangesAtStop.Fixed], [ChangeByVehicle]) = ([], [])
        fixed.reserveCapacity(footpaths.listed.count)
        for walk in footpaths.listed where ruled[walk.stop] == nil {
            fixed.append(ChangesAtStop.Fixed(walk: walk, seconds: ordinarySeconds(walking: walk.seconds)))
        }
        for (target, between) in ruled.isEmpty ? [] : ruled.ordered(by: { stops[$0.key].key < stops[$1.key].key }) {
            let (start, end) = direction == .forward ? (stop, target) : (target, stop)
            guard let (seconds, terms) = try ruledChange(from: start, to: end) else { continue }
            let walk = Walk(stop: target, seconds: seconds)
            let cases = between.applied.map(terms.case(for:)) + [terms.caseWithoutRule]
            if between.namesNearTrips || cases.contains(where: { $0.near != .any || $0.far != .any }) {
                byVehicle.append(
                    ChangeByVehicle(walk: walk, terms: terms, cases: cases, namesNearTrips: between.namesNearTrips))
            } else if let holding = cases.max(), holding.seconds < ChangeByVehicle.Case.forbidden {
                fixed.append(ChangesAtStop.Fixed(walk: walk, seconds: holding.seconds))
            }
        }
        let changes = ChangesAtStop(
            fixed: fixed, byVehicle: byVehicle, surroundings: footpaths.surroundings?.excluding(ruled.keys),
            wholeUpTo: wholeUpTo)
        knownChanges[direction][stop] = changes
        return changes
    }

    /// The cases of a change from a stop that name a vehicle's own trip on their near side. Nil where there are none.
    func ownCases(
        of vehicle: RuledVehicle, for change: ChangeByVehicle, from stop: StopIndex, going direction: Direction
    )
        throws -> ChangeByVehicle.Onward?
    {
        guard change.namesNearTrips, let trip = vehicle.tripKey else { return nil }
        let key = TripAtStop(trip: trip, stop: stop)
        if let known = tripCases[direction][key] { return known[change.walk.stop] }
        let applied = try rules.appliedRules(naming: trip, at: stops[stop], going: direction, among: stops)
        var cases: [StopIndex: ChangeByVehicle.Onward] = [:]
        for other in try changes(from: stop, going: direction, within: 0).byVehicle {
            cases[other.walk.stop] = applied[other.walk.stop].map { .init($0.map(other.terms.case(for:))) }
        }
        tripCases[direction][key] = cases
        return cases[change.walk.stop]
    }

    /// The change from one vehicle at one stop to another. Nil where it cannot be made.
    func change(from vehicle: RuledVehicle, at stop: StopIndex, to next: RuledVehicle, at target: StopIndex) throws
        -> ChangesAtStop.Fixed?
    {
        guard try rules.appliedRules(at: stops[stop], going: .forward, among: stops)[target] != nil else {
            return try ways.wayInReach(from: .stop(stop), to: .stop(target)).map {
                .init(walk: Walk(stop: target, seconds: $0.seconds), seconds: ordinarySeconds(walking: $0.seconds))
            }
        }
        let all = try changes(from: stop, going: .forward, within: 0)
        guard let change = all.byVehicle.first(where: { $0.walk.stop == target }) else {
            return all.fixed.first { $0.walk.stop == target }
        }
        let own = try ownCases(of: vehicle, for: change, from: stop, going: .forward)
        let seconds = change.onward(from: vehicle, own: own).seconds(into: next)
        return seconds < ChangeByVehicle.Case.forbidden ? .init(walk: change.walk, seconds: seconds) : nil
    }

    /// For a change that some rule is about. Nil where it has steps that the rider cannot take, whatever the rule says.
    private func ruledChange(from start: StopIndex, to end: StopIndex) throws
        -> (walkSeconds: Int, terms: ChangeByVehicle.Terms)?
    {
        let inReach = try ways.wayInReach(from: .stop(start), to: .stop(end))
        guard let seconds = try (inReach ?? ways.way(from: .stop(start), to: .stop(end)))?.seconds else { return nil }
        // A rule's time is for riders who can take the stairs.
        let withSteps =
            try settings.avoidsSteps ? ways.way(from: .stop(start), to: .stop(end), avoidsSteps: false) : nil
        let ordinary = ordinarySeconds(walking: seconds)
        let terms = ChangeByVehicle.Terms(
            ordinarySeconds: ordinary, leastSeconds: seconds > withSteps?.seconds ?? .max ? seconds : 0,
            secondsWithoutRule: inReach == nil ? ChangeByVehicle.Case.forbidden : ordinary,
            liftsBans: settings.liftsBans)
        return (seconds, terms)
    }

    /// Long walks along streets cost a search each, and most arrivals leave time only for short ones.
    private func footpathsForChanges(from stop: StopIndex, going direction: Direction, within seconds: Int) throws
        -> (footpaths: Footpaths, wholeUpTo: Int)
    {
        guard stops[stop].isListed else { return (Footpaths(listed: [Walk(stop: stop, seconds: 0)]), .max) }
        // Going a little further spares most of the searches that follow from asking again.
        let enough = seconds + seconds / 8 + 30
        let meters = Double(enough + 1) * settings.speed
        guard meters < settings.maxMeters, let streets, try streets.join(.stop(stop)) != nil else {
            return (try self.footpaths(from: .stop(stop), going: direction), .max)
        }
        let near = try ways.footpaths(from: .stop(stop), going: direction, upTo: meters) {
            Footpaths(listed: try streets.walks(from: $0, upTo: meters))
        }
        return (near, enough)
    }

    private func walksInOpen(from location: Location) throws -> Footpaths {
        guard case .stop(let stop) = location else { return Footpaths(listed: try ways.outdoors.walks(from: location)) }
        guard streets != nil else { return try ways.outdoors.footpaths(from: stop) }
        let footpaths = try alongStreets[stop] ?? ways.outdoors.footpaths(from: stop)
        alongStreets[stop] = footpaths
        return footpaths
    }

    private func ordinarySeconds(walking seconds: Int) -> Int {
        max(settings.transferSeconds, seconds)
    }
}
