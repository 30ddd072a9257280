import TransitRouting
import TransitSystem

extension TransitDatabase {
    /// Hands over the travel time of each pair that is in reach, in order of origin and then of destination.
    ///
    /// It searches on all cores, and its memory does not grow with the rows. `progress` and `body` are called on this
    /// thread, after the database has been read.
    @discardableResult
    public func matrix(
        _ query: MatrixQuery, realtime messages: [RealtimeMessage] = [],
        progress: (MatrixProgress) -> Void = { _ in }, each body: (TravelTime) throws -> Void
    ) throws -> MatrixSummary {
        try preparedMatrix(query, realtime: messages)
            .forEachTravelTime(cancellation: cancellation, progress: progress, body)
    }

    /// Hands over the travel time of each pair that is in reach. `progress` and `body` are called on a background thread.
    @discardableResult
    public func matrix(
        _ query: MatrixQuery, realtime messages: [RealtimeMessage] = [],
        progress: @escaping @Sendable (MatrixProgress) -> Void = { _ in },
        each body: @escaping @Sendable (TravelTime) throws -> Void
    ) async throws -> MatrixSummary {
        try await inBackground { try $0.matrix(query, realtime: messages, progress: progress, each: body) }
    }

    /// Hands over a row for each origin: the sums of the destinations' opportunities, within each cutoff.
    ///
    /// The cutoffs take the place of the query's `within`.
    @discardableResult
    public func accessibility(
        _ query: MatrixQuery, to opportunities: [String], cutoffs: [Duration],
        realtime messages: [RealtimeMessage] = [], progress: (MatrixProgress) -> Void = { _ in },
        each body: (Accessibility) throws -> Void
    ) throws -> MatrixSummary {
        var query = query
        query.within = cutoffs.max() ?? .zero
        try query.options.validateHorizon(covers: query.within, setting: .cutoffs)
        return try preparedMatrix(query, realtime: messages)
            .forEachAccessibility(
                to: opportunities, cutoffs: cutoffs, cancellation: cancellation, progress: progress, body)
    }

    /// Hands over a row for each origin. `progress` and `body` are called on a background thread.
    @discardableResult
    public func accessibility(
        _ query: MatrixQuery, to opportunities: [String], cutoffs: [Duration],
        realtime messages: [RealtimeMessage] = [], progress: @escaping @Sendable (MatrixProgress) -> Void = { _ in },
        each body: @escaping @Sendable (Accessibility) throws -> Void
    ) async throws -> MatrixSummary {
        try await inBackground {
            try $0.accessibility(
                query, to: opportunities, cutoffs: cutoffs, realtime: messages, progress: progress, each: body)
        }
    }

    private func preparedMatrix(_ query: MatrixQuery, realtime messages: [RealtimeMessage]) throws -> TravelTimeMatrix {
        var (matrix, report) = try withJourneys(realtime: messages) { try $0.matrix(query) }
        matrix.summary.realtime = messages.isEmpty ? nil : report
        return matrix
    }
}
