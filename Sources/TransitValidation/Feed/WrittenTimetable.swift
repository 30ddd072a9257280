import TransitFeedIO
import TransitModel

/// The rows of stop_times.txt that have one `trip_id`, in order of `stop_sequence`. There is at least one.
struct WrittenTrip: RandomAccessCollection {
    /// What the timetable stores of a trip.
    struct Entry {
        let id: Text
        let pattern: Int32
        let timing: Int32
        /// What the timing counts from.
        let start: Int32
        let firstLine: Int
        /// Nil where the rows follow one another in the file, in order.
        let scatteredLines: [UInt32]?

        func line(at index: Int) -> Int {
            scatteredLines.map { Int($0[index]) } ?? firstLine + index
        }
    }

    let entry: Entry
    /// A call's `details` are its place in `onDemand`, or negative.
    let calls: [PatternCall]
    let times: [CallTimes]
    let onDemand: [OnDemand]

    var id: Text { entry.id }
    var startIndex: Int { 0 }
    var endIndex: Int { calls.count }

    @inline(__always)
    subscript(index: Int) -> WrittenStopTime {
        let call = calls[index]
        return WrittenStopTime(
            trip: id, line: entry.line(at: index), call: call, times: times[index].shifted(by: entry.start),
            onDemand: call.details < 0 ? nil : onDemand[call.details])
    }
}

/// stop_times.txt, with each sequence of calls and each set of running times stored once.
struct WrittenTimetable {
    var entries: [WrittenTrip.Entry] = []
    /// By the number of a trip's id: its place in `entries`, or -1.
    var places: [Int32] = []
    var patterns: [[PatternCall]] = []
    var timings: [[CallTimes]] = []
    var onDemand: [OnDemand] = []

    subscript(id: Text?) -> WrittenTrip? {
        place(of: id).map { trip(entries[$0]) }
    }

    func place(of id: Text?) -> Int? {
        guard let id, id.index < places.count, places[id.index] >= 0 else { return nil }
        return Int(places[id.index])
    }

    func trip(_ entry: WrittenTrip.Entry) -> WrittenTrip {
        WrittenTrip(
            entry: entry, calls: patterns[Int(entry.pattern)], times: timings[Int(entry.timing)], onDemand: onDemand)
    }

    /// The first trip of each pattern.
    var patternTrips: [WrittenTrip] { entries.uniqued(by: \.pattern).map(trip) }
}

extension WrittenFeed {
    /// Checks every trip, except that one with no findings clears all others with the same `likeness`. That must cover
    /// all that the check depends on, and nil passes a trip over.
    func checkTrips<Likeness: Hashable>(
        _ found: Tally, oncePer likeness: (WrittenTrip.Entry) -> Likeness?, _ check: (WrittenTrip) throws -> Void
    ) throws {
        var cleared: Set<Likeness> = []
        for entry in timetable.entries {
            guard let likeness = likeness(entry), !cleared.contains(likeness) else { continue }
            try cancellation.check()
            let countBefore = found.count
            try check(timetable.trip(entry))
            if found.count == countBefore { cleared.insert(likeness) }
        }
    }

    /// For a check that looks at no times.
    func checkPatterns(_ found: Tally, _ check: (WrittenTrip) throws -> Void) throws {
        try checkTrips(found, oncePer: \.pattern, check)
    }

    /// For a check that looks only at times, and not at the hour of the day.
    func checkTimings(_ found: Tally, _ check: (WrittenTrip) throws -> Void) throws {
        try checkTrips(found, oncePer: \.timing, check)
    }
}

/// The fields of a stop time that only on-demand service has.
struct OnDemand: Hashable {
    let locationGroup: Text?
    let location: Text?
    let windowStart: Int?
    let windowEnd: Int?
    let pickupBookingRule: Text?
    let dropOffBookingRule: Text?
    /// As they were written.
    let pickupType: Int?
    let dropOffType: Int?

    /// Nil for a row that has none of them.
    @inline(__always)
    init?(_ row: WrittenRow) {
        guard
            row.has(.startPickupDropOffWindow) || row.has(.endPickupDropOffWindow) || row.has(.locationGroupId)
                || row.has(.locationId) || row.has(.pickupBookingRuleId) || row.has(.dropOffBookingRuleId)
        else { return nil }
        (locationGroup, location) = (row.text(.locationGroupId), row.text(.locationId))
        (windowStart, windowEnd) = (row.int(.startPickupDropOffWindow), row.int(.endPickupDropOffWindow))
        (pickupBookingRule, dropOffBookingRule) = (row.text(.pickupBookingRuleId), row.text(.dropOffBookingRuleId))
        (pickupType, dropOffType) = (row.int(.pickupType), row.int(.dropOffType))
    }

    var hasWindow: Bool { windowStart != nil || windowEnd != nil }
    var pickup: BoardingChoice? { BoardingChoice(rawValue: pickupType ?? 0) }
    var dropOff: BoardingChoice? { BoardingChoice(rawValue: dropOffType ?? 0) }
    var windowStartText: String { ServiceTime.text(seconds: windowStart ?? 0) }
    var windowEndText: String { ServiceTime.text(seconds: windowEnd ?? 0) }
}

/// A row of stop_times.txt, put together again from its trip's pattern and timing.
struct WrittenStopTime {
    let trip: Text
    let line: Int
    let call: PatternCall
    let times: CallTimes
    let onDemand: OnDemand?

    var sequence: Int { call.sequence }
    var stop: Text? { call.stop < 0 ? nil : Text(number: call.stop) }
    var distance: Double? { call.distance.isNaN ? nil : call.distance }
    var arrival: Int? { times.arrival < 0 ? nil : Int(times.arrival) }
    var departure: Int? { times.departure < 0 ? nil : Int(times.departure) }
    var arrivalText: String? { arrival.map(ServiceTime.text(seconds:)) }
    var departureText: String? { departure.map(ServiceTime.text(seconds:)) }

    /// What it has in one of the fields that refer to other files.
    func text(_ field: FieldName) -> Text? {
        switch field {
        case .tripId: trip
        case .stopId: stop
        case .locationGroupId: onDemand?.locationGroup
        case .locationId: onDemand?.location
        case .pickupBookingRuleId: onDemand?.pickupBookingRule
        case .dropOffBookingRuleId: onDemand?.dropOffBookingRule
        default: nil
        }
    }
}
