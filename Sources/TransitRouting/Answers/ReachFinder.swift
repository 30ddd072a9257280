import TransitModel
import TransitQuery
import TransitStore

/// Finds the stops of one `ReachQuery`.
struct ReachFinder {
    /// The earliest arrival at a stop, and the fewest rides that give it.
    private typealias Best = (stop: StopIndex, time: Int, rideCount: Int)

    var router: Router
    /// Unix time.
    let start: Int
    private let origin: JourneyEnd
    /// The most seconds that a stop may be away.
    private let length: Int
    private let foldsPlatforms: Bool
    private let limit: Int?

    init(_ query: ReachQuery, router: Router) throws {
        self.router = router
        limit = try QueryLimits.rows(query.limit)
        length = try router.longestJourney(within: query.within, setting: .within)
        foldsPlatforms = query.foldsPlatforms
        origin = try router.journeyEnd(at: query.origin, going: .forward)
        start = try router.unixTime(of: query.at, at: origin)
    }

    func answer() throws -> Answer<ReachedStop> {
        let search = try router.completed(
            Search(going: .forward, from: origin.walks, to: [], start: start, length: length, maxRides: router.maxRides)
        )

        let reached = try earliestArrivals(after: search.arrivals)
        var rows: [ReachedStop] = []
        rows.reserveCapacity(reached.count)
        for (index, time, rideCount) in reached {
            try router.schedule.checkCancellation()
            if foldsPlatforms, router.loader.stops[index].stationKey != nil { continue }
            let stop = try router.stop(index)
            rows.append(
                ReachedStop(
                    stop: stop.row, arrivesAt: Timestamp(unixTime: time, in: try router.schedule.zones[stop.zoneKey]),
                    travelSeconds: time - start, transfers: max(0, rideCount - 1)))
        }
        // Few tie on their seconds, so the texts are not copied into keys.
        let seconds = rows.map { $0.travelSeconds }
        func text(_ row: Int) -> (ExactText, ExactText) {
            (ExactText(rows[row].stop.feed), ExactText(rows[row].stop.id))
        }
        let sorted = rows.indices.sorted {
            seconds[$0] == seconds[$1] ? text($0) < text($1) : seconds[$0] < seconds[$1]
        }
        .map { rows[$0] }
        var answer = try Answer(sorted, limit: limit) {
            try router.hintForNoStops(at: origin) ?? "the walk to the nearest stop takes longer than the window"
        }
        guard !rows.isEmpty else { return answer }
        answer.hint =
            try search.arrivals.isEmpty
            ? router.hintForNoRides(from: origin, during: start..<start + length + 1)
            : WheelchairAccess(router: router).hint(forFeedsNamed: Set(rows.map { $0.stop.feed }))
        return answer
    }

    /// One for each stop that is reached in time. A station is reached with the first of its platforms.
    private func earliestArrivals(after arrivals: [Arrival]) throws -> [Best] {
        var all: [Best] = []
        var places = IndexMap<RoutingStop, TypedIndex<Best>?>(default: nil)
        func reach(_ stop: StopIndex, at time: Int, rideCount: Int) {
            guard time <= start + length else { return }
            if let place = places[stop] {
                if (time, rideCount) < (all[place].time, all[place].rideCount) { all[place] = (stop, time, rideCount) }
            } else {
                places[stop] = all.add((stop, time, rideCount))
            }
        }
        for walk in origin.walks { reach(walk.stop, at: start + walk.seconds, rideCount: 0) }
        var settled = SettledClusters()
        for arrival in arrivals.sorted(by: { ($0.rideCount, $0.time) < ($1.rideCount, $1.time) }) {
            let walks = try router.footpaths.footpaths(from: .stop(arrival.stop), going: .forward)
                .walks(startingAt: arrival.time, until: start + length, settled: &settled) { stop in
                    places[stop].map { all[$0].time } ?? .max
                }
            for walk in walks {
                reach(walk.stop, at: arrival.time + walk.seconds, rideCount: arrival.rideCount)
            }
        }
        // A wheelchair may get to a platform from which only steps lead out.
        var deadEnds: Set<StopIndex> = []
        let stops = router.loader.stops
        for (platform, time, rideCount) in all {
            if try !router.footpaths.ways.canSetOut(from: .stop(platform), going: .backward) {
                deadEnds.insert(platform)
            } else if let station = stops[platform].stationKey {
                reach(try stops.index(of: station), at: time, rideCount: rideCount)
            }
        }
        return deadEnds.isEmpty ? all : all.filter { !deadEnds.contains($0.stop) }
    }
}
