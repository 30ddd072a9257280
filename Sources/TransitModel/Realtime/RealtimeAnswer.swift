/// What a query with realtime messages found.
public struct RealtimeAnswer<Row: Sendable & Codable>: Sendable, Codable {
    /// The rows, in the order that the query promises.
    public let rows: [Row]
    /// Whether the limit cut rows off.
    public let isTruncated: Bool
    /// Why there are no rows, or a caveat about journeys and stops in reach, worded for the person who asked.
    public let hint: String?
    /// The alerts that bear on a board, a trip or some journeys, gravest first. Empty for other queries.
    public let alerts: [Alert]
    /// How well the messages fitted the schedule and the time asked about.
    public let report: RealtimeReport

    /// Makes one by hand, for a preview or a test.
    public init(_ answer: Answer<Row>, alerts: [Alert] = [], report: RealtimeReport = RealtimeReport()) {
        rows = answer.rows
        isTruncated = answer.isTruncated
        hint = answer.hint
        self.alerts = alerts
        self.report = report
    }

    /// Its rows and its hint.
    public var withoutReport: Answer<Row> { Answer(rows: rows, isTruncated: isTruncated, hint: hint) }

    private enum CodingKeys: String, CodingKey {
        case rows
        case isTruncated = "truncated"
        case hint
        case alerts
        case report
    }
}

extension RealtimeAnswer: Equatable where Row: Equatable {}

/// How well realtime messages fitted the schedule and the time asked about.
public struct RealtimeReport: Sendable, Hashable, Codable {
    /// The trip updates in all messages. It is 0 for alerts and vehicles, which do not read them.
    public let updateCount: Int
    /// Those that found their trip, or added one.
    public let matchedCount: Int
    /// The stop updates that found no stop, among those of added trips and of the trips that the query looked at.
    public let unusedStopUpdateCount: Int
    /// Reasons to doubt the answer, worded for the person who asked: an old snapshot, no match at all, a tie.
    public let warnings: [String]

    /// Makes one by hand, for a preview or a test.
    public init(updateCount: Int = 0, matchedCount: Int = 0, unusedStopUpdateCount: Int = 0, warnings: [String] = []) {
        self.updateCount = updateCount
        self.matchedCount = matchedCount
        self.unusedStopUpdateCount = unusedStopUpdateCount
        self.warnings = warnings
    }

    private enum CodingKeys: String, CodingKey {
        case updateCount = "update_count"
        case matchedCount = "matched_count"
        case unusedStopUpdateCount = "unused_stop_update_count"
        case warnings
    }
}
