import TransitQuery

extension TransitDatabase {
    /// Lists stops and stations near a point, in a box or everywhere.
    public func stops(_ query: StopQuery = StopQuery()) throws -> Answer<Stop> {
        try read { try $0.stops(query) }
    }

    /// Lists stops and stations near a point, in a box or everywhere.
    public func stops(_ query: StopQuery = StopQuery()) async throws -> Answer<Stop> {
        try await read { try $0.stops(query) }
    }

    /// Finds stops and stations by words of their names.
    public func search(_ query: SearchQuery) throws -> Answer<Stop> {
        try read { try $0.search(query) }
    }

    /// Finds stops and stations by words of their names.
    public func search(_ query: SearchQuery) async throws -> Answer<Stop> {
        try await read { try $0.search(query) }
    }
}
