import TransitModel

/// A place to read GTFS-Realtime from, remembered for one feed. It holds no key.
///
/// In `source` and `headers`, a name such as `$TRANSIT_KEY` stands for the value of that environment variable.
public struct RealtimeSource: Sendable, Equatable, ResultRow {
    /// The name of the feed that its messages are about.
    public var feed: String
    /// An http or https URL, or the absolute path of a file.
    public var source: String
    /// The request headers to send to a URL, by name.
    public var headers: [String: String]

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, source: String, headers: [String: String]) {
        self.feed = feed
        self.source = source
        self.headers = headers
    }

    /// `Name: value` for each header, in order of name.
    package var headerLines: [String] { headers.map { "\($0): \($1)" }.sorted() }

    package static let fields: FieldList<RealtimeSource> = [
        .field("feed") { $0.feed },
        .field("source") { $0.source },
        .field("headers") { $0.headers },
    ]
}

extension RealtimeSource: Identifiable {
    public var id: ResultID { ResultID(feed, source) }
}
