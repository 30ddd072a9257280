import TransitModel

/// What a recorder has written so far.
public struct RecordingSummary: Sendable, Equatable, ResultRow {
    /// The path of the history file.
    public var history: String
    /// The messages that were read.
    public var messageCount: Int = 0
    /// The polls and files that gave none.
    public var failureCount: Int = 0
    /// The trip updates in all messages, and the vehicles that named a trip of the schedule.
    public var reportCount: Int = 0
    /// Those that found their run.
    public var matchedCount: Int = 0
    /// The departures that have a time now, and had none before.
    public var departuresAdded: Int = 0
    /// When the earliest message was made.
    public var firstMessageAt: Timestamp?
    /// When the latest message was made.
    public var lastMessageAt: Timestamp?

    /// Makes one by hand, for a preview or a test.
    public init(history: String) {
        self.history = history
    }

    package static let fields: FieldList<RecordingSummary> = [
        .field("history") { $0.history },
        .field("messages") { $0.messageCount },
        .field("failures") { $0.failureCount },
        .field("reports") { $0.reportCount },
        .field("reports_matched") { $0.matchedCount },
        .field("departures_added") { $0.departuresAdded },
        .time("first_message_at") { $0.firstMessageAt },
        .time("last_message_at") { $0.lastMessageAt },
    ]
}
