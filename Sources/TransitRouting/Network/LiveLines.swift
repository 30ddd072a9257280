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

    /// Nil without predictions.
    private(set) var overlay: RealtimeOverlay?

    init() {}

    init(_ overlay: RealtimeOverlay, in network: Network) throws {
        self.overlay = overlay
        let callCache = KeyCache<[TimedCall]>()
        for run in try overlay.liveRuns() {
            let pattern = run.timed.pattern
            withdrawn[pattern.key, default: [:]][run.day.date, default: []].insert(run.timed.run)
            guard run.state == .running, network.filter.allows(pattern.route),
                try !network.settings.usesWheelchair || Wheelchair.fits(run.timed.run, in: network.schedule)
            else { continue }
            try add(run, calls: callCache.value(for: pattern.key) { try network.calls(of: pattern) }, to: network)
        }
        for trip in overlay.addedTrips where network.filter.allows(trip.route) { try add(trip, to: network) }
    }

    private mutating func add(_ live: LiveRun, calls: [TimedCall], to network: Network) throws {
        guard calls.count > 1 else { return }
        let (run, timing, pattern) = (live.timed.run, live.timed.timing, live.timed.pattern)
        let start = live.day.origin + run.startSeconds
        var times = RideTimes()
        for position in calls.map(\.position) {
            times.append(
                arrival: start + Int(timing.arrivals[position]), departure: start + Int(timing.departures[position]),
                prediction: live.predictions[position])
        }
        let continuations = try network.rules.namedTrips(on: pattern)[run.tripKey]
        let vehicle = Vehicle(routeKey: pattern.route?.key, tripKey: continuations == nil ? nil : run.tripKey)
        for group in times.groups() {
            let lane = group.lane(on: live.day, runs: [run], vehicle: vehicle, continuations: continuations)
            let line = try network.addLine(
                calls: zip(calls, group.boards).map { $0.changed(by: live.predictions[$0.position], boards: $1) },
                source: .live(live, lane), namesTrips: continuations != nil)
            byTrip[run.tripKey, default: []].append(line)
            index(line)
        }
    }

    private mutating func add(_ trip: AddedTrip, to network: Network) throws {
        guard trip.calls.count > 1 else { return }
        var times = RideTimes()
        for call in trip.calls {
            times.append(arrival: call.arrivesAt, departure: call.departsAt, prediction: call.prediction)
        }
        for group in times.groups() {
            let lane = group.lane(
                on: trip.day, runs: [], vehicle: Vehicle(routeKey: trip.route?.key), continuations: nil)
            let calls = trip.calls.enumerated().map { position, call in
                TimedCall(stopKey: call.stopKey, position: position, canBoard: call.canBoard, canAlight: call.canAlight)
                    .changed(by: call.prediction, boards: group.boards[position])
            }
            index(try network.addLine(calls: calls, source: .added(trip, lane), namesTrips: false))
        }
    }

    private mutating func index(_ line: Line) {
        for stop in Set(line.calls.map(\.stop)) { byStop[stop, default: []].append(line) }
    }
}

extension TimedCall {
    fileprivate func changed(by prediction: StopPrediction, boards: Bool) -> TimedCall {
        TimedCall(
            stopKey: prediction.assignedStopKey ?? stopKey, position: position,
            canBoard: canBoard && boards && !prediction.isSkipped, canAlight: canAlight && !prediction.isSkipped)
    }
}
