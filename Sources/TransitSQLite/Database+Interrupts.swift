import CTransitSQLite

extension Database {
    private static let instructionsBetweenChecks: Int32 = 10_000
    private static let busyPollMilliseconds: Int32 = 2

    /// Makes running statements, and waits for a lock, fail soon after `isCancelled` turns true.
    ///
    /// This is polled because `sqlite3_interrupt` is lost when it falls between two statements.
    package func interrupt(when isCancelled: (() -> Bool)?) {
        cancellationCheck = isCancelled
    }

    /// How long a statement waits for another connection's lock before it fails as busy.
    package func waitForLocks(milliseconds: Int) {
        busyTimeoutMilliseconds = milliseconds
    }

    /// Runs clean-up that has to finish even though the work is cancelled.
    func withoutInterrupts(_ body: () throws -> Void) rethrows {
        let check = cancellationCheck
        cancellationCheck = nil
        defer { cancellationCheck = check }
        try body()
    }

    func installHandlers() {
        let context = Unmanaged.passUnretained(self).toOpaque()
        sqlite3_progress_handler(
            handle, Self.instructionsBetweenChecks, { Database.from($0)?.isCancelled == true ? 1 : 0 }, context)
        sqlite3_busy_handler(handle, { Database.from($0)?.waitForLock(attempt: $1) == true ? 1 : 0 }, context)
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Database? {
        context.map { Unmanaged<Database>.fromOpaque($0).takeUnretainedValue() }
    }

    private var isCancelled: Bool { cancellationCheck?() ?? false }

    private func waitForLock(attempt: Int32) -> Bool {
        guard !isCancelled, Int(attempt) * Int(Self.busyPollMilliseconds) < busyTimeoutMilliseconds else {
            return false
        }
        sqlite3_sleep(Self.busyPollMilliseconds)
        return true
    }
}
