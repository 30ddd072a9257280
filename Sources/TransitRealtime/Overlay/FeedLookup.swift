import TransitModel
import TransitQuery

/// Finds what a message's ids name. Unlike a user's, they are never read as `FEED:ID`.
final class FeedLookup {
    let schedule: Schedule
    let scope: FeedScope
    private var patterns: [Int: PatternCalls] = [:]

    init(schedule: Schedule, scope: FeedScope) {
        self.schedule = schedule
        self.scope = scope
    }

    func stop(withID id: String, in feed: StoredFeed) throws -> StoredStop? {
        try key("SELECT stop_key FROM _stops WHERE stop_id = ? AND +stop_key BETWEEN ? AND ?", id, in: feed)
            .map(schedule.stop)
    }

    /// The stop of a run's feed whose id lies at a range of an update's message.
    func stop(at id: Range<Int>, of source: SourcedUpdate, on run: Run) throws -> StoredStop? {
        try source.text(at: id).flatMap { try stop(withID: $0, in: schedule.feed(of: run.tripKey)) }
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

    /// Whether any agency of the feed has an id. A feed's only agency needs none.
    func namesAgencies(in feed: StoredFeed) throws -> Bool {
        try schedule.database.fetchInt(
            "SELECT 1 FROM _agency WHERE row_key BETWEEN ? AND ? AND agency_id IS NOT NULL",
            [feed.keys.lowerBound, feed.keys.upperBound]) != nil
    }

    /// The language of the feed's first agency.
    func language(of feed: StoredFeed) throws -> String? {
        try schedule.database.fetchFirst(
            "SELECT agency_lang FROM _agency WHERE row_key BETWEEN ? AND ?",
            [feed.keys.lowerBound, feed.keys.upperBound]
        ) { $0.optionalString(at: 0) } ?? nil
    }

    func calls(of pattern: Pattern) throws -> PatternCalls {
        if let known = patterns[pattern.key] { return known }
        let calls = try PatternCalls(of: pattern, in: schedule)
        patterns[pattern.key] = calls
        return calls
    }

    /// A run's first departure and last arrival, in seconds from its service date's origin.
    func span(of timed: TimedRun) throws -> (first: Int, last: Int) {
        let calls = try calls(of: timed.pattern).calls
        let first = calls.firstIndex(where: \.isTimed).map { Int(timed.timing.departures[$0]) } ?? 0
        let last = calls.lastIndex(where: \.isTimed).map { Int(timed.timing.arrivals[$0]) } ?? 0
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
