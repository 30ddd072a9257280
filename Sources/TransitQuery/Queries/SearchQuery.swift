/// Which stops and stations, or which places, to list, by name. The best match comes first.
public struct SearchQuery: Sendable, Equatable {
    /// Words that each begin a word of the name or of a translation, in any order, case or accents.
    public var text: String
    /// Lists a station in place of its platforms.
    public var foldsPlatforms: Bool = false
    /// The most rows to give, or 0 for all. Nil means 20.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Searches for `text`, in which no character is search syntax.
    public init(_ text: String, limit: Int? = nil) {
        self.text = text
        self.limit = limit
    }
}
