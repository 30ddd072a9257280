import TransitModel
import TransitQuery
import TransitStore

/// The realtime sources that the user has had remembered, and which of them a question needs.
package struct RememberedSources {
    /// The times that live data says anything about, in seconds from now.
    private static let present: ClosedRange<Int> = -3600...3 * 3600
    /// How many seconds after its time the last run of a date may still be under way.
    private static let longestDelay: Int = 2 * 3600

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// Those of one feed, or of all for nil. The sources of a feed that has been removed are still listed.
    package func list(feed: String?) throws -> Answer<RealtimeSource> {
        let sources = try all().filter { feed == nil || $0.feed == feed }
        if sources.isEmpty, feed != nil { _ = try schedule.feeds.scope(named: feed) }
        return Answer(sources, limit: nil) {
            "no realtime source is remembered; try: \(action: .rememberRealtimeSource)"
        }
    }

    /// Those of one stored feed, or of all stored feeds for nil.
    package func usable(feed: String?) throws -> [RealtimeSource] {
        let sources = try all()
        guard !sources.isEmpty else { return [] }
        let names = Set(try schedule.feeds.scope(named: feed).feeds.map(\.name))
        return sources.filter { names.contains($0.feed) }
    }

    /// Keeps the sources of the feeds on whose clocks a time, or else a service date, is the present.
    package func sources(_ sources: [RealtimeSource], forPresent moment: Moment, day: Day?) throws -> [RealtimeSource] {
        try sources.filter { source in
            let feed = try schedule.feeds.one(named: source.feed)
            if let day { return try !day.isTypical && isPresent(schedule.date(of: day, for: feed), in: feed) }
            let time = try schedule.unixTime(of: moment, in: FeedScope(feed)) { try schedule.zones.zone(of: feed) }
            return Self.present.contains(time - schedule.now)
        }
    }

    /// Around midnight, the runs of the date before may still be on the road, and those of the next about to set out.
    private func isPresent(_ date: CivilDate, in feed: StoredFeed) throws -> Bool {
        let (zone, now) = (try schedule.zones.zone(of: feed), schedule.now)
        let days = feed.serviceDays(touching: now - Self.longestDelay..<now + Self.present.upperBound, in: zone)
        return date == zone.date(at: now) || days.contains { $0.date == date }
    }

    private func all() throws -> [RealtimeSource] {
        try schedule.tables.realtimeSources.all(format: schedule.format)
    }
}
