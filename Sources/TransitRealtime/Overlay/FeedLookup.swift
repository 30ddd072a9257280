import TransitModel
import TransitQuery

/// Finds what a message's ids name. Unlike a user's, they are never read as `FEED:ID`.
final class FeedLookup {
    let schedule: Schedule
    let scope: FeedScope
    private var patterns: [Int: PatternStops] = [:]

    init(schedule: Schedule, scope: FeedScope) {
        self.schedule = schedule
        self.scope = scope
    }

    func stop(withID id: String, in feed: StoredFeed) throws -> StoredStop? {
        try key("SELECT stop_key FROM _stops WHERE stop_id = ? AND +stop_key BETWEEN ? AND ?", id, in: feed)
            .map(schedule.stop)
    }

    func route(withID id: String, in feed: StoredFeed) throws -> StoredRoute? {
        try key("SELECT route_key FROM _routes WHERE route_id = ? AND +route_key BETWEEN ? AND ?", id, in: feed)
            .map(schedule.route)
    }

    func trip(withID id: String, in feed: StoredFeed) throws -> StoredTrip? {
        try key("SELECT trip_key FROM _trips WHERE trip_id = ? AND +trip_key BETWEEN ? AND ?", id, in: feed)
            .map(schedule.trip)
    }

    func hasAgency(withID id: String, in feed: StoredFeed) throws -> Bool {
        try key("SELECT row_key FROM _agency WHERE agency_id = ? AND row_key BETWEEN ? AND ?", id, in: feed) != nil
    }

    /// The language of the feed's first agency.
    func language(of feed: StoredFeed) throws -> String? {
        try schedule.database.fetchFirst(
            "SELECT agency_lang FROM _agency WHERE row_key BETWEEN ? AND ?",
            [feed.keys.lowerBound, feed.keys.upperBound]
        ) { $0.optionalString(at: 0) } ?? nil
    }

    /// The feeds with the highest score above zero.
    func likeliestFeeds(score: (StoredFeed) throws -> Int) rethrows -> [StoredFeed] {
        let scores = try scope.feeds.map(score)
        let best = max(1, scores.max() ?? 0)
        return zip(scope.feeds, scores).filter { $1 == best }.map(\.0)
    }

    func stops(of pattern: Pattern) throws -> PatternStops {
        if let known = patterns[pattern.key] { return known }
        let stops = try PatternStops(of: pattern, in: schedule)
        patterns[pattern.key] = stops
        return stops
    }

    /// A run's first departure and last arrival, in seconds from its service date's origin.
    func span(of timed: TimedRun) throws -> (first: Int, last: Int) {
        let stops = try stops(of: timed.pattern).stops
        let first = stops.firstIndex(where: \.isTimed).map { Int(timed.timing.departures[$0]) } ?? 0
        let last = stops.lastIndex(where: \.isTimed).map { Int(timed.timing.arrivals[$0]) } ?? 0
        return (timed.run.startSeconds + first, timed.run.startSeconds + last)
    }

    private func key(_ sql: String, _ id: String, in feed: StoredFeed) throws -> Int? {
        try schedule.database.fetchInt(sql, [id, feed.keys.lowerBound, feed.keys.upperBound])
    }
}

extension String {
    /// Compares as ids do: by bytes.
    func isSameID(as other: String?) -> Bool {
        other.map { utf8.elementsEqual($0.utf8) } ?? false
    }
}
