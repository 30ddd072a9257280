import TransitAnalysis
import TransitRouting

// The tables of a report, beyond routes, stops and segments.
extension TransitDatabase {
    /// Splits each feed's row of `networkStats(_:)`. Trips, hours, kilometres and departures add up to that row's.
    public func networkStats(_ query: StatsQuery = StatsQuery(), by grouping: NetworkGrouping?) throws
        -> Answer<NetworkStats>
    {
        try readReplaying { try Statistics($0, changedBy: $1).networks(query, by: grouping) }
    }

    /// Splits each feed's row of `networkStats(_:)`. Trips, hours, kilometres and departures add up to that row's.
    public func networkStats(_ query: StatsQuery = StatsQuery(), by grouping: NetworkGrouping?) async throws
        -> Answer<NetworkStats>
    {
        try await perform { try $0.networkStats(query, by: grouping) }
    }

    /// Counts the people or jobs within a walk of some stops. Walks follow the rules of a matrix.
    public func coverage(_ query: CoverageQuery) throws -> Answer<Coverage> {
        var options = JourneyOptions()
        (options.maxWalk, options.walksStraight, options.feed) = (
            query.maxWalk, query.walksStraight, query.service.feed
        )
        return try readReplaying { schedule, source in
            try Statistics(schedule, changedBy: source).coverage(query) {
                try StopCatchment(options, in: schedule).holds(query.places, around: $0)
            }
        }
    }

    /// Counts the people or jobs within a walk of some stops. Walks follow the rules of a matrix.
    public func coverage(_ query: CoverageQuery) async throws -> Answer<Coverage> {
        try await perform { try $0.coverage(query) }
    }
}
