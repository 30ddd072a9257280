import TransitModel
import TransitQuery
import TransitRealtime
import TransitStore

/// What predictions change in a network. A run that has some leaves its pattern and becomes a line of its own, so it
/// may overtake, skip stops and use other platforms.
struct LiveLines {
    /// The runs that are not made as scheduled.
    private(set) var withdrawn: [PatternKey: [CivilDate: Set<Run>]] = [:]
    private(set) var atStop: [StopIndex: [LineIndex]] = [:]
    private(set) var ofTrip: [TripKey: [LineIndex]] = [:]

    init() {}

    /// `scheduled` is a network without predictions.
    init(_ overlay: RealtimeOverlay, over scheduled: NetworkLoader, addingTo loader: LineLoader) throws {
        let tables = loader.schedule.tables
        var stopsOfPattern: [PatternKey: [TimedStop]] = [:]
        let updated = try overlay.liveRuns()
        for live in try updated + CarriedDelays(overlay: overlay, scheduled: scheduled).runs(after: updated) {
            let (run, pattern) = (live.timed.run, live.timed.pattern)
            withdrawn[pattern.key, default: [:]][live.day.date, default: []].insert(run)
            guard live.state == .running, loader.filter.allows(pattern.route),
                try !loader.usesWheelchair
                    || Self.takesWheelchairs(
                        live.wheelchairAccessible ?? tables.trips.wheelchairAccessible(run.tripKey))
            else { continue }
            let stops =
                try stopsOfPattern[pattern.key]
                ?? loader.timedStops(of: pattern)
            stopsOfPattern[pattern.key] = stops
            try add(live, through: stops, to: loader)
        }
        for trip in overlay.addedTrips where loader.filter.allows(trip.description.route) {
            if !loader.usesWheelchair || Self.takesWheelchairs(trip.wheelchairAccessible) { try add(trip, to: loader) }
        }
    }

    /// Every vehicle does that is not marked otherwise.
    private static func takesWheelchairs(_ wheelchairAccessible: Int?) -> Bool {
        wheelchairAccessible != 2
    }

    private mutating func add(_ live: LiveRun, through stops: [TimedStop], to loader: LineLoader) throws {
        let (run, timing) = (live.timed.run, live.timed.timing)
        let start = live.day.origin + run.startSeconds
        var times = RideTimes()
        for stop in stops {
            times.append(
                stop, arrival: start + Int(timing.arrivals[stop.position]),
                departure: start + Int(timing.departures[stop.position]), prediction: live.predictions[stop.position])
        }
        for group in times.groups() {
            let line = try addLine(for: group, source: .live(live), on: live.day, to: loader)
            let lane = group.lane(of: line, on: live.day, runs: [run])
            loader.add([lane], of: line.index, on: live.day.date)
            ofTrip[run.tripKey, default: []].append(line.index)
        }
    }

    private mutating func add(_ trip: AddedTrip, to loader: LineLoader) throws {
        var times = RideTimes()
        for (position, stop) in trip.calls.enumerated() {
            times.append(
                TimedStop(
                    stopKey: stop.stopKey, position: position, canBoard: stop.canBoard, canAlight: stop.canAlight),
                arrival: stop.arrivesAt, departure: stop.departsAt, prediction: stop.prediction)
        }
        for group in times.groups() {
            let line = try addLine(for: group, source: .added(trip), on: trip.day, to: loader)
            let lane = group.lane(of: line, on: trip.day, runs: [])
            loader.add([lane], of: line.index, on: trip.day.date)
        }
    }

    private mutating func addLine(
        for group: RideTimes.Group, source: Line.Source, on day: ServiceDay, to loader: LineLoader
    ) throws -> Line {
        let line = try loader.addLine(
            through: group.stops, source: source, dates: .only(day, span: group.span(on: day)))
        for stop in Set(line.stops.map(\.stop)) { atStop[stop, default: []].append(line.index) }
        return line
    }
}
