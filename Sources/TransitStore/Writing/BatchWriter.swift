import Dispatch
import Synchronization
import TransitSQLite
import TransitSystem

/// Hands work to the database's queue, so that parsing goes on meanwhile, and holds the parser back when too much waits.
package final class BatchWriter: Sendable {
    private static let mostWaiting: Int = 56

    let batchSize: Int
    /// False for a database that is read once from end to end, and needs no views and few indexes.
    let isSearched: Bool
    private let controller: DatabaseController
    private let cancellation: Cancellation
    /// Raised by a failure, so that the work behind it is dropped.
    private let stop: Cancellation = Cancellation()
    private let firstError: Mutex<(any Error)?> = Mutex(nil)
    private let freePlaces: DispatchSemaphore = DispatchSemaphore(value: mostWaiting)
    private let waiting: DispatchGroup = DispatchGroup()
    private let afterEach: @Sendable () -> Void

    init(
        _ controller: DatabaseController, batchSize: Int, isSearched: Bool = true, cancellation: Cancellation,
        afterEach: @escaping @Sendable () -> Void = {}
    ) {
        self.controller = controller
        self.batchSize = batchSize
        self.isSearched = isSearched
        self.cancellation = cancellation
        self.afterEach = afterEach
    }

    /// An error that `work` throws comes out of a later call, or of `finish`.
    func enqueue(_ work: @escaping @Sendable (Database) throws -> Void) throws {
        try wait(for: freePlaces.wait(timeout:))
        waiting.enter()
        controller.enqueue(cancellation: stop, work) { [self] result in
            if case .failure(let error) = result {
                fail(with: error)
            } else {
                afterEach()
            }
            freePlaces.signal()
            waiting.leave()
        }
    }

    /// Waits for the work so far, and reads back the feed that it has written.
    package func stagedFeed() throws -> StoredImport {
        try finish()
        return try controller.inDatabase(cancellation: cancellation) { database in
            let tables = Tables(database)
            return try StoredImport(of: tables.feeds.catalog().one(named: nil), in: tables, format: .current)
        }
    }

    func finish() throws {
        try wait(for: waiting.wait(timeout:))
        try checkHealth()
    }

    /// Drops the waiting work, and returns once the queue is idle.
    func abandon() {
        stop.cancel()
        waiting.wait()
    }

    private func fail(with error: any Error) {
        firstError.withLock { $0 = $0 ?? error }
        stop.cancel()
    }

    private func wait(for event: (DispatchTime) -> DispatchTimeoutResult) throws {
        repeat { try checkHealth() } while event(.now() + .milliseconds(10)) == .timedOut
    }

    private func checkHealth() throws {
        if let error = firstError.withLock({ $0 }) { throw error }
        try cancellation.check()
    }
}
