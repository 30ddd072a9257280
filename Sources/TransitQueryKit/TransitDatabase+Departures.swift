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
    /// The Unix time at which a query's window opens. Nil where it has no window, or no stops.
    package func windowStart(of query: DepartureQuery) throws -> Int? {
        guard query.serviceDate == nil else { return nil }
        return try read { try DepartureBoard(query, in: $0).windowStart }
    }
}
