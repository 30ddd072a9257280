import TransitQuery
import TransitRouting

// What maps draw besides their rows.
extension TransitDatabase {
    /// The streets, water, parks and place names in a box, or the network where no extract was imported.
    public func backdrop(_ query: BackdropQuery) throws -> Answer<BackdropFeature> {
        try read { try BackdropFinder.answer(query, in: $0) }
    }

    /// The streets, water, parks and place names in a box, or the network where no extract was imported.
    public func backdrop(_ query: BackdropQuery) async throws -> Answer<BackdropFeature> {
        try await perform { try $0.backdrop(query) }
    }

    package func sketch(_ query: ReachQuery, realtime messages: [RealtimeMessage]) throws -> ReachSketch {
        try read(changedBy: messages, lasting: query.within) { try $0.journeys.sketch(query) }
    }
}
