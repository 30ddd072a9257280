import TransitFeedIO

/// What an import refuses to store, beyond the `FeedLimits` on reading. Each is well above any national feed.
enum ImportLimits {
    /// Each is a column of a view, and SQLite reads every view whenever it opens the database.
    static let unknownColumns: Int = 5000
    static let runsFromFrequency: Int = 100_000
    static let runsFromAllFrequencies: Int = 20_000_000
    /// A stop time that names a group of zones becomes one for each.
    static let stopTimesFromGroups: Int = 5_000_000
}
