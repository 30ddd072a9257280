/// How to import a feed.
public struct ImportOptions: Sendable, Equatable {
    /// What the feed is stored as. Nil means `default`, and refuses to replace another agency's feed.
    public var name: String?
    /// Replaces the stored feed even if the new one is the same, has not begun, or is another agency's.
    public var force: Bool = false
    /// Fails on any skipped row or repaired value.
    public var strict: Bool = false
    /// The encoding of files that are not UTF-8 and have no byte order mark, such as `Shift_JIS`. Nil refuses them.
    public var encoding: String?
    /// The time zone to use where the feed gives none, or one that does not exist.
    public var timeZone: String?
    /// The folder or inner zip that holds the feed, where the source has several.
    public var path: String?
    /// Files to leave out, such as `shapes`.
    public var skippedFiles: [String] = []
    /// The part of the feed to keep.
    public var filter: FeedFilter = FeedFilter()
    /// The most rows that are handed to the database at a time.
    public var batchSize: Int = 10_000
    /// Nobody watches an update, so it keeps a working feed where an import would replace that and warn.
    package var isUpdate: Bool = false
    /// False for a new, temporary database that is read once from end to end. It gets no views and few indexes.
    package var isSearched: Bool = true

    /// Options with the defaults, and the given name.
    public init(name: String? = nil) {
        self.name = name
    }

    package var feedName: String { name ?? "default" }
}
