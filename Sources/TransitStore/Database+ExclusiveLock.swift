import TransitModel
import TransitSQLite
import TransitSystem

extension Database {
    func inExclusiveTransaction<Value>(cancellation: Cancellation?, _ body: () throws -> Value) throws -> Value {
        var hasLock = false
        return try steppingBack(cancellation: cancellation, while: { !hasLock }) {
            try inTransaction(.exclusive) {
                hasLock = true
                return try body()
            }
        }
    }

    /// Repeats an `attempt` that begins by taking the exclusive lock, in short tries. While a writer waits for a slow
    /// reader it also shuts out new ones, so it steps back between tries to let them through.
    func steppingBack<Value>(
        cancellation: Cancellation?, while mayRepeat: () -> Bool = { true }, _ attempt: () throws -> Value
    ) throws -> Value {
        let deadline = ContinuousClock.now + .milliseconds(Store.lockTimeoutMilliseconds)
        var tries = 0
        waitForLocks(milliseconds: 100)
        defer { waitForLocks(milliseconds: Store.lockTimeoutMilliseconds) }
        while true {
            do {
                return try attempt()
            } catch let error as SQLiteError where error.kind == .busy && mayRepeat() && .now < deadline {
                tries += 1
                // An ordinary query is over before the third try, and deserves no word.
                if tries == 3 { Audience.current.onWait(Self.waitingMessage) }
                for _ in 0..<40 where cancellation?.isCancelled != true { usleep(10_000) }
                try cancellation?.check()
            }
        }
    }

    private static var waitingMessage: String {
        "Waiting up to \(Store.lockTimeoutMilliseconds / 60_000) minutes for another program to finish with the "
            + "database. A query that is open in a pager can hold it."
    }
}
