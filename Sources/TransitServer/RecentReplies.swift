import Synchronization
import TransitHTTPServer
import TransitSystem

/// The small replies of the present second. A command knows the time only to the second, so while the database stays as
/// it is, many screens that show one board need one run between them.
final class RecentReplies: Sendable {
    /// A question, and all else that its answer depends on. Live data is left out, since a second is nothing to it.
    struct Key: Hashable {
        private let second: Int = time(nil)
        /// As bytes, since two ids that differ can be equal as texts.
        private let question: [UInt8]
        private let database: FileVersion?

        init(command: String, query: [(name: String, value: String)], databasePath: String) {
            var question = command
            // No name or value has a NUL.
            for parameter in query { question += "\0" + parameter.name + "\0" + parameter.value }
            self.question = Array(question.utf8)
            database = FileVersion(of: databasePath)
        }
    }

    private static let mostReplies: Int = 64
    private static let mostBytes: Int = 100_000

    private let state: Mutex<(expiry: ContinuousClock.Instant, replies: [Key: ServerReply])> = Mutex((.now, [:]))

    func reply(for key: Key) -> ServerReply? {
        state.withLock { .now < $0.expiry ? $0.replies[key] : nil }
    }

    func keep(_ reply: ServerReply, for key: Key) {
        guard reply.status == 200, reply.body.count <= Self.mostBytes else { return }
        state.withLock { state in
            if .now >= state.expiry { state = (.now + .seconds(1), [:]) }
            if state.replies.count < Self.mostReplies { state.replies[key] = reply }
        }
    }
}
