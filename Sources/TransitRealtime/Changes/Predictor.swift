import TransitModel
import TransitQuery
import TransitStore

/// Lays one trip update over its run.
struct Predictor {
    private let source: SourcedUpdate
    private let timed: TimedRun
    private let pattern: PatternOutline
    /// How much later than `timed` the vehicle set out.
    private let shift: Int
    private let lookup: FeedLookup

    init(_ source: SourcedUpdate, on timed: TimedRun, shift: Int, lookup: FeedLookup) throws {
        self.source = source
        self.timed = timed
        self.shift = shift
        self.lookup = lookup
        pattern = try lookup.outline(of: timed.pattern)
    }

    /// For a run that is as `timed` has it. It returns the number of stop updates that found no call.
    func apply(to run: inout Run) throws -> Int {
        let (updates, properties) = (try source.stops(), source.update.properties)
        let start = run.day.origin + timed.run.startSeconds + shift
        let placement = try CallFinder(updates, of: source, on: timed, start: start, lookup: lookup).place()
        let firstTimed = pattern.stops.firstIndex(where: \.isTimed)
        run.trip.headsign = properties.headsign ?? run.trip.headsign
        run.trip.shortName = properties.shortName ?? run.trip.shortName
        run.wheelchairAccessible = source.update.vehicle.wheelchairAccessible ?? run.wheelchairAccessible
        var delay = source.update.delay
        for (position, index) in placement.indexes.enumerated() {
            var call = run.calls[position]
            let arrival = call.isTimed ? call.arrival.scheduled + shift : nil
            let departure = call.isTimed ? call.departure.scheduled + shift : nil
            var expected = (arrival: sum(arrival, delay), departure: sum(departure, delay))
            call.headsign = properties.headsign
            if let index {
                let update = updates[index]
                switch update.relationship {
                case .skipped:
                    (expected, call.isSkipped) = ((nil, nil), true)
                case .noData:
                    (expected, delay) = ((nil, nil), nil)
                case .served:
                    expected = Self.times(
                        from: update, arrival: arrival, departure: departure, carriedDelay: delay,
                        isFirstStop: position == firstTimed)
                    delay = difference(expected.departure, departure)
                }
                let assigned = try assignedStop(in: update, isRenamed: placement.renamed.contains(position))
                call.stopKey = assigned?.key ?? call.stopKey
                addProperties(of: update, at: position, to: &call)
            }
            (call.arrival.predicted, call.departure.predicted) = expected
            run.calls[position] = call
        }
        return placement.unplacedCount
    }

    /// The times that an update gives its own stop, where `arrival` and `departure` are scheduled.
    static func times(from update: StopUpdate, arrival: Int?, departure: Int?, carriedDelay: Int?, isFirstStop: Bool)
        -> (arrival: Int?, departure: Int?)
    {
        switch (update.arrival.expected(scheduled: arrival), update.departure.expected(scheduled: departure)) {
        case (let arrives?, nil):
            // An early vehicle stands until its time where the timetable has it wait. A late one does not wait.
            let waits = isFirstStop || departure != arrival
            return (arrives, waits ? max(arrives, departure ?? arrives) : arrives)
        case (nil, let departs?):
            let arrives = sum(arrival, carriedDelay ?? difference(departs, departure)) ?? departs
            return (min(arrives, departs), departs)
        case (let arrives, let departs):
            return (arrives, departs)
        }
    }

    /// Adds what an update changes at its stop other than times.
    private func addProperties(of update: StopUpdate, at position: Int, to call: inout Call) {
        call.headsign = source.text(at: update.headsign) ?? call.headsign
        guard call.isTimed else { return }
        if let type = update.pickupType {
            call.pickupType = type
            call.canBoard = BoardingRule.canBoard(at: position, of: pattern.stops.count, pickupType: type)
        }
        if let type = update.dropOffType {
            call.dropOffType = type
            call.canAlight = BoardingRule.canAlight(at: position, dropOffType: type)
        }
    }

    /// Producers that predate `assigned_stop_id` announce another platform by giving it as the `stop_id`.
    private func assignedStop(in update: StopUpdate, isRenamed: Bool) throws -> StoredStop? {
        guard update.assignedStopID.isEmpty else {
            return try lookup.stop(at: update.assignedStopID, of: source, on: timed.run)
        }
        guard update.relationship == .served, isRenamed,
            let stop = try lookup.stop(at: update.stopID, of: source, on: timed.run)
        else { return nil }
        return stop.parentKey != nil && stop.row.locationType == 0 ? stop : nil
    }
}

private func sum(_ time: Int?, _ delay: Int?) -> Int? {
    guard let time, let delay else { return nil }
    return time + delay
}

private func difference(_ expected: Int?, _ scheduled: Int?) -> Int? {
    guard let expected, let scheduled else { return nil }
    return expected - scheduled
}
