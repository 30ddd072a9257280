import TransitQuery

extension TransitDatabase {
    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) throws -> Answer<Departure> {
        try read { try DepartureList($0).answer(query).answer }
    }

    /// Lists departures, or arrivals.
    public func departures(_ query: DepartureQuery) async throws -> Answer<Departure> {
        try await read { try DepartureList($0).answer(query).answer }
    }

    /// Hands over departures one at a time, so that a whole day of all stops takes little memory.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: (Departure) throws -> Void) throws -> AnswerSummary {
        try read { try DepartureList($0).forEach(query) { row, _ in try body(row) } }
    }

    /// Hands over departures one at a time, so that a whole day of all stops takes little memory.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: @escaping @Sendable (Departure) throws -> Void)
        async throws -> AnswerSummary
    {
        try await read { try DepartureList($0).forEach(query) { row, _ in try body(row) } }
    }
}

extension TransitDatabase {
    /// The departures, and what a board needs for its title and its clock.
    package func board(_ query: DepartureQuery) throws -> (answer: Answer<Departure>, subject: BoardSubject?) {
        try read { try DepartureList($0).answer(query) }
    }
}
