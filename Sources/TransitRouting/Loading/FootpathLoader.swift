import TransitQuery
import TransitStore
import TransitStreets

/// Keeps the walks from each stop, and works out from those and transfers.txt the changes of vehicle.
final class FootpathLoader {
    struct Loaded: Sendable {
        let settings: WalkSettings
        /// Only those in the open.
        fileprivate var footpaths: Directed<IndexMap<RoutingStop, Footpaths?>> = Directed { _ in IndexMap(default: nil)
        }
        fileprivate var indoors: IndoorWalks.Loaded = IndoorWalks.Loaded()
        fileprivate(set) var changes: Directed<IndexMap<RoutingStop, Changes?>> = Directed { _ in IndexMap(default: nil)
        }
        fileprivate(set) var tripCases: Directed<[TripAtStop: TripCases]> = Directed { _ in [:] }

        init(settings: WalkSettings) {
            self.settings = settings
        }
    }

    let ways: WayFinder
    /// Nil unless walks in the open follow streets.
    let streets: StreetWalks?
    private let stops: StopLoader
    private let rules: TransferRuleLoader
    private let schedule: Schedule
    // A search reads this at every step, so access is not checked. No change to it may call out to another loader.
    @exclusivity(unchecked) private(set) var loaded: Loaded

    init(_ loaded: Loaded, stops: StopLoader, rules: TransferRuleLoader, map: StreetMap?, schedule: Schedule) {
        let settings = loaded.settings
        self.loaded = loaded
        self.stops = stops
        self.rules = rules
        self.schedule = schedule
        let straight = StraightWalks(settings: settings, stops: stops)
        streets = settings.followsStreets ? map.map { StreetWalks(on: $0, otherwise: straight) } : nil
        ways = WayFinder(
            settings: settings, stops: stops, outdoors: streets ?? straight,
            indoors: IndoorWalks(loaded.indoors, settings: settings, stops: stops))
    }

    var settings: WalkSettings { loaded.settings }

    /// All that a later query can use.
    var kept: Loaded {
        var kept = loaded
        kept.indoors = ways.indoors.loaded
        return kept
    }

    func footpaths(from location: Location, going direction: Direction) throws -> Footpaths {
        try schedule.checkCancellation()
        return try ways.footpaths(from: location, going: direction, upTo: settings.maxMeters) {
            try walksInOpen(from: $0, going: direction)
        }
    }

    /// It has at least those that fit in `secondsLeft`.
    func loadChanges(from stop: StopIndex, going direction: Direction, within secondsLeft: Int) throws {
        if let known = loaded.changes[direction][stop], known.wholeUpTo >= secondsLeft { return }
        let (footpaths, wholeUpTo) = try footpathsForChanges(from: stop, going: direction, within: secondsLeft)
        let ruled = try rules.appliedRules(at: stops[stop], going: direction, among: stops)
        var (fixed, byVehicle): ([Changes.Fixed], [ChangeByVehicle]) = ([], [])
        fixed.reserveCapacity(footpaths.listed.count)
        for walk in footpaths.listed where ruled[walk.stop] == nil {
            fixed.append(Changes.Fixed(walk: walk, seconds: ordinarySeconds(walking: walk.seconds)))
        }
        for (target, between) in ruled.sorted(by: { stops[$0.key].key < stops[$1.key].key }) {
            let (start, end) = direction == .forward ? (stop, target) : (target, stop)
            guard let (seconds, terms) = try ruledChange(from: start, to: end) else { continue }
            let walk = Walk(stop: target, seconds: seconds)
            let cases = between.applied.map(terms.case(for:)) + [terms.caseWithoutRule]
            if between.namesNearTrips || cases.contains(where: { $0.near != .any || $0.far != .any }) {
                byVehicle.append(
                    ChangeByVehicle(walk: walk, terms: terms, cases: cases, namesNearTrips: between.namesNearTrips))
            } else if let holding = cases.max(), holding.seconds < ChangeByVehicle.Case.forbidden {
                fixed.append(Changes.Fixed(walk: walk, seconds: holding.seconds))
            }
        }
        // With longer walks, the terms of the changes may differ.
        if loaded.changes[direction][stop]?.byVehicle.isEmpty == false {
            loaded.tripCases[direction] = loaded.tripCases[direction].filter { $0.key.stop != stop }
        }
        loaded.changes[direction][stop] = Changes(
            fixed: fixed, byVehicle: byVehicle, surroundings: footpaths.surroundings?.excluding(ruled.keys),
            wholeUpTo: wholeUpTo)
    }

    /// Loads them if need be. The changes from the stop must have been loaded.
    @discardableResult
    func tripCases(of key: TripAtStop, going direction: Direction) throws -> TripCases {
        if let known = loaded.tripCases[direction][key] { return known }
        let applied = try rules.appliedRules(naming: key.trip, at: stops[key.stop], going: direction, among: stops)
        var cases: TripCases = [:]
        for change in loaded.changes[direction][key.stop]?.byVehicle ?? [] {
            guard let ofTrip = applied[change.walk.stop] else { continue }
            cases[change.walk.stop] = ChangeByVehicle.Onward(ofTrip.map(change.terms.case(for:)))
        }
        loaded.tripCases[direction][key] = cases
        return cases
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

    private func walksInOpen(from location: Location, going direction: Direction) throws -> Footpaths {
        guard case .stop(let stop) = location else {
            return Footpaths(listed: try ways.outdoors.walks(from: location, going: direction))
        }
        let kept = ways.outdoors.isSameBothWays ? .forward : direction
        let footpaths = try loaded.footpaths[kept][stop] ?? ways.outdoors.footpaths(from: stop, going: kept)
        loaded.footpaths[kept][stop] = footpaths
        return footpaths
    }

    private func ordinarySeconds(walking seconds: Int) -> Int {
        max(settings.transferSeconds, seconds)
    }
}
