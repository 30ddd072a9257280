import TransitQuery
import TransitRealtime
import TransitRouting

extension TransitDatabase {
    /// Finds the journeys that no other beats on both time and number of rides.
    public func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        try read { try journeys(in: $0).plan(query) }
    }

    /// Finds the journeys that no other beats on both time and number of rides.
    public func plan(_ query: PlanQuery) async throws -> Answer<Journey> {
        try await read { try self.journeys(in: $0).plan(query) }
    }

    /// Finds journeys by expected times, without cancelled trips and skipped stops, and the alerts that bear on them.
    ///
    /// `language` is the BCP 47 tag to prefer for alerts. Nil means that of the settings, else the agency's.
    public func plan(_ query: PlanQuery, realtime messages: [RealtimeMessage], language: String? = nil) throws
        -> RealtimeAnswer<Journey>
    {
        try read { try plan(query, with: LiveData(messages, in: $0), language: language) }
    }

    /// Finds journeys by expected times, without cancelled trips and skipped stops, and the alerts that bear on them.
    ///
    /// `language` is the BCP 47 tag to prefer for alerts. Nil means that of the settings, else the agency's.
    public func plan(_ query: PlanQuery, realtime messages: [RealtimeMessage], language: String? = nil) async throws
        -> RealtimeAnswer<Journey>
    {
        try await read { try self.plan(query, with: LiveData(messages, in: $0), language: language) }
    }

    /// Finds the earliest arrival at every stop within a time.
    public func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        try read { try journeys(in: $0).reach(query) }
    }

    /// Finds the earliest arrival at every stop within a time.
    public func reach(_ query: ReachQuery) async throws -> Answer<ReachedStop> {
        try await read { try self.journeys(in: $0).reach(query) }
    }

    /// Finds the stops in reach by expected times, without cancelled trips and skipped stops.
    public func reach(_ query: ReachQuery, realtime messages: [RealtimeMessage]) throws -> RealtimeAnswer<ReachedStop> {
        try read { try reach(query, with: LiveData(messages, in: $0)) }
    }

    /// Finds the stops in reach by expected times, without cancelled trips and skipped stops.
    public func reach(_ query: ReachQuery, realtime messages: [RealtimeMessage]) async throws -> RealtimeAnswer<
        ReachedStop
    > {
        try await read { try self.reach(query, with: LiveData(messages, in: $0)) }
    }

    package func journeys(in schedule: Schedule, changedBy source: (any ChangeSource)? = nil) -> JourneyQueries {
        JourneyQueries(schedule, changedBy: source, cache: networks)
    }

    /// Asks a question of the journeys that some messages leave, and says how well those fitted.
    package func withJourneys<Value>(realtime messages: [RealtimeMessage], _ ask: (JourneyQueries) throws -> Value)
        throws -> (Value, RealtimeReport)
    {
        try read { schedule in
            let live = LiveData(messages, in: schedule)
            return (try ask(journeys(in: schedule, changedBy: live)), live.report)
        }
    }

    private func plan(_ query: PlanQuery, with live: LiveData, language: String?) throws -> RealtimeAnswer<Journey> {
        try live.completed(
            journeys(in: live.schedule, changedBy: live).plan(query), feed: query.options.feed, language: language)
    }

    private func reach(_ query: ReachQuery, with live: LiveData) throws -> RealtimeAnswer<ReachedStop> {
        RealtimeAnswer(try journeys(in: live.schedule, changedBy: live).reach(query), report: live.report)
    }
}
