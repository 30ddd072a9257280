import TransitModel
import TransitQuery

/// Finds the stops of one `ReachQuery`.
struct Explorer {
    /// The earliest arrival at a stop, and the fewest rides that give it.
    private typealias Best = (time: Int, rides: Int)

    let router: Router
    /// Unix time.
    let start: Int
    private let origin: Terminus
    /// The most seconds that a stop may be away.
    private let length: Int
    private let foldsPlatforms: Bool
    private let limit: Int?

    init(_ query: ReachQuery, router: Router) throws {
        self.router = router
        limit = try QueryLimits.rows(query.limit)
        // The window's end is left out, but where the rider stands is always in reach.
        length = max(0, min(try QueryLimits.seconds(in: query.within, option: "within") - 1, router.horizon ?? .max))
        try router.validate(searchSeconds: length, option: "within")
        foldsPlatforms = query.foldsPlatforms
        origin = try router.terminus(query.origin)
        start = try router.unixTime(of: query.at, at: origin)
    }

    func answer() throws -> Answer<ReachedStop> {
        var search = Search(router.network, going: .forward, from: origin, to: nil, start: start, length: length)
        try search.run(maxRides: router.maxRides)

        var rows: [ReachedStop] = []
        for (index, (time, rides)) in try earliestArrivals(after: search.arrivals).enumerated()
        where time <= start + length {
            if foldsPlatforms, router.network.stops[index].stationKey != nil { continue }
            let stop = try router.stop(index)
            rows.append(
                ReachedStop(
                    stop: stop.row, arrivesAt: Timestamp(unixTime: time, in: try router.schedule.zone(stop.zoneKey)),
                    travelSeconds: time - start, transfers: max(0, rides - 1)))
        }
        // Sorting the indexes saves moving the rows, which are large.
        let order = rows.map { ($0.travelSeconds, ByteOrder($0.stop.feed), ByteOrder($0.stop.id)) }
        var answer = try Answer(rows.indices.sorted { order[$0] < order[$1] }.map { rows[$0] }, limit: limit) {
            try router.hintForNoStops(at: origin) ?? "the walk to the nearest stop takes longer than the window"
        }
        if !rows.isEmpty, search.arrivals.isEmpty { answer.hint = try hintForNoRides() }
        return answer
    }

    private func hintForNoRides() throws -> String {
        let times = Direction.forward.window(from: start, length: length)
        let reason = try router.hintForNoService(at: origin, during: times, listsArrivals: false)
        return "no ride fits in the window" + (reason.map { "; \($0)" } ?? "")
    }

    /// By stop. The time is `Int.max` at one that is not reached.
    private func earliestArrivals(after arrivals: [Search.Arrival]) throws -> [Best] {
        let network = router.network
        var best: [Best] = []
        func add(_ found: Best, at stop: Int) {
            best.grow(to: stop + 1, with: (.max, 0))
            if found < best[stop] { best[stop] = found }
        }
        for access in origin.access { add((start + access.seconds, 0), at: access.stop) }
        for arrival in arrivals {
            for walk in try network.footpaths.walks(from: arrival.stop) {
                add((arrival.time + walk.seconds, arrival.rides), at: walk.stop)
            }
        }
        for (stop, found) in best.enumerated() where found.time != .max {
            if let key = network.stops[stop].stationKey { add(found, at: try network.stops.index(of: key)) }
        }
        return best
    }
}
