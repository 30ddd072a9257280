import TransitModel
import TransitStore

/// Finds when vehicles make a given call.
struct EventScanner {
    /// Every time that a run can have, in seconds from its service date's origin.
    static let wholeDay: Range<Int> = Int(Int32.min)..<Int(Int32.max)

    let schedule: Schedule
    let filter: TripFilter
    let listsArrivals: Bool

    /// The time that the event is listed by.
    func time(of event: StopEvent) -> Int {
        event.time(isArrival: listsArrivals)
    }

    /// The events of one service date that fall within `seconds` of its origin.
    func events(at call: PatternStop, on day: ServiceDay, seconds: Range<Int>) throws -> [StopEvent] {
        var events: [StopEvent] = []
        try forEachRun(through: call, within: seconds, on: day.date) { run, seconds in
            guard try schedule.calendars.operates(run, on: day.date), try lists(call, run, on: day.date) else { return }
            events.append(StopEvent(call: call, run: run, day: day, seconds: seconds))
        }
        return events
    }

    /// The first event at or after an instant at any of some calls, however far off. It reads each run once.
    func firstEvent(at calls: [PatternStop], from start: Int) throws -> StopEvent? {
        var first: StopEvent?
        for call in calls {
            try schedule.checkCancellation()
            let zone = try schedule.zones[call.pattern.zoneKey]
            try forEachRun(through: call, within: Self.wholeDay, on: nil) { run, seconds in
                let offset = listsArrivals ? seconds.arrival : seconds.departure
                guard let day = try firstDay(of: run, in: zone, withOriginFrom: start - offset),
                    day.origin + offset < first.map(time) ?? .max, try lists(call, run, on: day.date)
                else { return }
                first = StopEvent(call: call, run: run, day: day, seconds: seconds)
            }
        }
        return first
    }

    private func lists(_ call: PatternStop, _ run: StoredRun, on date: CivilDate) throws -> Bool {
        try listsArrivals ? call.canAlight : DepartureRule(schedule).departs(call, run, on: date)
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

    private func forEachRun(
        through call: PatternStop, within seconds: Range<Int>, on date: CivilDate?,
        _ body: (StoredRun, CallSeconds) throws -> Void
    ) throws {
        let direction = filter.direction(on: call.pattern.route, at: call.stopKey)
        try schedule.tables.runs.forEachRun(
            through: call, within: seconds, byArrival: listsArrivals, direction: direction, on: date, body)
    }
}
