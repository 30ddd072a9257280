import Synchronization
import TransitSystem

/// Turns SIGINT and SIGTERM into the exit statuses 130 and 143.
package enum Interruption {
    private static let cancellation: Cancellation = Cancellation()
    private static let isDeferred: Atomic<Bool> = Atomic(false)
    private static let status: Atomic<Int32> = Atomic(0)
    private static let signalCount: Atomic<Int> = Atomic(0)
    /// How long a second signal waits for the cleaning up. `timeout` and a terminal's group often send two at once.
    private static let graceMicroseconds: useconds_t = 200_000

    /// The status to exit with, once a signal has come.
    package static var exitStatus: Int32? {
        cancellation.isCancelled ? status.load(ordering: .acquiring) : nil
    }

    /// From here on a signal ends the process at once, until `deferExit` is called.
    package static func install() {
        // Statics are made on first use, which must not happen inside a handler.
        _ = (cancellation.isCancelled, isDeferred.load(ordering: .relaxed), status.load(ordering: .relaxed))
        _ = signalCount.load(ordering: .relaxed)
        for number in [SIGINT, SIGTERM] {
            Platform.handleSignal(number) { Interruption.receive($0) }
        }
        // A closed pipe and a file size limit become failed writes, which callers can answer.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }

    /// From here on a signal only raises the flag returned, so that its holder can clean up first. A second one ends the
    /// process, wherever it is.
    package static func deferExit() -> Cancellation {
        // A signal may come after the flag is checked and before a call that blocks. Alarms interrupt such calls.
        if !cancellation.isCancelled { Platform.handleSignal(SIGALRM) { _ in } }
        isDeferred.store(true, ordering: .releasing)
        return cancellation
    }

    /// Undoes `deferExit`, once nothing is left to clean up.
    package static func resumeExit() throws {
        isDeferred.store(false, ordering: .releasing)
        try cancellation.check()
    }

    private static func receive(_ number: Int32) {
        guard isDeferred.load(ordering: .acquiring) else { _exit(128 + number) }
        let signalsBefore = signalCount.add(1, ordering: .relaxed).oldValue
        guard signalsBefore < 2 else { return }
        status.store(128 + number, ordering: .releasing)
        cancellation.cancel()
        if signalsBefore == 1 {
            Platform.handleSignal(SIGALRM) { _ in _exit(Interruption.status.load(ordering: .acquiring)) }
        }
        ualarm(graceMicroseconds, graceMicroseconds)
    }
}
