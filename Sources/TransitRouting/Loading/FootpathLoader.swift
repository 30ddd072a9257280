import TransitStore
import TransitStreets

/// Works out the walks from a stop, and from those and transfers.txt, the changes of vehicle.
///
/// Walks come from `walking`, except between platforms that pathways join.
final class FootpathLoader {
    struct Loaded: Sendable {
        let settings: WalkSettings
        /// As `walking` gives them.
        fileprivate var footpaths: Directed<IndexMap<RoutingStop, Footpaths?>> = Directed { _ in IndexMap(default: nil)
        }
        fileprivate var ways: Directed<IndexMap<RoutingStop, Ways?>> = Directed { _ in IndexMap(default: nil) }
        fileprivate(set) var changes: Directed<IndexMap<RoutingStop, Changes?>> = Directed { _ in IndexMap(default: nil)
        }
        fileprivate(set) var tripCases: Directed<[TripAtStop: TripCases]> = Directed { _ in [:] }

        init(settings: WalkSettings) {
            self.settings = settings
        }
    }

    typealias Ways = [StopIndex: PathwayLoader.Way]

    let walking: any Walking
    /// The same as `walking`, where walks follow streets.
    let streets: StreetWalks?
    private let stops: StopLoader
    private let rules: TransferRuleLoader
    private let pathways: PathwayLoader
    // A search reads this at every step, so access is not checked. No change to it may call out to another loader.
    @exclusivity(unchecked) private(set) var loaded: Loaded

    init(_ loaded: Loaded, stops: StopLoader, rules: TransferRuleLoader, pathways: PathwayLoader, map: StreetMap?) {
        self.loaded = loaded
        self.stops = stops
        self.rules = rules
        self.pathways = pathways
        let straight = StraightWalks(settings: loaded.settings, stops: stops)
        streets = loaded.settings.followsStreets ? map.map { StreetWalks(on: $0, otherwise: straight) } : nil
        walking = streets ?? straight
    }

    var settings: WalkSettings { loaded.settings }

    func footpaths(from location: Location, going direction: Direction) throws -> Footpaths {
        guard case .stop(let stop) = location else {
            return Footpaths(listed: try walking.walks(from: location, going: direction))
        }
        let kept = walking.isSameBothWays ? .forward : direction
        let footpaths = try loaded.footpaths[kept][stop] ?? walks(from: stop, going: kept)
        loaded.footpaths[kept][stop] = footpaths
        return try alongPathways(footpaths, from: stop, going: direction)
    }

    private func alongPathways(_ footpaths: Footpaths, from stop: StopIndex, going direction: Direction) throws
        -> Footpaths
    {
        var footpaths = footpaths
        let ways = try ways(from: stop, going: direction)
        guard !ways.isEmpty else { return footpaths }
        footpaths.listed.removeAll { ways[$0.stop] != nil }
        footpaths.surroundings = footpaths.surroundings?.excluding(ways.keys)
        for (platform, way) in ways.sorted(by: { stops[$0.key].key < stops[$1.key].key }) {
            if let seconds = pathways.seconds(along: way) {
                footpaths.listed.append(Walk(stop: platform, seconds: seconds))
            }
        }
        return footpaths
    }

    /// The way along pathways, where both are platforms of one station and it has one.
    func way(from start: Location, to end: Location) throws -> PathwayLoader.Way? {
        guard case .stop(let start) = start, case .stop(let end) = end else { return nil }
        return try ways(from: start, going: .forward)[end]
    }

    /// The time of a walk however long. Nil where it has steps that the rider cannot take.
    func seconds(from start: Location, to end: Location) throws -> Int? {
        if let way = try way(from: start, to: end) { return pathways.seconds(along: way) }
        return try walking.seconds(from: start, to: end)
    }

    /// It has at least those that fit in `secondsLeft`.
    func loadChanges(from stop: StopIndex, going direction: Direction, within secondsLeft: Int) throws {
        if let known = loaded.changes[direction][stop], known.wholeUpTo >= secondsLeft { return }
        let (footpaths, wholeUpTo) = try footpathsForChanges(from: stop, going: direction, within: secondsLeft)
        let ruled = try rules.appliedRules(at: stops[stop], going: direction, among: stops)
        var (fixed, byVehicle): ([Changes.Fixed], [ChangeByVehicle]) = ([], [])
        fixed.reserveCapacity(footpaths.listed.count)
        var listedWithRules: Set<StopIndex> = []
        for walk in footpaths.listed {
            if ruled[walk.stop] == nil {
                let lifts = try pathways.liftSeconds(from: stop, to: walk.stop, going: direction, speed: settings.speed)
                guard let lifts else { continue }
                fixed.append(Changes.Fixed(walk: walk, seconds: ordinarySeconds(walking: walk.seconds) + lifts))
            } else {
                listedWithRules.insert(walk.stop)
            }
        }
        for (target, between) in ruled.sorted(by: { stops[$0.key].key < stops[$1.key].key }) {
            let (start, end) = direction == .forward ? (stop, target) : (target, stop)
            let isInReach =
                try listedWithRules.contains(target)
                || (footpaths.surroundings != nil && stops[target].isListed
                    && walking.isInReach(from: .stop(start), to: .stop(end)))
            guard let seconds = try seconds(from: .stop(start), to: .stop(end)),
                let terms = try termsOfChange(from: start, to: end, walking: seconds, isInReach: isInReach)
            else { continue }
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
    private func termsOfChange(from start: StopIndex, to end: StopIndex, walking seconds: Int, isInReach: Bool) throws
        -> ChangeByVehicle.Terms?
    {
        guard let lifts = try pathways.liftSeconds(from: start, to: end, going: .forward, speed: settings.speed) else {
            return nil
        }
        // A rule's time is for riders who can take the stairs.
        let isDetour = try lifts > 0 || way(from: .stop(start), to: .stop(end)).map { seconds > $0.seconds } == true
        let ordinary = ordinarySeconds(walking: seconds) + lifts
        return ChangeByVehicle.Terms(
            ordinarySeconds: ordinary, leastSeconds: isDetour ? seconds + lifts : 0,
            secondsWithoutRule: isInReach ? ordinary : ChangeByVehicle.Case.forbidden, liftsBans: settings.liftsBans)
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
        let near = Footpaths(listed: try streets.walks(from: .stop(stop), upTo: meters))
        return (try alongPathways(near, from: stop, going: direction), enough)
    }

    /// Only a walk that is listed can be given the time for lifts.
    private func walks(from stop: StopIndex, going direction: Direction) throws -> Footpaths {
        guard try pathways.needsLifts(at: stop) else { return try walking.footpaths(from: stop, going: direction) }
        return Footpaths(listed: try walking.walks(from: .stop(stop), going: direction))
    }

    private func ways(from stop: StopIndex, going direction: Direction) throws -> Ways {
        guard stops[stop].stationKey != nil else { return [:] }
        if let known = loaded.ways[direction][stop] { return known }
        let ways = try pathways.ways(from: stop, going: direction, speed: settings.speed)
        loaded.ways[direction][stop] = ways
        return ways
    }

    private func ordinarySeconds(walking seconds: Int) -> Int {
        max(settings.transferSeconds, seconds)
    }
}
