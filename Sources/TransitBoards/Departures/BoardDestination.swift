import TransitModel
import TransitQuery
import TransitStore

/// The place that a board's trips must go on to.
struct BoardDestination {
    /// As they were named, without their platforms.
    let stops: [StoredStop]
    private let stopKeys: Set<StopKey>
    /// The calls there at which riders may get off, in the order of each pattern.
    private let exits: [PatternKey: [PatternStop]]
    private let callsOfPatterns: KeyCache<PatternsTable, [PatternStop]> = KeyCache()
    private let schedule: Schedule
    /// Finds the fare of a ride here.
    var price: ((FareRide) throws -> Fare)?

    init(_ stops: [StoredStop], in schedule: Schedule) throws {
        self.stops = stops
        self.schedule = schedule
        stopKeys = Set(try schedule.stops.withPlatforms(stops).map(\.key))
        let calls = try stopKeys.flatMap { try schedule.patterns.calls(atStop: $0) }
            .filter { BoardingRule.canAlight(at: $0.position, dropOffType: $0.dropOffType) }
        exits = Dictionary(grouping: calls.ordered { $0.position < $1.position }, by: \.pattern.key)
    }

    /// A scheduled run's calls after one of them, up to the first there.
    func callsOnward(from event: StopEvent) throws -> [Call]? {
        guard let exit = exit(after: event.call) else { return nil }
        let key = event.call.pattern.key
        let calls = try callsOfPatterns.value(for: key) { try schedule.patterns.calls(of: event.call.pattern) }
        return calls[event.call.position + 1...exit.position].map { Call($0, by: event.timed, on: event.day) }
    }

    /// The first call there that follows a call of a pattern.
    func exit(after call: PatternStop) -> PatternStop? {
        exits[call.pattern.key]?.first { $0.position > call.position }
    }

    /// The calls after a position, up to the first at which a run lets riders off there, or at the platform that it has
    /// moved to.
    func callsOnward(of run: Run, after position: Int) -> [Call]? {
        let exit = run.calls[(position + 1)...].firstIndex { call in
            call.setsDown && !call.isSkipped
                && [call.stopKey, call.listed?.stopKey].contains { $0.map(stopKeys.contains) == true }
        }
        return exit.map { Array(run.calls[position + 1...$0]) }
    }

    /// `calls` lead from the row's own to the exit.
    func add(rideThrough calls: [Call], to row: inout Departure) throws {
        let (entry, exit) = (calls[0], calls[calls.count - 1])
        guard let stop = try exit.stopKey.map({ try schedule.stops[$0] }) else { return }
        let zone = try schedule.zones[stop.zoneKey]
        row.toStopID = stop.row.id
        row.toArrivesAt = exit.isTimed ? Timestamp(unixTime: exit.arrival.scheduled, in: zone) : nil
        row.toExpectedAt = exit.arrival.predicted.map { Timestamp(unixTime: $0, in: zone) }
        row.toDropOffType = exit.dropOffType
        guard let price else { return }
        guard exit.isTimed else { return row.fare = Fare() }
        var ride = FareRide(
            leg: 0, routeID: row.routeID, stops: try calls.compactMap { $0.stopKey }.map { try schedule.stops[$0].row },
            departsAt: Timestamp(unixTime: entry.departure.expected, utcOffset: row.departsAt.utcOffset),
            arrivesAt: Timestamp(unixTime: exit.arrival.expected, in: zone))
        (ride.departureDelay, ride.arrivalDelay) = (entry.departure.delay ?? 0, exit.arrival.delay ?? 0)
        row.fare = try price(ride)
    }
}
