import Synchronization
import TransitHistory
import TransitQuery
import TransitRealtime
import TransitStore
import TransitSystem

/// How to record.
public struct RecordingOptions: Sendable {
    /// The feed that the messages are about. Nil means whichever has their trips.
    public var feed: String?
    /// Service dates older than this, which is a day or more, are deleted. Nil keeps all.
    public var keep: Duration?
    /// Hears of a source or a disk that fails, once for each time that it begins to. It must not call the recorder.
    public var onWarning: @Sendable (TransitError) -> Void

    /// Options with the defaults.
    public init(
        feed: String? = nil, keep: Duration? = nil, onWarning: @escaping @Sendable (TransitError) -> Void = { _ in }
    ) {
        self.feed = feed
        self.keep = keep
        self.onWarning = onWarning
    }
}

/// What came of asking one source for its message.
public struct SourceReply: Sendable {
    /// What the history and warnings call the source. Any keys in a URL are hidden.
    public let source: String
    /// Its message, or why there is none.
    public let outcome: Result<RealtimeMessage, TransitError>
    /// The Unix time of the poll.
    public let time: Int

    /// A `time` of nil is now.
    public init(source: String, outcome: Result<RealtimeMessage, TransitError>, at time: Int? = nil) {
        self.source = SourceText.hidingSecrets(in: source)
        self.outcome = outcome
        self.time = time ?? TransitSystem.time(nil)
    }
}

/// Keeps what realtime messages say of each call, in the database's history file. Its methods block.
///
/// A message that it has had before changes nothing, and any number of recorders may share a file.
public final class Recorder: Sendable {
    /// What the replies that wait for a full or locked file may take up.
    private static let mostWaitingBytes: Int = 32 << 20
    private static let longestLockWait: Duration = .milliseconds(Store.lockTimeoutMilliseconds)
    private static let messagesPerTransaction: Int = 120

    package let database: TransitDatabase
    package let options: RecordingOptions
    private let state: Mutex<RecordingState>

    /// It touches no file yet. The database's cancellation stops the recorder's work.
    public init(_ database: TransitDatabase, options: RecordingOptions = RecordingOptions()) throws {
        guard options.keep ?? .seconds(Gregorian.secondsPerDay) >= .seconds(Gregorian.secondsPerDay) else {
            throw TransitError(
                .invalidArgument, "history is kept for a day or more", advice: "Give the days, as in 90d.")
        }
        self.database = database.untranslated
        self.options = options
        state = Mutex(RecordingState(summary: RecordingSummary(history: database.historyPath)))
    }

    /// What has been written so far.
    public var summary: RecordingSummary { state.withLock { $0.summary } }

    /// Writes one poll in one transaction: the messages, and the outages of the sources that gave none of use.
    ///
    /// It throws only when it is cancelled. A poll that cannot be written gets a warning, and is tried with the next.
    public func record(_ replies: [SourceReply]) throws {
        try state.withLock { state in
            state.waiting += replies
            do {
                // Another poll is due soon, and will try again.
                try writeWaiting(&state, lockTimeout: .seconds(5))
            } catch let error as TransitError {
                if error != state.writeFailure { options.onWarning(error) }
                state.writeFailure = error
                var room = Self.mostWaitingBytes
                state.waiting = state.waiting.prefix { reply in
                    room -= 1000 + ((try? reply.outcome.get().content.byteCount) ?? 0)
                    return room >= 0
                }
            }
        }
    }

    /// Writes any polls that are still waiting, or throws why it cannot. Before the first, it tries the file out.
    public func flush() throws {
        try state.withLock { try writeWaiting(&$0, lockTimeout: Self.longestLockWait) }
    }

    /// Takes saved messages in the order of their timestamps. A path is a file, or a folder with any depth of them.
    ///
    /// A file that is no message gets a warning, unless none is one.
    public func record(filesAt paths: [String]) throws {
        let saved = try SavedMessages(at: paths, cancellation: database.cancellation)
        saved.warnings.forEach(options.onWarning)
        var rest = saved.files[...]
        try state.withLock { state in
            state.summary.failureCount += saved.failureCount
            let before = state.summary
            while !rest.isEmpty {
                try write(&state) { session in
                    // Imports and other recorders have to wait for a transaction.
                    let deadline = ContinuousClock.now + .seconds(2)
                    for (path, time) in rest.prefix(Self.messagesPerTransaction) {
                        try session.take(
                            RealtimeMessage(contentsOfFile: path), madeAt: time, from: FileSystem.split(path).folder)
                        rest.removeFirst()
                        if .now > deadline { break }
                    }
                }
            }
            let (count, matched) = (
                state.summary.reportCount - before.reportCount, state.summary.matchedCount - before.matchedCount
            )
            if count == 0 {
                options.onWarning(
                    TransitError(.invalidInput, "the messages have no trip updates, and no vehicles on trips"))
            } else if matched * 2 < count {
                options.onWarning(.unmatched(matched, of: count, in: "the messages", example: state.unmatchedExample))
            }
        }
    }

    private func writeWaiting(_ state: inout RecordingState, lockTimeout: Duration) throws {
        let replies = state.waiting
        try write(&state, lockTimeout: lockTimeout) { session in
            for reply in replies { try session.take(reply) }
        }
        if state.writeFailure != nil { database.settings.onNote("\(database.historyPath) is being written again.") }
        (state.waiting, state.writeFailure) = ([], nil)
    }

    /// The state changes, and warnings are given, only if the transaction is committed.
    private func write(
        _ state: inout RecordingState, lockTimeout: Duration = longestLockWait,
        _ body: (RecordingSession) throws -> Void
    ) throws {
        let (warnings, notes): ([TransitError], [String])
        (state, warnings, notes) = try database.read { [state] schedule in
            let scope = try schedule.feeds.scope(named: options.feed)
            return try HistoryFile.write(
                to: database.historyPath, lockTimeout: lockTimeout, cancellation: database.cancellation
            ) {
                let session = RecordingSession(
                    state, writing: HistoryWriter(to: $0, from: schedule), in: scope, of: schedule)
                try body(session)
                session.state.summary.departuresAdded += try session.writer.finish()
                if let keep = options.keep {
                    let seconds = min(Int(clamping: keep.components.seconds), schedule.now)
                    try session.writer.deleteDays(before: schedule.now - seconds, ofFeed: options.feed)
                }
                return (session.state, session.warnings, session.notes)
            }
        }
        warnings.forEach(options.onWarning)
        notes.forEach(database.settings.onNote)
    }
}
