import TransitModel

/// What became of one feed in an update. It has either a summary or an error.
public struct FeedUpdate: Sendable, Equatable, ResultRow {
    /// The feed's name in the database.
    public var feed: String
    /// The URL that was fetched, with its password and query values hidden.
    public var source: String
    /// Whether the feed was imported, unchanged or deferred, and what it holds.
    public var summary: ImportSummary?
    /// Why the update failed. The stored feed is as it was.
    public var error: TransitError?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, source: String) {
        self.feed = feed
        self.source = source
    }

    package static let fields: FieldList<FeedUpdate> = [
        .field("feed") { $0.feed },
        .field("status") { $0.summary?.status.rawValue ?? "failed" },
        .field("source") { $0.source },
        .field("error") { $0.error?.message },
        .optionalPart(ImportSummary.fields.without("feed", "status")) { $0.summary },
    ]
}

extension FeedUpdate: Identifiable {
    public var id: String { feed }
}
