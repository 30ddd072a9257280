import Synchronization
import TransitKit
import TransitSystem

/// Stops the commands that are out of time, that nobody waits for, or that hold up an import.
final class Supervisor: Sendable {
    private struct Attempt {
        let startedAt: ContinuousClock.Instant = .now
        let cancellation: Cancellation
        let mayYield: Bool
        let check: @Sendable () throws -> Void
    }

    /// A writer tries for the lock for this long, and then steps back for 0.4 s. A shorter read is no hindrance to it.
    private static let longRead: Duration = .milliseconds(100)
    /// Outlasts that step back, so that the writer's next try finds the database free.
    private static let yieldMicroseconds: useconds_t = 500_000
    /// Another program may keep its claim for hours, and never need the readers gone.
    private static let mostYields: Int = 5

    private let databasePath: String
    private let timeLimit: Duration
    private let stopping: Cancellation
    private let attempts: Mutex<[ObjectIdentifier: Attempt]> = Mutex([:])

    init(databasePath: String, timeLimit: Duration, stopping: Cancellation) {
        self.databasePath = databasePath
        self.timeLimit = timeLimit
        self.stopping = stopping
    }

    /// Runs `work` in its turn, with a flag that it has to heed. If it has to make way for a writer, it is run again.
    func run<Value>(in queue: CommandQueue, unless dropped: Cancellation, _ work: (Cancellation) throws -> Value) throws
        -> Value
    {
        let deadline = ContinuousClock.now + timeLimit
        @Sendable func check() throws {
            if stopping.isCancelled || dropped.isCancelled { throw Refusal.stopping }
            if .now > deadline { throw Refusal.outOfTime(timeLimit) }
        }
        var yieldCount = 0
        while true {
            do {
                return try queue.inTurn(meanwhile: check) {
                    try check()
                    let attempt = Attempt(
                        cancellation: Cancellation(), mayYield: yieldCount < Self.mostYields, check: check)
                    let key = ObjectIdentifier(attempt.cancellation)
                    attempts.withLock { $0[key] = attempt }
                    defer { attempts.withLock { $0[key] = nil } }
                    return try work(attempt.cancellation)
                }
            } catch is CancellationError {
                try check()
                yieldCount += 1
                usleep(Self.yieldMicroseconds)
            }
        }
    }

    /// To be called several times within a writer's try.
    func inspect() {
        let running = attempts.withLock { Array($0.values) }
        for attempt in running where (try? attempt.check()) == nil { attempt.cancellation.cancel() }
        let long = running.filter { $0.mayYield && .now - $0.startedAt > Self.longRead }
        guard !long.isEmpty, isWriterWaiting else { return }
        for attempt in long { attempt.cancellation.cancel() }
    }

    /// Connecting reads nothing, so it takes no lock and waits for none.
    private var isWriterWaiting: Bool {
        (try? Store.connect(to: databasePath, mode: .readOnly).inDatabase { $0.isClaimedByWriter }) ?? false
    }
}
