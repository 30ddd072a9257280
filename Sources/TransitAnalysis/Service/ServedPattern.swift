import TransitModel
import TransitQuery
import TransitStore

/// A pattern with some of its runs. All analysis starts from these, so that its work is done once for each pattern.
final class ServedPattern: Sendable {
    /// Nil for an added run.
    let pattern: Pattern?
    let route: StoredRoute?
    /// The calls at a stop at a known time, in order.
    let calls: [ServedCall]
    /// Never empty.
    let runs: [TripRun]

    init?(_ pattern: Pattern?, route: StoredRoute?, calls: [ServedCall], runs: [TripRun]) {
        guard !runs.isEmpty else { return nil }
        self.pattern = pattern
        self.route = route
        self.calls = calls
        self.runs = runs
    }

    /// Whether it only moves the vehicle, as to or from a depot: nobody may get on or off anywhere.
    var runsEmpty: Bool { calls.count > 1 && !calls.contains { $0.canBoard || $0.canAlight } }

    /// Nil where none of the runs is wanted.
    func keeping(_ isWanted: (TripRun) -> Bool) -> ServedPattern? {
        with(runs.filter(isWanted))
    }

    /// Its runs in groups, in the order of each group's first.
    func split<Key: Hashable>(by key: (TripRun) -> Key) -> [ServedPattern] {
        let first = key(runs[0])
        return runs.allSatisfy { key($0) == first } ? [self] : runs.grouped(by: key).compactMap(with)
    }

    /// The same, with each run once for each of some days on which it is made.
    func dated(on days: [ZoneKey: [ServiceDay]], by calendars: CalendarCatalog) throws -> ServedPattern? {
        var dated: [TripRun] = []
        for day in pattern.flatMap({ days[$0.zoneKey] }) ?? [] {
            for run in runs {
                guard let stored = run.stored, try calendars.operates(stored, on: day.date) else { continue }
                dated.append(
                    TripRun(run.trip, stored: stored, start: run.start, timing: run.timing, through: calls, on: day))
            }
        }
        return with(dated)
    }

    /// The same, with each run standing for some number of dates. Nil where all of those are 0.
    func counted(by dateCount: (StoredRun) throws -> Int) rethrows -> ServedPattern? {
        try with(
            runs.compactMap { run in
                guard let stored = run.stored, case let count = try dateCount(stored), count > 0 else { return nil }
                return TripRun(
                    run.trip, stored: stored, start: run.start, timing: run.timing, through: calls, dateCount: count)
            })
    }

    /// The same, with only the trips that carry riders and that a filter allows.
    func narrowed(by filter: TripFilter) -> ServedPattern? {
        !runsEmpty && filter.allows(route) ? keeping { filter.allows(direction: $0.trip.direction) } : nil
    }

