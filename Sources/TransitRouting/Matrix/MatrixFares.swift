import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Prices the journeys of a matrix. Its own search keeps no journeys, so `Search` finds again the one that takes each
/// pair's time. It points into the router's network, and must not outlive its query.
struct MatrixFares {
    let router: Router
    let source: any FareSource
    let options: FareOptions
    let window: DepartureWindow
    let starts: OriginWalks
    /// By origin: the Unix time at which its window begins.
    let departures: [Int]
    /// By destination.
    let lastWalks: Lists<FlatNetwork.Step>

    /// By destination: the fare of the journey with the median time, or where that is out of reach, with the shortest
    /// of the other percentiles.
    func fares(for times: OriginTimes) throws -> [Fare] {
        let seconds = times.seconds[0].indices.map { destination in
            let median = times.seconds[0][destination]
            return Int(
                median == OriginTimes.outOfReach ? times.seconds.map { $0[destination] }.min() ?? median : median)
        }
        var fares = [Fare](repeating: Fare(), count: seconds.count)
        var open: [Int] = []
        for destination in seconds.indices where seconds[destination] != OriginTimes.outOfReach {
            if seconds[destination] == times.onFoot[destination] {
                fares[destination].isComplete = true
            } else {
                open.append(destination)
            }
        }
        let firstWalks = starts.shortestWalks(from: [times.origin])
        for minute in 0..<window.minuteCount {
            guard let longest = open.map({ seconds[$0] }).max() else { break }
            let search = try router.search(
                from: firstWalks, at: departures[times.origin] + 60 * minute, length: longest)
            let soonest = soonestArrivals(of: search)
            var fareAtStop: [StopIndex: Fare] = [:]
            open = try open.filter { destination in
                guard let arrival = arrival(at: destination, after: seconds[destination], among: soonest) else {
                    return true
                }
                fares[destination] = try fareAtStop[arrival.stop] ?? fare(of: search.itinerary(endingWith: arrival))
                fareAtStop[arrival.stop] = fares[destination]
                return false
            }
        }
        return fares
    }

    private func soonestArrivals(of search: Search) -> IndexMap<RoutingStop, Arrival?> {
        var soonest = IndexMap<RoutingStop, Arrival?>(default: nil)
        for arrival in search.arrivals
        where soonest[arrival.stop].map({ (arrival.time, arrival.rideCount) < ($0.time, $0.rideCount) }) != false {
            soonest[arrival.stop] = arrival
        }
        return soonest
    }

    /// Nil unless the fastest way there takes just so many seconds. Among several, the fewest rides win, and then the
    /// least walking.
    private func arrival(at destination: Int, after seconds: Int, among soonest: IndexMap<RoutingStop, Arrival?>)
        -> Arrival?
    {
        var best: (arrival: Arrival, rank: (time: Int, rides: Int, walked: Int))?
        for walk in lastWalks[destination] {
            guard let arrival = soonest[StopIndex(Int(walk.target))] else { continue }
            let rank = (arrival.time + Int(walk.seconds), arrival.rideCount, arrival.walked + Int(walk.seconds))
            if best.map({ rank < $0.rank }) != false { best = (arrival, rank) }
        }
        return best?.rank.time == seconds ? best?.arrival : nil
    }

    private func fare(of itinerary: Itinerary) throws -> Fare {
        try router.schedule.checkCancellation()
        let rides = try itinerary.legs.enumerated().map { number, leg in
            var stops = leg.line.stops[leg.from.offset...leg.to.offset].map { $0.stop }
            // As in a journey's legs, whoever stays seated is taken to where the next trip begins.
            if let next = itinerary.legs.dropFirst(number + 1).first, next.staysSeated {
                stops.append(next.boarding.stop)
            }
            // Only a run that has changed is worth reading.
            let changed = router.lines.changedRun(of: leg.line.index) == nil ? nil : try router.ride(on: leg).0
            var ride = try FareRide(
                leg: number,
                routeID: changed?.routeID ?? leg.line.routeKey.map { try router.schedule.routes[$0].row.id },
                stops: stops.map { try router.stop($0).row },
                departsAt: router.timestamp(leg.departsAt, at: .stop(leg.boarding.stop)),
                arrivesAt: router.timestamp(leg.arrivesAt, at: .stop(leg.alighting.stop)))
            ride.staysSeated = leg.staysSeated
            ride.departureDelay = changed?.departureDelaySeconds ?? 0
            ride.arrivalDelay = changed?.arrivalDelaySeconds ?? 0
            return ride
        }
        return try source.fare(of: rides, for: options)
    }
}

/// Takes the pairs that are too dear out of reach, and notes what a reader of the fares should know.
struct FareLimiter {
    private let maxFare: Double?
    private var unknownCount: Int = 0
    private var currencies: [String] = []
    private var hints: [String] = []

    init(maxFare: Double?) {
        self.maxFare = maxFare
    }

    mutating func apply(_ fares: [Fare], to times: inout OriginTimes) {
        for (destination, fare) in fares.enumerated() {
            if let hint = fare.hint, !hints.contains(hint) { hints.append(hint) }
            guard let maxFare, times.seconds.contains(where: { $0[destination] != OriginTimes.outOfReach }) else {
                continue
            }
            if let currency = fare.total?.currency, !currencies.contains(currency) { currencies.append(currency) }
            if fare.amount == nil { unknownCount += 1 }
            guard fare.amount ?? .infinity > maxFare else { continue }
            for percentile in times.seconds.indices { times.seconds[percentile][destination] = OriginTimes.outOfReach }
        }
    }

    var warnings: [String] {
        var warnings = hints
        if unknownCount > 0 {
            warnings.append("left out for want of a known fare: \(Wording.count(unknownCount, "pair"))")
        }
        if currencies.count > 1 {
            warnings.append(
                "the highest fare was held against amounts in \(currencies.joined(separator: " and ")) alike")
        }
        return warnings
    }
}
