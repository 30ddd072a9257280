import TransitModel
import TransitQuery
import TransitRealtime

/// What predictions change in a network. A run that has some leaves its pattern and becomes a line of its own, so it
/// may overtake, skip stops and use other platforms.
struct LiveLines {
    /// By pattern and date, the runs that are not made as scheduled.
    private(set) var withdrawn: [Int: [CivilDate: Set<Run>]] = [:]
    private(set) var byStop: [Int: [Line]] = [:]
    private(set) var byTrip: [Int: [Line]] = [:]

    init() {}

    init(_ overlay: RealtimeOverlay, in network: Network) throws {
        let haltCache = KeyCache<[Network.Halt]>()
        for run in try overlay.liveRuns() {
            let pattern = run.timed.pattern
            withdrawn[pattern.key, default: [:]][run.day.date, default: []].insert(run.timed.run)
            guard run.state == .running, network.filter.allows(pattern.route),
                try !network.settings.usesWheelchair || Self.isAccessible(run, in: network.schedule)
            else { continue }
            try add(run, halts: haltCache.value(for: pattern.key) { try network.halts(of: pattern) }, to: network)
        }
        for trip in overlay.addedTrips where network.filter.allows(trip.route) { try add(trip, to: network) }
    }

    private mutating func add(_ live: LiveRun, halts: [Network.Halt], to network: Network) throws {
        guard halts.count > 1 else { return }
        let (run, timing, pattern) = (live.timed.run, live.timed.timing, live.timed.pattern)
        let start = live.day.origin + run.startSeconds
        var times = ExpectedTimes()
        for position in halts.map(\.position) {
            times.append(
                arrival: start + Int(timing.arrivals[position]), departure: start + Int(timing.departures[position]),
                prediction: live.stops[position])
        }
        let continuations = try network.rules.namedTrips(on: pattern)[run.tripKey]
        let lane = times.lane(
            on: live.day, runs: [run],
            vehicle: Vehicle(routeKey: pattern.route?.key, tripKey: continuations == nil ? nil : run.tripKey),
            continuations: continuations)
        let line = try network.addLine(
            halts: halts.map { $0.changed(by: live.stops[$0.position]) }, source: .live(live, lane),
            namesTrips: continuations != nil)
        byTrip[run.tripKey, default: []].append(line)
        index(line)
    }

    private mutating func add(_ trip: AddedTrip, to network: Network) throws {
        guard trip.calls.count > 1 else { return }
        var times = ExpectedTimes()
        for call in trip.calls {
            times.append(arrival: call.arrivesAt, departure: call.departsAt, prediction: call.prediction)
        }
        let lane = times.lane(on: trip.day, runs: [], vehicle: Vehicle(routeKey: trip.route?.key), continuations: nil)
        let halts = trip.calls.enumerated().map { position, call in
            Network.Halt(stopKey: call.stopKey, position: position, canBoard: call.canBoard, canAlight: call.canAlight)
                .changed(by: call.prediction)
        }
        index(try network.addLine(halts: halts, source: .added(trip, lane), namesTrips: false))
    }

    private mutating func index(_ line: Line) {
        for stop in Set(line.stops.map(\.stop)) { byStop[stop, default: []].append(line) }
    }

    private static func isAccessible(_ run: LiveRun, in schedule: Schedule) throws -> Bool {
        let sql = "SELECT wheelchair_accessible FROM _trips WHERE trip_key = ?"
        return try schedule.database.fetchInt(sql, [run.timed.run.tripKey]) != 2
    }
}

extension Network.Halt {
    fileprivate func changed(by prediction: StopPrediction) -> Network.Halt {
        Network.Halt(
            stopKey: prediction.assignedStopKey ?? stopKey, position: position,
            canBoard: canBoard && !prediction.isSkipped, canAlight: canAlight && !prediction.isSkipped)
    }
}
