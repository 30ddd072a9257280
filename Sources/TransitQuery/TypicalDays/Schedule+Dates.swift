import TransitModel
import TransitStore

extension Schedule {
    /// The service date that a day means in a feed, where "today" is read in `zone`. A typical day is noted.
    package func date(of day: Day, for feed: StoredFeed, in zone: TimeZoneRules) throws -> CivilDate {
        try day.date(in: zone, now: now) { typicalDay in
            try date(of: typicalDay, for: [feed]) ?? zone.date(at: now)
        }
    }

    /// The same, on the clocks of the feed's first agency.
    package func date(of day: Day, for feed: StoredFeed) throws -> CivilDate {
        try date(of: day, for: feed, in: zones.zone(of: feed))
    }

    /// The instant that a moment means on the clocks of `zone`. A typical day is one date for the whole scope, so that
    /// a journey can change between its feeds.
    package func unixTime(of moment: Moment, in scope: FeedScope, zone: () throws -> TimeZoneRules) throws -> Int {
        try moment.unixTime(now: now, zone: zone) { try date(of: $0, for: scope.feeds) ?? zone().date(at: now) }
    }

    /// The week of these feeds together, among the dates that they share. Nil if none of them ever runs.
    package func typicalWeek(of feeds: [StoredFeed]) throws -> TypicalWeek? {
        let keys = feeds.map(\.key)
        if let known = typicalWeeks[keys] { return known }
        let ranges = feeds.compactMap(\.serviceDates)
        guard let first = ranges.map(\.lowerBound).max(), let last = ranges.map(\.upperBound).min() else { return nil }
        guard first <= last else {
            throw TransitError(
                .invalidArgument, "the feeds have no date in common, so no day is typical of them all",
                advice: "Give a date, or name one feed with \(setting: .feed).")
        }
        let services = try keys.flatMap(tables.runs.countsByService).map { (try calendars[$0.service], $0.count) }
        typicalWeeks[keys] = TypicalWeek(trips: DailyTotals(services), serviceDates: first...last)
        return typicalWeeks[keys]
    }

    /// Notes the date. Nil for feeds that never run, where any date gives the same empty answer.
    private func date(of typicalDay: TypicalDay, for chosen: [StoredFeed]) throws -> CivilDate? {
        guard let date = try typicalWeek(of: chosen)?[typicalDay] else { return nil }
        let subject = chosen.count < feeds.all.count ? " of feed \"\(chosen[0].name)\"" : ""
        settings.onNote("Taking \(date.textWithWeekday) as a typical \(typicalDay.name)\(subject).")
        return date
    }
}
