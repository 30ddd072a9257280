import TransitAnalysis
import TransitQuery
import TransitRouting
import TransitSystem

/// Asks two databases the same question, and pairs their rows.
///
/// ```swift
/// let comparison = Comparison(before: database, after: try database.with(scenario: scenario))
/// for row in try comparison.routeStats().rows { print(row.either.route.name, row.before?.totals.trips ?? 0) }
/// ```
///
/// A typical day and the present time are settled once, by `before`, so both sides are asked about the same minutes.
public struct Comparison: Sendable {
    /// What is compared against, such as the stored feeds.
    public let before: TransitDatabase
    /// What is judged, such as a scenario. Its cancellation stops the blocking forms.
    public let after: TransitDatabase

    /// The two should hold feeds of the same names, in which ids mean the same.
    public init(before: TransitDatabase, after: TransitDatabase) {
        self.before = before.with(cancellation: after.cancellation)
        self.after = after
    }

    /// Runs blocking calls off the task's thread, on a comparison that cancelling the task interrupts.
    public func perform<Value: Sendable>(_ work: @escaping @Sendable (Comparison) throws -> Value) async throws -> Value
    {
        try await after.perform { try work(Comparison(before: before, after: $0)) }
    }

    /// Compares each route.
    public func routeStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<Compared<RouteStats>> {
        try stats(query) { try $0.routeStats($1) }
    }

    /// Compares each stop.
    public func stopStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<Compared<StopStats>> {
        try stats(query) { try $0.stopStats($1) }
    }

    /// Compares each pair of stops that follow each other.
    public func segmentStats(_ query: StatsQuery = StatsQuery()) throws -> Answer<Compared<SegmentStats>> {
        try stats(query) { try $0.segmentStats($1) }
    }

    /// Compares each feed, or its parts.
    public func networkStats(_ query: StatsQuery = StatsQuery(), by grouping: NetworkGrouping? = nil) throws -> Answer<
        Compared<NetworkStats>
    > {
        try stats(query) { try $0.networkStats($1, by: grouping) }
    }

    /// Compares the people or jobs within a walk of some stops.
    public func coverage(_ query: CoverageQuery) throws -> Answer<Compared<Coverage>> {
        try stats(query.service) { try $0.coverage(query.asking($1)) }
    }

    /// Compares the answers to any question of statistics.
    package func stats<Row>(
        _ given: StatsQuery, ask: @escaping @Sendable (TransitDatabase, StatsQuery) throws -> Answer<Row>
    )
        throws -> Answer<Compared<Row>>
    {
        let limit = try QueryLimits.rows(given.limit)
        let query = try before.readReplaying { schedule, _ in try Statistics(schedule).settled(given) }
        let sides = [before, after]
        let known = try sides.map { side in try side.read { try Statistics($0).knownNames(of: query) } }
        // A name that neither side knows is a mistake, and `after` says which.
        let asked: [StatsQuery?] = query.hasNames(beyond: known) ? [nil, query] : known.map(query.narrowed(to:))
        var answers: [Answer<Row>] = []
        try Parallel.map(
            sides.indices,
            makeWorker: { { side in try asked[side].map { try ask(sides[side], $0) } ?? Answer(rows: []) } },
            consume: { answers.append($0) })
        return Answer(RowPairing.pairs(before: answers[0].rows, after: answers[1].rows), limit: limit) {
            answers[1].hint ?? answers[0].hint ?? "neither side has all that is named"
        }
    }
}
