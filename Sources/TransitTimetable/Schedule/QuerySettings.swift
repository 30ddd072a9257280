/// What holds for every query of one `TransitDatabase`.
public struct QuerySettings: Sendable {
    /// Takes a stop's name only as the feed spells it: no abbreviations, other spellings, typos or guesses.
    public var matchesNamesExactly: Bool
    /// The BCP 47 tag to prefer for names, headsigns and alerts. What a feed does not translate stays as it is.
    public var language: String?
    /// Hears what a query decided for the caller, such as which stop it took a name for.
    ///
    /// It is called inside the query, which waits for it.
    public var onNote: @Sendable (String) -> Void
    /// The answers to earlier `StopQuestion`s, by the text that they were about. A place's id is its `LAT,LON`.
    public var chosenStopIDs: [String: [String]] = [:]
    /// The file of recorded realtime data. Nil means the one beside the database: `city.history.db` for `city.db`.
    public var historyPath: String?

    /// Settings with the defaults.
    public init(
        matchesNamesExactly: Bool = false, language: String? = nil,
        onNote: @escaping @Sendable (String) -> Void = { _ in }
    ) {
        self.matchesNamesExactly = matchesNamesExactly
        self.language = language
        self.onNote = onNote
    }
}
