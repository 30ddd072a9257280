import TransitModel
import TransitQuery
import TransitStore

/// Finds what a message's ids name. Unlike a user's, they are never read as `FEED:ID`.
final class FeedLookup {
    let schedule: Schedule
    let scope: FeedScope
    private let outlines: KeyCache<PatternsTable, PatternOutline> = KeyCache()
    private var agenciesByFeed: [FeedKey: [StoredAgency]] = [:]

    init(schedule: Schedule, scope: FeedScope) {
        self.schedule = schedule
        self.scope = scope
    }

    /// The feeds that a message may be about.
    func feeds(of message: FeedMessage) -> [StoredFeed] {
        guard let names = message.rememberedFeeds else { return scope.feeds }
        return scope.feeds.filter { feed in names.contains { feed.name.isSameID(as: $0) } }
    }

    /// The keys of those feeds' rows, in as few ranges as it takes.
    func keyRanges(of message: FeedMessage) -> [KeyRange] {
        message.rememberedFeeds == nil ? [scope.keys] : feeds(of: message).map(\.keys)
    }

    func stop(withID id: String, in feed: StoredFeed) throws -> StoredStop? {
        try schedule.stops.withID(id, among: feed.keys).first
    }

    /// The stop of a run's feed whose id lies at a range of an update's message.
    func stop(at id: Range<Int>, of source: SourcedUpdate, on run: StoredRun) throws -> StoredStop? {
        try source.text(at: id).flatMap { try stop(withID: $0, in: schedule.feeds.feed(of: run.tripKey)) }
    }

    func route(withID id: String, in feed: StoredFeed) throws -> StoredRoute? {
        try schedule.routes.withID(id, among: feed.keys).first
    }

    func trip(withID id: String, in feed: StoredFeed) throws -> StoredTrip? {
        try schedule.trips.keys(withID: id, among: feed.keys).first.map(schedule.trips.trip)
    }

    func agencies(of feed: StoredFeed) throws -> [StoredAgency] {
        let agencies = try agenciesByFeed[feed.key] ?? schedule.tables.feeds.agencies(of: feed.key)
        agenciesByFeed[feed.key] = agencies
        return agencies
    }

    func outline(of pattern: Pattern) throws -> PatternOutline {
        try outlines.value(for: pattern.key) { try schedule.tables.patternStops.outline(of: pattern) }
    }

    func span(of timed: TimedRun) throws -> RunSpan {
        let stops = try outline(of: timed.pattern).stops
        let first = stops.firstIndex(where: \.isTimed).map { Int(timed.timing.departures[$0]) } ?? 0
        let last = stops.lastIndex(where: \.isTimed).map { Int(timed.timing.arrivals[$0]) } ?? 0
        return RunSpan(departure: timed.run.startSeconds + first, arrival: timed.run.startSeconds + last)
    }
}

/// A run's first departure and last arrival, in seconds from its service date's origin.
struct RunSpan {
    let departure: Int
    let arrival: Int

    /// How long before the run, or after it, a time is. Zero while it is under way.
    func distance(to seconds: Int) -> Int {
        max(0, departure - seconds, seconds - arrival)
    }
}

extension String {
    /// Compares as ids do: by bytes.
    func isSameID(as other: String?) -> Bool {
        other.map { utf8.elementsEqual($0.utf8) } ?? false
    }
}

/// How well one stored feed fits one entity of a message. A message does not say which feed it is about.
protocol FeedFit {
    /// Grows with the number of the entity's ids that the feed has.
    var score: Int { get }
}

extension FeedFit {
    /// For each entity, the feeds that fit it best. Of feeds that tie, those that fit the whole message best are kept.
    ///
    /// - Parameter entities: For each entity of one message, a fit for each feed, always in the same order of feeds.
    static func best(forEach entities: [[Self]]) -> [[Self]] {
        let feeds = (entities.first ?? []).indices
        let messageScores = feeds.map { feed in entities.reduce(0) { $0 + $1[feed].score } }
        return entities.map { fits in
            let ranks = feeds.map { (fits[$0].score, messageScores[$0]) }
            guard let bestRank = ranks.max(by: <) else { return [] }
            return feeds.filter { ranks[$0] == bestRank }.map { fits[$0] }
        }
    }
}
