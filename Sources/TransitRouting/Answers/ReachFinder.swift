import TransitModel
import TransitQuery
import TransitStore

/// Finds the stops of one `ReachQuery`.
struct ReachFinder {
    var router: Router
    /// Unix time.
    let start: Int
    private let origin: JourneyEnd
    private let place: JourneyPlace
    /// The most seconds that a stop may be away.
    private let length: Int
    private let foldsPlatforms: Bool
    private let limit: Int?

    init(_ query: ReachQuery, router: Router) throws {
        self.router = router
        limit = try QueryLimits.rows(query.limit)
        length = try router.longestJourney(within: query.within, setting: .within)
        place = query.origin
        foldsPlatforms = query.foldsPlatforms
        origin = try router.journeyEnd(at: query.origin, going: .forward)
        start = try router.unixTime(of: query.at, at: origin)
    }

    func answer() throws -> Answer<ReachedStop> {
        let search = try router.search(from: origin.walks, at: start, length: length)

        let reached = try earliestArrivals(after: search.arrivals)
        var rows: [ReachedStop] = []
        rows.reserveCapacity(reached.count)
        for (index, seconds, rideCount) in reached {
            try router.schedule.checkCancellation()
            if foldsPlatforms, router.stops[index].stationKey != nil { continue }
            let stop = try router.stop(index)
            rows.append(
                ReachedStop(
                    stop: stop.row,
                    arrivesAt: Timestamp(unixTime: start + seconds, in: try router.schedule.zones[stop.zoneKey]),
                    travelSeconds: seconds, transfers: max(0, rideCount - 1)))
        }
        // Few tie on their seconds, so the texts are not copied into keys.
        let seconds = rows.map { $0.travelSeconds }
        func text(_ row: Int) -> (ExactText, ExactText) {
            (ExactText(rows[row].stop.feed), ExactText(rows[row].stop.id))
        }
        let sorted = sortedIndexes(count: rows.count) {
            seconds[$0] == seconds[$1] ? text($0) < text($1) : seconds[$0] < seconds[$1]
        }
        .map { rows[$0] }
        var answer = try Answer(sorted, limit: limit) {
            try router.hintForNoStops(at: origin) ?? "the walk to the nearest stop takes longer than the window"
        }
        guard !rows.isEmpty, router.maxRides > 0 else { return answer }
        answer.hint =
            try search.arrivals.isEmpty
            ? router.hintForNoRides(from: origin, during: start..<start + length + 1)
            : WheelchairAccess(router: router).hint(forFeedsNamed: Set(rows.map { $0.stop.feed }))
        return answer
    }

    func sketch() throws -> ReachSketch {
        let search = try router.search(from: origin.walks, at: start, length: length)
        let soonest = Dictionary(try earliestArrivals(after: search.arrivals).map { ($0.stop, $0.seconds) }) { $1 }
        let quickest = search.arrivals.filter { $0.time <= soonest[$0.stop] ?? -1 }
        return try router.sketch(
            from: origin, named: router.find(place).placeName, at: start, by: search, quickest: quickest)
    }

    /// One for each stop that is reached in time. A station is reached with the first of its platforms.
    private func earliestArrivals(after arrivals: [Arrival]) throws -> [Reached.Best] {
        var reached = Reached(length: length)
        for walk in origin.walks { reached.take(walk, startingAt: 0) }
        for arrival in arrivals.ordered(by: { ($0.rideCount, $0.time) < ($1.rideCount, $1.time) }) {
            reached.rideCount = arrival.rideCount
            try router.footpaths.footpaths(from: .stop(arrival.stop), going: .forward)
                .forEachWalk(startingAt: arrival.time, until: length, bettering: &reached)
        }
        // A wheelchair may get to a platform from which only steps lead out.
        var deadEnds: Set<StopIndex> = []
        for (platform, time, rideCount) in reached.all {
            if try !router.footpaths.ways.canSetOut(from: .stop(platform), going: .backward) {
                deadEnds.insert(platform)
            } else if let station = router.stops[platform].stationKey {
                reached.rideCount = rideCount
                reached.take(Walk(stop: try router.stops.index(of: station), seconds: 0), startingAt: time)
            }
        }
        return deadEnds.isEmpty ? reached.all : reached.all.filter { !deadEnds.contains($0.stop) }
    }
}

/// The soonest that a rider is at each stop, in seconds from the start, and the fewest rides that give it.
private struct Reached: TimesAtStops {
    typealias Best = (stop: StopIndex, seconds: Int, rideCount: Int)

    let length: Int
    /// Of the walks that are being taken.
    var rideCount: Int = 0
    var settledClusters: SettledClusters = SettledClusters()
    var all: [Best] = []
    var places: IndexMap<RoutingStop, TypedIndex<Best>?> = IndexMap(default: nil)

    func timeToBeat(at stop: StopIndex) -> Int { places[stop].map { all[$0].seconds } ?? length + 1 }
    func longestWalk(within seconds: Int) -> Int { seconds }

    mutating func take(_ walk: Walk, startingAt start: Int) {
        let best = (walk.stop, start + walk.seconds, rideCount)
        guard start + walk.seconds <= length else { return }
        guard let place = places[walk.stop] else { return places[walk.stop] = all.add(best) }
        if (start + walk.seconds, rideCount) < (all[place].seconds, all[place].rideCount) { all[place] = best }
    }
}
