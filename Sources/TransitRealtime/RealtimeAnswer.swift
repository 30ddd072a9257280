import TransitModel
import TransitQuery

/// What a query with realtime messages found.
public struct RealtimeAnswer<Row: Sendable>: Sendable {
    /// The rows, in the order that the query promises.
    public var rows: [Row]
    /// Whether the limit cut rows off.
    public var isTruncated: Bool
    /// Why there are no rows, or a caveat about journeys and stops in reach, worded for the person who asked.
    public var hint: String?
    /// The alerts that bear on a board, a trip or some journeys, gravest first. Empty for other queries.
    public var alerts: [Alert]
    /// How well the messages fitted the schedule and the time asked about.
    public var report: RealtimeReport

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
}

extension RealtimeAnswer: Equatable where Row: Equatable {}

extension RealtimeAnswer: Encodable where Row: Encodable {
    public func encode(to encoder: any Encoder) throws {
        try withoutReport.encode(to: encoder)
        try Datum.object([("alerts", alerts.datum), ("report", report.datum)]).encode(to: encoder)
    }
}
