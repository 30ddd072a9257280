import TransitQuery

extension TransitDatabase {
    /// Describes the stored feeds in order of name, or only the one named.
    public func feeds(named name: String? = nil) throws -> Answer<Feed> {
        try read { try $0.describeFeeds(named: name) }
    }

    /// Describes the stored feeds in order of name, or only the one named.
    public func feeds(named name: String? = nil) async throws -> Answer<Feed> {
        try await read { try $0.describeFeeds(named: name) }
    }
}
