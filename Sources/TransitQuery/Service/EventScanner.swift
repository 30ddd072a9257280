import TransitModel
import TransitStore

/// A stored run at one call on one service date. A board scans these, since they cost far less than a whole `Run`.
package struct StopEvent: Sendable {
    package let call: PatternStop
    package let timed: TimedRun
    package let day: ServiceDay
    /// The Unix time that it is listed by: its arrival or its departure.
    package let time: Int

    package var runID: RunID { RunID(timed.run, along: call.pattern.key, on: day.date) }
}

/// Finds when vehicles are scheduled to make some calls.
package struct EventScanner {
    package enum Period: Equatable {
        /// In Unix time.
        case window(Range<Int>)
        case serviceDate(CivilDate)
    }

    /// The calls to look at on one service date.
    private struct Pass {
        let calls: [PatternStop]
        let day: ServiceDay
        /// The Unix times that are wanted, and that a run of that date can have.
        let times: Range<Int>
    }

    /// A search for the first few events looks ahead by the shortest of these, and then by ever longer steps.
    private static let stepSeconds: ClosedRange<Int> = 15 * 60...6 * 3600

    let schedule: Schedule
    let filter: TripFilter
    let listsArrivals: Bool

    package init(_ schedule: Schedule, filter: TripFilter = TripFilter(), listsArrivals: Bool = false) {
        self.schedule = schedule
        self.filter = filter
        self.listsArrivals = listsArrivals
    }

    /// The calls at a stop that are of the kind and on the routes asked for.
    package func calls(atStop key: StopKey) throws -> [PatternStop] {
        try schedule.patterns.calls(atStop: key).filter {
            (listsArrivals ? $0.canAlight : $0.canBoard) && filter.allows($0.pattern.route, at: key)
        }
    }

    package func hasEvent(at stops: [StoredStop], within window: Range<Int>) throws -> Bool {
        try !events(at: stops.map { (try calls(atStop: $0.key), .window(window)) }, first: 1).isEmpty
    }

    /// The events of some calls, each within its period, in time order.
    ///
    /// - Parameters:
    ///   - count: Keeps only the first so many, with all that tie. Nil means all.
    ///   - isWanted: Those that fail it are left out, and do not count.
    package func events(
        at stops: [(calls: [PatternStop], period: Period)], first count: Int?,
        where isWanted: (StopEvent) -> Bool = { _ in true }
    ) throws -> [StopEvent] {
        let passes = try passes(over: stops)
        let end = passes.map(\.times.upperBound).max() ?? 0
        var start = passes.map(\.times.lowerBound).min() ?? 0
        var step = count == nil ? end - start : Self.stepSeconds.lowerBound
        var events: [StopEvent] = []
        while start < end, events.count < count ?? .max {
            for pass in passes where pass.times.overlaps(start..<start + step) {
                try forEachEvent(of: pass, within: pass.times.clamped(to: start..<start + step)) { event in
                    if isWanted(event) { events.append(event) }
                    guard events.count <= QueryLimits.mostSortedDepartures else { throw QueryLimits.tooManyDepartures }
                }
            }
            start += step
            step = min(4 * step, Self.stepSeconds.upperBound)
        }
        events.sort { $0.time < $1.time }
        guard let count, count > 0, events.count > count else { return events }
        return Array(events.prefix { $0.time <= events[count - 1].time })
    }

    /// The first event at or after an instant at any of some calls, however far off. It reads each run once.
    func firstEvent(at calls: [PatternStop], from start: Int) throws -> StopEvent? {
        var first: StopEvent?
        for call in calls {
            try schedule.checkCancellation()
            let zone = try schedule.zones[call.pattern.zoneKey]
            try schedule.runs.forEachRun(through: call, around: Int(Int32.min)..<Int(Int32.max), on: nil) { timed in
                let seconds = seconds(of: timed, at: call)
                guard let day = try firstDay(of: timed.run, in: zone, withOriginFrom: start - seconds) else { return }
                let event = StopEvent(call: call, timed: timed, day: day, time: day.origin + seconds)
                if event.time < first?.time ?? .max, try lists(event) { first = event }
            }
        }
        return first
    }

    private func passes(over stops: [(calls: [PatternStop], period: Period)]) throws -> [Pass] {
        // Calls that share a zone and a period share their service dates. There are seldom more than one or two groups.
        var groups: [(zoneKey: ZoneKey, period: Period, calls: [PatternStop])] = []
        for (calls, period) in stops {
            for call in calls {
                if let index = groups.lastIndex(where: { $0.zoneKey == call.pattern.zoneKey && $0.period == period }) {
                    groups[index].calls.append(call)
                } else {
                    groups.append((call.pattern.zoneKey, period, [call]))
                }
            }
        }
        return try groups.flatMap { zoneKey, period, calls -> [Pass] in
            let (feed, zone) = try (schedule.feeds.feed(of: zoneKey), schedule.zones[zoneKey])
            func pass(on day: ServiceDay, within window: Range<Int>) -> Pass {
                let start = day.origin + feed.earliestSeconds
                let times = start..<max(start, day.origin + feed.latestSeconds + 1)
                return Pass(calls: calls, day: day, times: times.clamped(to: window))
            }
            return switch period {
            case .serviceDate(let date): [pass(on: ServiceDay(date, in: zone), within: .min ..< .max)]
            case .window(let window): feed.serviceDays(touching: window, in: zone).map { pass(on: $0, within: window) }
            }
        }
    }

    private func forEachEvent(of pass: Pass, within times: Range<Int>, _ body: (StopEvent) throws -> Void) throws {
        let day = pass.day
        let window = times.lowerBound - day.origin..<times.upperBound - day.origin
        for call in pass.calls {
            try schedule.checkCancellation()
            try schedule.runs.forEachRun(through: call, around: window, on: day.date) { timed in
                let event = StopEvent(
                    call: call, timed: timed, day: day, time: day.origin + seconds(of: timed, at: call))
                if times.contains(event.time), try lists(event) { try body(event) }
            }
        }
    }

    private func seconds(of timed: TimedRun, at call: PatternStop) -> Int {
        listsArrivals ? timed.seconds(at: call).arrival : timed.seconds(at: call).departure
    }

    private func lists(_ event: StopEvent) throws -> Bool {
        let (call, run) = (event.call, event.timed.run)
        if let direction = filter.direction(on: call.pattern.route, at: call.stopKey),
            try direction != schedule.trips.direction(of: run.tripKey)
        {
            return false
        }
        return try listsArrivals ? call.canAlight : DepartureRule(schedule).departs(call, run, on: event.day.date)
    }

    private func firstDay(of run: StoredRun, in zone: TimeZoneRules, withOriginFrom earliest: Int) throws -> ServiceDay?
    {
        guard let calendar = try run.serviceKey.map({ try schedule.calendars[$0] }) else { return nil }
        var next = calendar.firstRunningDay(from: zone.date(at: earliest).dayNumber - 1)
        while let number = next, CivilDate.dayNumbers.contains(number) {
            let day = ServiceDay(CivilDate(dayNumber: number), in: zone)
            if day.origin >= earliest { return day }
            next = calendar.firstRunningDay(from: number + 1)
        }
        return nil
    }
}