    private func with(_ runs: [TripRun]) -> ServedPattern? {
        ServedPattern(pattern, route: route, calls: calls, runs: runs)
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
            let calls: [ServedCall] = try patterns.calls(of: pattern).compactMap { call in
                guard call.isTimed, let stopKey = call.stopKey else { return nil }
                return ServedCall(
                    position: call.position, stopKey: stopKey, canBoard: call.canBoard, canAlight: call.canAlight,
                    listed: call)
            }
            let runs = made.map { timed, trip in
                TripRun(
                    ServedTrip(
                        id: trip.id, routeID: trip.routeID, direction: trip.direction, headsign: trip.headsign,
                        shapeID: trip.shapeID, blockID: trip.blockID),
                    stored: timed.run, start: timed.run.startSeconds, timing: timed.timing, through: calls)
            }
            try ServedPattern(pattern, route: pattern.route, calls: calls, runs: runs).map(body)
        }
    }

    func servedPatterns(in feed: StoredFeed, on dates: [CivilDate]?) throws -> [ServedPattern] {
        var all: [ServedPattern] = []
        try forEachServedPattern(in: feed, on: dates) { all.append($0) }
        return all
    }

    /// A feed's runs over a range of dates, each once, with the number of its dates. Only changes are read date by date.
    func servedPatterns(in feed: StoredFeed, over dates: ClosedRange<CivilDate>, changedBy source: (any ChangeSource)?)
        throws -> [ServedPattern]
    {
        var changed: [ServedPattern] = []
        // By a run's id on the first date, which stands for it on all of them.
        var changedDateCounts: [RunID: Int] = [:]
        for day in dates.lowerBound.dayNumber...dates.upperBound.dayNumber {
            guard let source else { break }
            try checkCancellation()
            let date = CivilDate(dayNumber: day)
            let timetable = try Timetable(self, changedBy: source, at: now, on: .date(date), in: FeedScope(feed))
            let (ids, patterns) = try timetable.changedPatterns(of: feed, on: [date], areDated: false)
            changed += patterns
            for id in ids where try calendars.operates(id.stored, on: date) {
                changedDateCounts[RunID(id.stored, along: id.patternKey, on: dates.lowerBound), default: 0] += 1
            }
        }
        var dateCounts: [ServiceKey: Int] = [:]
        let unchanged: [ServedPattern] = try servedPatterns(in: feed, on: nil).compactMap { served in
            try served.counted { run in
                guard let service = run.serviceKey, let key = served.pattern?.key else { return 0 }
                let count = try dateCounts[service] ?? calendars[service].runningDayCount(within: dates)
                dateCounts[service] = count
                return count - changedDateCounts[RunID(run, along: key, on: dates.lowerBound), default: 0]
            }
        }
        return unchanged + changed
    }

    /// A join reads the trip of every run. One date has few of them, so there each is looked up instead.
    private func madeRuns(of pattern: Pattern, on dates: [CivilDate]?) throws -> [(timed: TimedRun, trip: StoredTrip)] {
        var made: [(timed: TimedRun, trip: StoredTrip)] = []
        guard let dates else {
            try tables.runs.forEachRunWithTrip(of: pattern, where: { $0.serviceKey != nil }) { made.append(($0, $1)) }
            return made
        }
        func isMade(_ run: StoredRun) throws -> Bool { try dates.contains { try calendars.operates(run, on: $0) } }
        try tables.runs.forEachRun(of: pattern, where: isMade) { timed in
            let known: StoredTrip? = made.last?.trip.key == timed.run.tripKey ? made.last?.trip : nil
            let trip: StoredTrip = try known ?? tables.trips.untranslatedTrip(timed.run.tripKey)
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
        let (ids, changed) = try changedPatterns(of: feed, on: dates, areDated: areDated)
        let unchanged = patterns.compactMap { served in
            served.keeping { run in
                guard let stored = run.stored, let key = served.pattern?.key else { return true }
                return !ids.contains(RunID(stored, along: key, on: run.day?.date ?? dates[0]))
            }
        }
        return unchanged + changed
    }

    /// The stored runs that are not as scheduled, and what runs in their place or is added.
    fileprivate func changedPatterns(of feed: StoredFeed, on dates: [CivilDate], areDated: Bool) throws
        -> (replaced: Set<RunID>, patterns: [ServedPattern])
    {
        let runs = try (changedRuns() + addedRuns).filter { $0.feed.key == feed.key && dates.contains($0.day.date) }
        let patterns = try runs.filter { $0.state == .running }.compactMap { try pattern(of: $0, isDated: areDated) }
        return (Set(runs.compactMap(\.id)), patterns)
    }

    /// With its expected times.
    private func pattern(of run: Run, isDated: Bool) throws -> ServedPattern? {
        let calls: [ServedCall] = try run.calls.enumerated().compactMap { position, call in
            guard call.isTimed, !call.isSkipped, let stopKey = call.stopKey else { return nil }
            // Where its first or last stops are skipped, the trip starts or ends at the next that it serves.
            let isStart = position > 0 && run.calls[..<position].allSatisfy(\.isSkipped)
            let isEnd = position < run.calls.count - 1 && run.calls[(position + 1)...].allSatisfy(\.isSkipped)
            let departs = try !isEnd && DepartureRule(schedule).lists(run, at: position, asArrival: false)
            return ServedCall(
                position: position, stopKey: stopKey, canBoard: departs, canAlight: call.canAlight && !isStart)
        }
        guard !calls.isEmpty else { return nil }
        let timing = Timing(
            arrivals: run.calls.map { Int32(clamping: $0.arrival.expected - run.day.origin) },
            departures: run.calls.map { Int32(clamping: $0.departure.expected - run.day.origin) })
        let trip = ServedTrip(
            id: run.trip.id, routeID: run.trip.routeID, direction: run.trip.direction, headsign: run.trip.headsign,
            shapeID: run.trip.stored?.shapeID, blockID: run.isAdded ? nil : run.trip.stored?.blockID)
        let served = TripRun(
            trip, stored: run.id?.stored, start: 0, timing: timing, through: calls, on: isDated ? run.day : nil)
        let pattern = try run.id.map { try schedule.patterns[$0.patternKey] }
        return ServedPattern(pattern, route: run.trip.route, calls: calls, runs: [served])
    }
}
