import TransitModel

/// How well realtime messages fitted the schedule and the time asked about.
public struct RealtimeReport: Sendable, Equatable, ResultRow {
    /// The trip updates in all messages. It is 0 for alerts and vehicles, which do not read them.
    public var updateCount: Int = 0
    /// Those that found their trip, or added one.
    public var matchedCount: Int = 0
    /// The stop updates that found no stop, among those of added trips and of the trips that the query looked at.
    public var unusedStopUpdateCount: Int = 0
    /// Reasons to doubt the answer, worded for the person who asked: an old snapshot, no match at all, a tie.
    public var warnings: [String] = []

    /// Makes one by hand, for a preview or a test.
    public init() {}

    package static let fields: FieldList<RealtimeReport> = [
        .field("update_count") { $0.updateCount },
        .field("matched_count") { $0.matchedCount },
        .field("unused_stop_update_count") { $0.unusedStopUpdateCount },
        .field("warnings") { $0.warnings },
    ]
}
