import TransitModel
import TransitStore

/// What an export wrote.
public struct ExportSummary: Sendable, Equatable, ResultRow {
    /// The feed's name. A merge has its feeds' names, joined by `+`.
    public var feed: String
    /// The zip, folder or GeoPackage.
    public var path: String
    /// The rows of each file, by the name of its view.
    public var rows: [String: Int] = [:]
    /// The stored rows that were left out, by the name of their view. Nil unless it is a cut or a merge.
    public var droppedRows: [String: Int]?
    /// How many ids got their feed's name before them, because an earlier feed has them too. Nil unless it is a merge.
    public var renamedIDs: Int?
    /// What the caller should know, such as a file in the folder that was set aside.
    public var warnings: [String] = []

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, path: String) {
        self.feed = feed
        self.path = path
    }

    package static let fields: FieldList<ExportSummary> = [
        .field("feed") { $0.feed },
        .field("path") { $0.path },
        .field("rows") { $0.rows },
        .field("dropped_rows") { $0.droppedRows },
        .field("renamed_ids") { $0.renamedIDs },
    ]
}

/// How to export.
public struct ExportOptions: Sendable, Equatable {
    /// The feeds to write. Several are merged into one. It may be empty where only one is stored.
    public var feeds: [String]
    /// The part of them to keep.
    public var filter: FeedFilter
    /// Overwrites a file, or the feed in a folder.
    public var force: Bool = false

    /// Options for the given feeds and filter, which overwrite nothing.
    public init(feeds: [String] = [], filter: FeedFilter = FeedFilter()) {
        self.feeds = feeds
        self.filter = filter
    }
}
