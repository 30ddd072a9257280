import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// A route as both releases have it.
struct MatchedRoute {
    /// Empty in a release that lacks it. Routes that nothing but an id tells apart are there together.
    let routes: Both<[ServedRoute]>
    /// Whether the query asks for it.
    let isAsked: Bool
    let zoneChange: Both<NamedZone>?

    /// As the new release has it, or else as the old one has.
    var row: Route { (routes.new.first ?? routes.old[0]).row }

    /// In the order of their names.
    static func all(in releases: Both<Release>, stops: MatchedStops, query: DiffQuery, cancellation: Cancellation)
        throws -> [MatchedRoute]
    {
        for case (.failure, .failure(let error)) in zip(releases.old.askedRoutes, releases.new.askedRoutes) {
            throw error
        }
        let modes = try query.modes.map { try Mode(parsing: $0.rawValue) }
        let keys = releases.map { Set($0.askedRoutes.flatMap { (try? $0.get()) ?? [] }) }
        let matched: [MatchedRoute] = try matches(in: releases, stops: stops, cancellation: cancellation).map { match in
            let isAsked = match.map(with: keys) { routes, keys in
                routes.contains { route in
                    (modes.isEmpty || modes.contains(route.row.mode))
                        && (query.routes.isEmpty || route.stored.map { keys.contains($0.key) } == true)
                }
            }
            let zones: Both<NamedZone?> = match.map(with: releases) { routes, release in
                routes.first?.patterns[0].pattern.flatMap { release.zones[$0.zoneKey] }
            }
            return MatchedRoute(
                routes: match, isAsked: isAsked.old || isAsked.new, zoneChange: Both<NamedZone>(ifChanged: zones))
        }
        return matched.sorted(byKey: { (NaturalText($0.row.name), ExactText($0.row.id)) }, using: <)
    }

    private static func matches(in releases: Both<Release>, stops: MatchedStops, cancellation: Cancellation) throws
        -> [Both<[ServedRoute]>]
    {
        let candidates: Both<[RouteCandidate]> = try releases.map(with: stops.numbers) { release, numbers in
            try release.routes.map { route in
                try cancellation.check()
                return RouteCandidate(route, in: release, stopNumbers: numbers)
            }
        }
        var matching = Matching(candidates, cancellation: cancellation)
        let keepsIDs = matching.keepsIDs({ $0.row.id }, name: { $0.row.shortName ?? $0.row.longName })
        if keepsIDs { try matching.join { $0.names + [$0.row.id] } }
        try matching.join { Footprint(names: $0.names, stops: $0.stops) }
        try matching.join { $0.names + [$0.row.agencyName] }
        if keepsIDs { try matching.join { $0.row.id } }
        // A route that keeps one of its names need only keep some stops. One that keeps neither needs nearly all.
        try matching.joinCheapest(at: { $0.namedSpots }, within: .infinity) { $0.cost(as: $1, leastLikeness: 0) }
        try matching.joinCheapest(at: { $0.spots }, within: .infinity) { $0.cost(as: $1, leastLikeness: 0.8) }
        return matching.all.map { $0.map { $0.map(\.route) } }
    }
}

private struct Footprint: Hashable {
    let names: [String?]
    let stops: [Int]
}

private struct NameAtStop: Hashable {
    let name: String
    let isShort: Bool
    let stop: Int
}

/// A route with what it may be known by. It is a class because matching copies it often.
private final class RouteCandidate {
    let route: ServedRoute
    /// The numbers of its stops, in order.
    let stops: [Int]
    /// When and where its earliest run starts, and that run's calendar.
    private let start: Double
    private let firstStop: Int?
    private let calendar: ServiceCalendar?

    init(_ route: ServedRoute, in release: Release, stopNumbers: [StopKey: Int]) {
        self.route = route
        stops = Set(route.patterns.flatMap { $0.calls.compactMap { stopNumbers[$0.stopKey] } }).sorted()
        var earliest: (start: Int, stop: Int, run: TripRun)?
        for pattern in route.patterns {
            guard let stop = pattern.calls.first.flatMap({ stopNumbers[$0.stopKey] }) else { continue }
            for run in pattern.runs {
                let start = run.span?.lowerBound ?? 0
                if earliest.map({ (start, stop) < ($0.start, $0.stop) }) ?? true { earliest = (start, stop, run) }
            }
        }
        start = Double(earliest?.start ?? 0)
        firstStop = earliest?.stop
        calendar = earliest.map { release.calendars[release.serviceNumber(of: $0.run)] }
    }

    var row: Route { route.row }
    var names: [String?] { [row.shortName, row.longName, row.mode.rawValue] }
    var spots: [SpotOnLine<Int>] { stops.map { SpotOnLine(key: $0, position: start) } }

    var namedSpots: [SpotOnLine<NameAtStop>] {
        func spots(named name: String?, isShort: Bool) -> [SpotOnLine<NameAtStop>] {
            guard let name else { return [] }
            return stops.map { SpotOnLine(key: NameAtStop(name: name, isShort: isShort, stop: $0), position: start) }
        }
        return spots(named: row.shortName, isShort: true) + spots(named: row.longName, isShort: false)
    }

    /// The share of their stops that differ. Where each train is a route, many have the same stops. Those are told apart
    /// by their direction, then their time, then their dates and their id.
    func cost(as new: RouteCandidate, leastLikeness: Double) -> Double? {
        let shared = sharedStopCount(with: new)
        let likeness = Double(shared) / Double(stops.count + new.stops.count - shared)
        guard likeness >= leastLikeness else { return nil }
        let direction: Double = firstStop == new.firstStop ? 0 : 1e-4
        let time: Double = abs(start - new.start) * 1e-9
        let dates: Double = calendar == new.calendar ? 0 : 1e-10
        let id: Double = row.id == new.row.id ? 0 : 1e-11
        return 1 - likeness + direction + time + dates + id
    }

    private func sharedStopCount(with other: RouteCandidate) -> Int {
        var (count, mine, theirs) = (0, 0, 0)
        while mine < stops.count, theirs < other.stops.count {
            let (left, right) = (stops[mine], other.stops[theirs])
            if left == right { count += 1 }
            if left <= right { mine += 1 }
            if left >= right { theirs += 1 }
        }
        return count
    }
}
