import TransitQuery

extension TransitDatabase {
    /// What the import of one feed, or of each, skipped, repaired or found doubtful.
    public func notices(feed: String? = nil) throws -> Answer<Notice> {
        try read { try $0.notices(feed: feed) }
    }

    /// The notices of one feed or of all, without blocking.
    public func notices(feed: String? = nil) async throws -> Answer<Notice> {
        try await read { try $0.notices(feed: feed) }
    }
}
