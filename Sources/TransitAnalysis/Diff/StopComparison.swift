import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// The stops of two releases: their names and positions, their routes, and how many departures they have.
struct StopComparison {
    /// The runs that one service makes along one pattern.
    private struct Load {
        let boardingStops: [Int]
        let runCount: Int
    }

    /// Less is put down to rounding. In metres.
    private static let leastMove: Double = 5

    private let stops: MatchedStops
    private let kinds: [DayKind]
    private let releases: Both<Release>
    private let cancellation: Cancellation
    /// By service number.
    private var loads: Both<[[Load]]>
    /// By kind of day: the old trips that it gains or loses, since the new release lists them under another date.
    private var movedLoads: [Int: [Load]] = [:]
    /// For each stop, the places in `routeNames` of the routes that call there.
    private var routes: Both<[[Int]]>
    private var routeNames: [String] = []
    /// The kinds of day on which some route differs. No other can differ at a stop.
    private var differentKinds: Set<Int> = []

    init(_ stops: MatchedStops, in releases: Both<Release>, on kinds: [DayKind], cancellation: Cancellation) {
        self.stops = stops
        self.kinds = kinds
        self.releases = releases
        self.cancellation = cancellation
        loads = releases.map { $0.calendars.map { _ in [] } }
        routes = releases.map { _ in stops.matches.map { _ in [] } }
    }

    mutating func add(_ route: RouteComparison) {
        let number = routeNames.count
        routeNames.append(route.row.name)
        differentKinds.formUnion(route.days.filter { $0.isCompared && $0.differs }.flatMap(\.kinds))
        Self.add(route.trips.old, to: &loads.old)
        Self.add(route.trips.new, to: &loads.new)
        let compared = route.ledger.comparedTrips
        Self.add(route: number, making: compared.old, to: &routes.old)
        Self.add(route: number, making: compared.new, to: &routes.new)
        for day in route.days where !day.movedTrips.isEmpty {
            let moved = day.movedTrips.map {
                Load(boardingStops: $0.path.boardingStops, runCount: $0.daysLater == 0 ? -1 : 1)
            }
            for kind in day.kinds { movedLoads[kind, default: []] += moved }
        }
    }

    /// Where all routes and dates are compared, stops count too at which no trip calls.
    func changes(ofAllRoutes: Bool, ofAllDates: Bool) throws -> [StopChange] {
        let departures = try differentDepartures()
        let changes: [StopChange] = try stops.matches.indices.compactMap { stop in
            try cancellation.check()
            let isServed: Both<Bool> = routes.map { !$0[stop].isEmpty }
            guard ofAllRoutes && ofAllDates || isServed.old || isServed.new else { return nil }
            var change = change(at: stop, departures: departures[stop] ?? [:])
            change?.losesAllService = ofAllRoutes && isServed.old && !isServed.new
            return change
        }
        return changes.sorted(
            byKey: { (NaturalText($0.stop.name ?? ""), ExactText($0.stop.id), $0.change.rawValue) }, using: <)
    }

    private static func add(_ trips: [ComparedTrip], to loads: inout [[Load]]) {
        for ofPath in trips.filter({ $0.daysLater == 0 }).grouped(by: { $0.signature.path }) {
            for group in ofPath.grouped(by: { $0.service }) {
                loads[group[0].service].append(Load(boardingStops: group[0].path.boardingStops, runCount: group.count))
            }
        }
    }

    private static func add(route: Int, making trips: [ComparedTrip], to routes: inout [[Int]]) {
        for trip in trips.uniqued(by: { $0.signature.path }) {
            for stop in trip.path.stops where routes[stop].last != route { routes[stop].append(route) }
        }
    }

    /// By stop: each pair of unequal numbers of departures that it has, and when.
    private func differentDepartures() throws -> [Int: [Both<Int>: AffectedDates]] {
        func count(_ loads: [Load], in counts: inout [Int]) {
            for load in loads {
                for stop in load.boardingStops { counts[stop] += load.runCount }
            }
        }
        var found: [Int: [Both<Int>: AffectedDates]] = [:]
        for kind in differentKinds {
            try cancellation.check()
            var counts: Both<[Int]> = loads.map(with: kinds[kind].calendar) { loads, calendar in
                var counts = [Int](repeating: 0, count: stops.matches.count)
                for service in loads.indices where calendar.runs(service) { count(loads[service], in: &counts) }
                return counts
            }
            count(movedLoads[kind] ?? [], in: &counts.old)
            for stop in stops.matches.indices where counts.old[stop] != counts.new[stop] {
                found[stop, default: [:]][counts.map { $0[stop] }, default: AffectedDates()].add(kinds[kind].dates)
            }
        }
        return found
    }

    /// Where a stop has a zone of its own in either release. A change of the whole feed's zone is one of its routes.
    private func zoneChange(at number: Int) -> Both<NamedZone>? {
        let zones: Both<NamedZone?> = stops.matches[number].map(with: releases) { stops, release in
            stops.first.flatMap { release.zones[$0.zoneKey] }
        }
        let isOwn = zones.old?.name != releases.old.feed.zoneName || zones.new?.name != releases.new.feed.zoneName
        return isOwn ? Both<NamedZone>(ifChanged: zones) : nil
    }

    private func change(at number: Int, departures: [Both<Int>: AffectedDates]) -> StopChange? {
        let rows = stops.matches[number].map { $0.first?.row }
        guard let stop = rows.new ?? rows.old else { return nil }
        var change = StopChange(Change(isInOld: rows.old != nil, isInNew: rows.new != nil), stop: stop)
        change.oldStop = rows.old
        if let start = rows.old?.coordinate, let end = stop.coordinate, start.distance(to: end) >= Self.leastMove {
            change.distanceMoved = start.distance(to: end).rounded(toOneIn: 10)
        }
        let zones = zoneChange(at: number)
        (change.oldTimeZone, change.timeZone) = (zones?.old.name, zones?.new.name)
        let calling = routes.map { Set($0[number]) }
        change.routesAdded = calling.new.subtracting(calling.old).sorted().map { routeNames[$0] }
        change.routesRemoved = calling.old.subtracting(calling.new).sorted().map { routeNames[$0] }
        for dates in departures.values { change.dates.add(dates) }
        let sample = departures.max {
            $0.value.rank(busyness: $0.key.old + $0.key.new) < $1.value.rank(busyness: $1.key.old + $1.key.new)
        }
        change.serviceDate = sample?.value.first
        (change.departuresBefore, change.departuresAfter) = (sample?.key.old, sample?.key.new)
        let isSame = change.change == .changed && !change.isRenamed && change.distanceMoved == nil && zones == nil
        return isSame && sample == nil && calling.old == calling.new ? nil : change
    }
}
