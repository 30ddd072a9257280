import TransitQuery

extension TransitDatabase {
    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) throws -> Answer<Departure> {
        try read { try $0.departures(query) }
    }

    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) async throws -> Answer<Departure> {
        try await read { try $0.departures(query) }
    }

    /// Hands over departures one at a time, so that a whole day of all stops takes little memory.
    ///
    /// `body` runs inside the query: it cannot use this object, and an import waits until it has ended.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: (Departure) throws -> Void) throws -> AnswerSummary {
        try read { try $0.forEachDeparture(query, body) }
    }

    /// Hands over departures one at a time, so that a whole day of all stops takes little memory.
    ///
    /// `body` runs inside the query: it cannot use this object, and an import waits until it has ended.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: @escaping @Sendable (Departure) throws -> Void)
        async throws -> AnswerSummary
    {
        try await read { try $0.forEachDeparture(query, body) }
    }
}

extension TransitDatabase {
    /// Nil where the query has no window, or no stops.
    package func windowStarts(of query: DepartureQuery) throws -> WindowStarts? {
        guard query.serviceDate == nil else { return nil }
        return try read { try WindowStarts(DepartureBoard(query, in: $0)) }
    }
}
