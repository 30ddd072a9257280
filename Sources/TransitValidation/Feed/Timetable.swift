import TransitFeedIO
import TransitModel

/// The rows of stop_times.txt that have one `trip_id`, in order of `stop_sequence`. There is at least one.
struct Trip: RandomAccessCollection {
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
    subscript(index: Int) -> StopTime {
        let call = calls[index]
        return StopTime(
            trip: id, line: entry.line(at: index), call: call, times: times[index].shifted(by: entry.start),
            onDemand: call.details < 0 ? nil : onDemand[call.details])
    }
}

/// stop_times.txt, with each sequence of calls and each set of running times stored once.
struct Timetable {
    var entries: [Trip.Entry] = []
    /// By the number of a trip's id: its place in `entries`, or -1.
    var places: [Int32] = []
    var patterns: [[PatternCall]] = []
    var timings: [[CallTimes]] = []
    var onDemand: [OnDemand] = []

    subscript(id: Text?) -> Trip? {
        place(of: id).map { trip(entries[$0]) }
    }

    func place(of id: Text?) -> Int? {
        guard let id, id.index < places.count, places[id.index] >= 0 else { return nil }
        return Int(places[id.index])
    }

    func trip(_ entry: Trip.Entry) -> Trip {
        Trip(entry: entry, calls: patterns[Int(entry.pattern)], times: timings[Int(entry.timing)], onDemand: onDemand)
    }

    /// The first trip of each pattern.
    var patternTrips: [Trip] { entries.uniqued(by: \.pattern).map(trip) }
}

extension WrittenFeed {
    /// Checks every trip, except that one with no findings clears all others with the same `likeness`. That must cover
    /// all that the check depends on, and nil passes a trip over.
    func checkTrips<Likeness: Hashable>(
        _ found: Tally, oncePer likeness: (Trip.Entry) -> Likeness?, _ check: (Trip) throws -> Void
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
    func checkPatterns(_ found: Tally, _ check: (Trip) throws -> Void) throws {
        try checkTrips(found, oncePer: \.pattern, check)
    }

    /// For a check that looks only at times, and not at the hour of the day.
    func checkTimings(_ found: Tally, _ check: (Trip) throws -> Void) throws {
        try checkTrips(found, oncePer: \.timing, check)
    }
}
