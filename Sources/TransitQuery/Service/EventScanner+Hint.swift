import TransitModel
import TransitStore

// Why nothing is scheduled, as boards, lists of stops and journeys say it.
extension EventScanner {
    /// An event, with its time on its stop's clocks.
    private typealias OtherTime = (time: Timestamp, serviceDate: CivilDate)

    /// Why no vehicle calls at some stops within a window of Unix time.
    package func hint(at stops: [StoredStop], within window: Range<Int>, offeringAnotherTime: Bool) throws -> String {
        try hint(
            at: stops.map { ($0, .window(window)) }, calls: stops.map { try calls(atStop: $0.key) }, towards: nil,
            offeringAnotherTime: offeringAnotherTime)
    }

    /// Why some calls have no events. `calls` has those of each stop, and `goal` is any stop that they had to lead to.
    /// `offeringAnotherTime` adds how to ask for a time that has some.
    package func hint(
        at stops: [(stop: StoredStop, period: Period)], calls: [[PatternStop]], towards goal: Stop?,
        offeringAnotherTime: Bool
    ) throws -> String {
        guard let firstPeriod = stops.first?.period else { return "no stop was asked about" }
        guard calls.contains(where: { !$0.isEmpty }) else { return try hintForNoCalls(at: stops, towards: goal) }

        let noun = listsArrivals ? "arrival" : "departure"
        let feedHints = try stops.uniqued(by: \.stop.key.feed).compactMap { stop, period in
            let date = period.beginning(in: try schedule.zones[stop.zoneKey]).date
            return try schedule.feeds.feed(of: stop.key).hint(ifOutOfServiceOn: date)
        }
        func sentence(_ reasons: [String], offering offer: OtherTime?) -> String {
            let advice = offer.map {
                offeringAnotherTime ? [firstPeriod.advice(toAskFor: $0.time, on: $0.serviceDate)] : []
            }
            return (reasons + (advice ?? [])).joined(separator: "; ")
        }
        /// The first event at any stop from the Unix time that `start` gives for it.
        func firstOffer(from start: (Period, TimeZoneRules, _ serviceDates: ClosedRange<CivilDate>) -> Int) throws
            -> OtherTime?
        {
            try zip(stops, calls).compactMap { entry, calls -> OtherTime? in
                guard let dates = try schedule.feeds.feed(of: entry.stop.key).serviceDates else { return nil }
                let zone = try schedule.zones[entry.stop.zoneKey]
                return try firstEvent(at: calls, from: start(entry.period, zone, dates)).map {
                    (Timestamp(unixTime: $0.time, in: zone), $0.day.date)
                }
            }.min { $0.time < $1.time }
        }
        if let next = try firstOffer(from: { period, zone, _ in period.beginning(in: zone).unixTime }) {
            return sentence(feedHints + ["the next \(noun) is at \(next.time.shortText)"], offering: next)
        }
        let earlier =
            try firstOffer { period, zone, dates in period.repeated(inWeekEnding: dates.upperBound, in: zone) }
            ?? firstOffer { _, zone, dates in zone.origin(of: dates.lowerBound) }
        if earlier == nil, !listsArrivals, !calls.joined().contains(where: \.hasLaterExit) {
            return "this stop is the last at which riders may get off"
        }
        let ending = "the timetable has no later \(noun) here" + (filter.direction.map { " in direction \($0)" } ?? "")
        return sentence(feedHints.isEmpty ? [ending] : feedHints, offering: earlier)
    }

    private func hintForNoCalls(at stops: [(stop: StoredStop, period: Period)], towards goal: Stop?) throws -> String {
        let calls = try stops.flatMap { try schedule.patterns.calls(atStop: $0.stop.key) }
        if !calls.contains(where: { $0.canBoard || $0.canAlight }), let (stop, period) = stops.first {
            let date = period.beginning(in: try schedule.zones[stop.zoneKey]).date
            if let onDemand = try OnDemandService(schedule).description(at: stops.map(\.stop), from: date) {
                return onDemand
            }
        }
        guard !calls.isEmpty else { return "no trip stops here" }
        let allowed = calls.filter { filter.allows($0.pattern.route) }
        guard !allowed.isEmpty else {
            let routes = calls.compactMap(\.pattern.route).uniqued(by: \.key)
            return "no route of those asked for stops here" + (routes.isEmpty ? "" : ", only \(routes.nameList)")
        }
        if let goal, allowed.contains(where: \.canBoard) {
            return
                "no trip from here goes on to \(goal.name ?? goal.id); \(action: .planJourney) finds ways with changes"
        }
        if listsArrivals, allowed.contains(where: \.canBoard) { return "trips only depart from here" }
        if allowed.contains(where: \.canAlight) { return "trips only arrive here; \(action: .listArrivals) lists them" }
        return "no trip has a time at which riders can \(listsArrivals ? "alight" : "board") here"
    }
}

extension EventScanner.Period {
    /// Its date, and the Unix time from which to look for a later event.
    fileprivate func beginning(in zone: TimeZoneRules) -> (date: CivilDate, unixTime: Int) {
        switch self {
        case .window(let window): (zone.date(at: window.lowerBound), window.lowerBound)
        case .serviceDate(let date): (date, zone.origin(of: date.adding(days: 1)))
        }
    }

    /// A time with no space in it needs no quotes.
    fileprivate func advice(toAskFor time: Timestamp, on serviceDate: CivilDate) -> String {
        guard case .window = self else { return "try \(setting: .serviceDate, value: serviceDate)" }
        let start = "\(time.date)T\(time.clockText)"
        return "try \(setting: .at, value: start)"
    }

    /// The Unix time with the same weekday and time of day, in the seven days that end with a date.
    fileprivate func repeated(inWeekEnding last: CivilDate, in zone: TimeZoneRules) -> Int {
        let (date, start) = beginning(in: zone)
        let sameWeekday = last.adding(days: -((last.weekday - date.weekday + 7) % 7))
        return zone.instant(on: sameWeekday, secondsOfDay: Timestamp(unixTime: start, in: zone).secondsOfDay)
    }
}
