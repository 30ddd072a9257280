import TransitModel
import TransitQuery
import TransitStore

/// The place that a board's trips must go on to.
struct Destination {
    /// As they were named, without their platforms.
    let stops: [StoredStop]
    private let stopKeys: Set<StopKey>
    /// The calls there at which riders may get off, in the order of each pattern.
    private let exits: [PatternKey: [PatternStop]]
    private let schedule: Schedule

    init(_ stops: [StoredStop], in schedule: Schedule) throws {
        self.stops = stops
        self.schedule = schedule
        stopKeys = Set(try schedule.stops.withPlatforms(stops).map(\.key))
        let calls = try stopKeys.flatMap { try schedule.patterns.calls(atStop: $0) }
            .filter { BoardingRule.canAlight(at: $0.position, dropOffType: $0.dropOffType) }
        exits = Dictionary(grouping: calls.ordered { $0.position < $1.position }, by: \.pattern.key)
    }

    /// The first call there that follows a call of a pattern.
    func exit(after call: PatternStop) -> PatternStop? {
        exits[call.pattern.key]?.first { $0.position > call.position }
    }

    /// The first call after a position at which a run lets riders off there, or at the platform that it has moved to.
    func exit(of run: Run, after position: Int) -> Call? {
        run.calls[(position + 1)...].first { call in
            call.setsDown && !call.isSkipped
                && [call.stopKey, call.listed?.stopKey].contains { $0.map(stopKeys.contains) == true }
        }
    }

    func add(_ exit: Call, to row: inout Departure) throws {
        guard let stop = try exit.stopKey.map({ try schedule.stops[$0] }) else { return }
        let zone = try schedule.zones[stop.zoneKey]
        row.toStopID = stop.row.id
        row.toArrivesAt = exit.isTimed ? Timestamp(unixTime: exit.arrival.scheduled, in: zone) : nil
        row.toExpectedAt = exit.arrival.predicted.map { Timestamp(unixTime: $0, in: zone) }
        row.toDropOffType = exit.dropOffType
    }
}
