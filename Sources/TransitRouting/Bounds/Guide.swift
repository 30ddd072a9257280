import TransitModel
import TransitQuery
import TransitStore

/// Decides when the searches of one query are to be steered by lower bounds, and keeps those bounds.
///
/// Bounds take a scan of the whole timetable, which a journey in one town should not pay for. So searches go without,
/// until they have done about as much work as the scan is. What the cache holds plays no part in that, so a question
/// always gets the same one of two equal journeys.
final class Guide {
    private static let mostPlainSearches: Int = 100
    /// In metres. A search for a longer journey is likely to spread much further, so it gives up sooner.
    private static let longJourney: Double = 50_000

    /// Once set, it holds for the rest of the query.
    var isNeeded: Bool = false
    private let loader: NetworkLoader
    private let scope: FeedScope
    private let schedule: Schedule
    private var searchCount: Int = 0
    private var known: [LowerBounds] = []
    private var knownStopCount: Int?

    init(loader: NetworkLoader, scope: FeedScope, schedule: Schedule) {
        self.loader = loader
        self.scope = scope
        self.schedule = schedule
    }

    /// Counts a search, and gives the most stops that it may come to without bounds. Nil where it is to have them.
    func allowance(from origin: Location, to destination: Location) throws -> Int? {
        searchCount += 1
        guard !isNeeded, searchCount <= Self.mostPlainSearches else { return nil }
        let usual = try max(2000, stopCount() / 50)
        guard let start = loader.stops.position(of: origin), let end = loader.stops.position(of: destination),
            start.distance(to: end) >= Self.longJourney
        else { return 5 * usual }
        return usual
    }

    func bounds(to target: [Walk], settings: WalkSettings) throws -> LowerBounds {
        if let found = known.first(where: { $0.ofCells.settings == settings && $0.target == target }) { return found }
        let bounds = try LowerBounds(to: target, settings: settings, loader: loader)
        known.append(bounds)
        return bounds
    }

    func stopCount() throws -> Int {
        let count = try knownStopCount ?? scope.feeds.reduce(0) { try $0 + schedule.tables.stops.keyCount(in: $1.key) }
        knownStopCount = count
        return count
    }

    func mayMeetBlocks() throws -> Bool {
        try scope.feeds.contains { try loader.lines.schedule.links.mayHaveBlocks(in: $0.key) }
    }
}
