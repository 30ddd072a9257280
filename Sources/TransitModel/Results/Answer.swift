/// What a query found.
public struct Answer<Row: Sendable>: Sendable {
    /// The rows, in the order that the query promises.
    public var rows: [Row]
    /// Whether the limit cut rows off.
    public var isTruncated: Bool
    /// Why there are no rows, or a caveat about journeys and stops in reach, worded for the person who asked.
    public var hint: String?

    /// Makes one by hand, for a preview or a test.
    public init(rows: [Row], isTruncated: Bool = false, hint: String? = nil) {
        self.rows = rows
        self.isTruncated = isTruncated
        self.hint = hint
    }

    /// Keeps the first `limit` rows, or all if it is nil, and asks for a hint only if there are none.
    package init(_ rows: [Row], limit: Int?, hint: () throws -> String) rethrows {
        let limit = limit ?? rows.count
        self.init(
            rows: rows.count > limit ? Array(rows.prefix(limit)) : rows, isTruncated: rows.count > limit,
            hint: rows.isEmpty ? try hint() : nil)
    }

    /// All but its rows.
    public var summary: AnswerSummary { AnswerSummary(rowCount: rows.count, isTruncated: isTruncated, hint: hint) }
}

extension Answer: Equatable where Row: Equatable {}

extension Answer: Encodable where Row: Encodable {
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: FieldKey.self)
        try container.encode(rows, forKey: FieldKey("rows"))
        try container.encode(isTruncated, forKey: FieldKey("truncated"))
        try container.encode(hint, forKey: FieldKey("hint"))
    }
}

/// How a query ended that handed its rows over one at a time.
public struct AnswerSummary: Sendable, Equatable, ResultRow {
    /// The number of rows handed over.
    public var rowCount: Int
    /// Whether the limit cut rows off.
    public var isTruncated: Bool
    /// Why there were no rows, worded for the person who asked. Nil where there were some.
    public var hint: String?

    /// Makes one by hand, for a preview or a test.
    public init(rowCount: Int, isTruncated: Bool = false, hint: String? = nil) {
        self.rowCount = rowCount
        self.isTruncated = isTruncated
        self.hint = hint
    }

    package static let fields: FieldList<AnswerSummary> = [
        .field("row_count") { $0.rowCount },
        .field("truncated") { $0.isTruncated },
        .field("hint") { $0.hint },
    ]
}
