import TransitModel
import TransitQuery
import TransitStore

/// A pattern with some of its runs. All analysis starts from these, so that its work is done once for each pattern.
struct ServedPattern: Sendable {
    /// Nil for an added run.
    let pattern: Pattern?
    let route: StoredRoute?
    /// The calls at a stop at a known time, in order.
    let calls: [(call: ServedCall, stopKey: StopKey)]
    /// Never empty.
    private(set) var runs: [TripRun]

    /// Whether it only moves the vehicle, as to or from a depot: nobody may get on or off anywhere.
    var runsEmpty: Bool {
        calls.count > 1 && !calls.contains { $0.call.canBoard || $0.call.canAlight }
    }

    /// Nil where none of the runs is wanted.
    func keeping(_ isWanted: (TripRun) -> Bool) -> ServedPattern? {
        var kept = self
        kept.runs = runs.filter(isWanted)
        return kept.runs.isEmpty ? nil : kept
    }

    /// Its runs in groups, in the order of each group's first.
    func split<Key: Hashable>(by key: (TripRun) -> Key) -> [ServedPattern] {
        runs.grouped(by: key).map { ServedPattern(pattern: pattern, route: route, calls: calls, runs: $0) }
    }

    /// The same, with each run once for each of some days on which it is made.
    func dated(on days: [ZoneKey: [ServiceDay]], by calendars: CalendarCatalog) throws -> ServedPattern? {
        var dated = self
        dated.runs = try (pattern.flatMap { days[$0.zoneKey] } ?? []).flatMap { day in
            try runs.filter { try $0.timed.run.map { try calendars.operates($0, on: day.date) } == true }.map {
                $0.dated(on: day)
            }
        }
        return dated.runs.isEmpty ? nil : dated
    }

    /// The same, with only the trips that carry riders and that a filter allows.
    func narrowed(by filter: TripFilter) -> ServedPattern? {
        !runsEmpty && filter.allows(route) ? keeping { filter.allows(direction: $0.trip.direction) } : nil
    }
}

extension Schedule {
    /// Hands over a feed's patterns with their runs of any of some dates, or for nil with all that are ever made.
    func forEachServedPattern(in feed: StoredFeed, on dates: [CivilDate]?, _ body: (ServedPattern) throws -> Void)
        throws
    {
        for key in try tables.patterns.keys(among: feed.keys) {
            try checkCancellation()
            let pattern = try patterns[key]
            let made = try madeRuns(of: pattern, on: dates)
            guard !made.isEmpty else { continue }
            let calls = try patterns.calls(of: pattern).filter(\.isTimed).compactMap { listed in
                let call = ServedCall(
                    position: listed.position, canBoard: listed.canBoard, canAlight: listed.canAlight, listed: listed)
                return listed.stopKey.map { (call: call, stopKey: $0) }
            }
            let runs = made.map { timed, trip in
                TripRun(
                    TripRun.Trip(
                        id: trip.id, routeID: trip.routeID, direction: trip.direction, headsign: trip.headsign,
                        shapeID: trip.shapeID, blockID: trip.blockID),
                    TripRun.Times(run: timed.run, start: timed.run.startSeconds, timing: timed.timing), through: calls)
            }
            try body(ServedPattern(pattern: pattern, route: pattern.route, calls: calls, runs: runs))
        }
    }

    func servedPatterns(in feed: StoredFeed, on dates: [CivilDate]?) throws -> [ServedPattern] {
        var all: [ServedPattern] = []
        try forEachServedPattern(in: feed, on: dates) { all.append($0) }
        return all
    }

    /// A join reads the trip of every run. One date has few of them, so there each is looked up instead.
    private func madeRuns(of pattern: Pattern, on dates: [CivilDate]?) throws -> [(timed: TimedRun, trip: TripOutline)]
    {
        var made: [(timed: TimedRun, trip: TripOutline)] = []
        guard let dates else {
            try tables.runs.forEachRunWithTrip(of: pattern, where: { $0.serviceKey != nil }) { made.append(($0, $1)) }
            return made
        }
        func isMade(_ run: StoredRun) throws -> Bool { try dates.contains { try calendars.operates(run, on: $0) } }
        try tables.runs.forEachRun(of: pattern, where: isMade) { timed in
            let known: TripOutline? = made.last?.trip.key == timed.run.tripKey ? made.last?.trip : nil
            let trip: TripOutline = try known ?? tables.trips.outline(timed.run.tripKey)
            made.append((timed, trip))
        }
        return made
    }
}

extension Timetable {
    /// Lays the changes of some dates over a feed's patterns, whose runs are dated unless there is only one date. A run
    /// that has changed or is added gets a pattern of its own.
    func changing(_ patterns: [ServedPattern], of feed: StoredFeed, on dates: [CivilDate], areDated: Bool) throws
        -> [ServedPattern]
    {
        guard hasChanges else { return patterns }
        let runs = try (changedRuns() + addedRuns).filter { $0.feed.key == feed.key && dates.contains($0.day.date) }
        let ids = Set(runs.compactMap(\.id))
        let unchanged = patterns.compactMap { served in
            served.keeping { run in
                guard let stored = run.timed.run, let key = served.pattern?.key else { return true }
                return !ids.contains(RunID(stored, along: key, on: run.day?.date ?? dates[0]))
            }
        }
        return try unchanged + runs.filter { $0.state == .running }.map { try pattern(of: $0, isDated: areDated) }
    }

    /// With its expected times.
    private func pattern(of run: Run, isDated: Bool) throws -> ServedPattern {
        let calls: [(call: ServedCall, stopKey: StopKey)] = try run.calls.enumerated().compactMap { position, call in
            guard call.isTimed, let stopKey = call.stopKey else { return nil }
            let departs = try !call.isSkipped && DepartureRule(schedule).lists(run, at: position, asArrival: false)
            return (
                ServedCall(position: position, canBoard: departs, canAlight: call.canAlight && !call.isSkipped), stopKey
            )
        }
        let timing = Timing(
            arrivals: run.calls.map { Int32(clamping: $0.arrival.expected - run.day.origin) },
            departures: run.calls.map { Int32(clamping: $0.departure.expected - run.day.origin) })
        let trip = TripRun.Trip(
            id: run.trip.id, routeID: run.trip.routeID, direction: run.trip.direction, headsign: run.trip.headsign,
            shapeID: run.trip.stored?.shapeID, blockID: run.isAdded ? nil : run.trip.stored?.blockID)
        let served = TripRun(trip, TripRun.Times(run: run.id?.stored, start: 0, timing: timing), through: calls)
        return ServedPattern(
            pattern: try run.id.map { try schedule.patterns[$0.patternKey] }, route: run.trip.route, calls: calls,
            runs: [isDated ? served.dated(on: run.day) : served])
    }
}
