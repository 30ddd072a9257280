import TransitModel
import TransitStore

extension Schedule {
    private var typicalDays: TypicalDayCatalog { catalog(TypicalDayCatalog.init) }

    /// The service date that a day means in a feed. A typical day is noted.
    ///
    /// - Parameters:
    ///   - scope: The feeds with which it shares a typical day, where it can.
    ///   - zone: Where "today" is read. Nil means on the clocks of the feed's first agency.
    package func date(of day: Day, for feed: StoredFeed, among scope: FeedScope? = nil, in zone: TimeZoneRules? = nil)
        throws -> CivilDate
    {
        let zone = try zone ?? zones.zone(of: feed)
        return try day.date(in: zone, now: now) { typicalDay in
            let group = try typicalDays.group(of: feed, among: scope?.feeds ?? [feed], in: self)
            return try date(of: typicalDay, for: group, describing: [feed]) ?? zone.date(at: now)
        }
    }

    /// The instant that a moment means on the clocks of `zone`. A typical day is one date for the whole scope, so that
    /// a journey can change between its feeds.
    package func unixTime(of moment: Moment, in scope: FeedScope, zone: () throws -> TimeZoneRules) throws -> Int {
        try moment.unixTime(now: now, zone: zone) {
            try date(of: $0, for: scope.feeds, describing: scope.feeds) ?? zone().date(at: now)
        }
    }

    /// A moment that means to any database, at any time, what this one means here and now.
    package func settled(_ moment: Moment, in scope: FeedScope) throws -> Moment {
        try moment.settled(now: now) {
            try date(of: $0, for: scope.feeds, describing: scope.feeds) ?? TimeZoneRules.utc.date(at: now)
        }
    }

    /// The week of these feeds together, among the dates that they share. Nil if none of them ever runs.
    package func typicalWeek(of feeds: [StoredFeed]) throws -> TypicalWeek? {
        try typicalDays.week(of: feeds, in: self)
    }

    /// One feed's week, which it shares with the others of a scope where it can.
    package func typicalWeek(of feed: StoredFeed, among scope: FeedScope) throws -> TypicalWeek? {
        let group = try typicalDays.group(of: feed, among: scope.feeds, in: self)
        let week = try typicalWeek(of: group)
        guard group.count > 1, let coverage = try typicalDays.coverage(of: feed, in: self) else { return week }
        return week?.narrowed(to: coverage.trips)
    }

    /// Notes the date, and what it leaves out of some feeds. Nil for feeds that never run, where any date gives the
    /// same empty answer.
    private func date(of day: TypicalDay, for group: [StoredFeed], describing described: [StoredFeed]) throws
        -> CivilDate?
    {
        if let recordedDate { return try recordedDate(day) }
        guard let date = try typicalWeek(of: group)?[day] else { return nil }
        let names = group.map { "\"\($0.name)\"" }.shortList
        let subject = group.count == feeds.all.count ? "" : " of \(group.count == 1 ? "feed" : "feeds") \(names)"
        settings.onNote("Taking \(date.textWithWeekday) as a typical \(day.name)\(subject).")
        for feed in described {
            try typicalDays.omissions(of: feed, on: date, as: day, in: self).forEach(settings.onNote)
        }
        return date
    }
}
