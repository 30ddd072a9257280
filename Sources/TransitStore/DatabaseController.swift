import Dispatch
import TransitSQLite
import TransitSystem

/// Owns one connection, and runs all work on it in order on one serial queue.
package final class DatabaseController: @unchecked Sendable {
    // Unchecked because the compiler cannot see that `database` is touched only on `queue`.
    private var database: Database?
    private let queue: DispatchQueue = DispatchQueue(label: "transit.database")
    private let queueMarker: DispatchSpecificKey<Bool> = DispatchSpecificKey()

    /// Takes over a connection, which the caller must not use again. See `Store` for opening one of ours.
    package init(_ database: Database) {
        self.database = database
        queue.setSpecific(key: queueMarker, value: true)
    }

    /// Runs `body` after all earlier work, and waits for it.
    ///
    /// Once `cancellation` is raised, running statements stop and `CancellationError` is thrown.
    package func inDatabase<Value>(
        cancellation: Cancellation? = nil, _ body: (Database) throws -> Value
    ) throws -> Value {
        guard DispatchQueue.getSpecific(key: queueMarker) == nil else {
            throw SQLiteError.misuse("the database queue was entered from inside itself, which would deadlock")
        }
        return try queue.sync { try run(body, cancellation: cancellation) }
    }

    /// Puts `body` behind all earlier work, and returns at once. `completion` is called on the queue.
    package func enqueue<Value>(
        cancellation: Cancellation? = nil, _ body: @escaping @Sendable (Database) throws -> Value,
        completion: @escaping @Sendable (Result<Value, any Error>) -> Void
    ) {
        queue.async(
            execute: Threads.inheritingContext { completion(Result { try self.run(body, cancellation: cancellation) }) }
        )
    }

    /// Closes the connection after all earlier work, without waiting for the last reference to go. Later work fails.
    package func close() {
        if DispatchQueue.getSpecific(key: queueMarker) == nil { queue.sync { database = nil } } else { database = nil }
    }

    private func run<Value>(_ body: (Database) throws -> Value, cancellation: Cancellation?) throws -> Value {
        guard let database else { throw SQLiteError.misuse("the database has been closed") }
        try cancellation?.check()
        database.interrupt(when: cancellation.map { cancellation in { cancellation.isCancelled } })
        defer { database.interrupt(when: nil) }
        do {
            let value = try body(database)
            // It would hold its lock for ever, and could be stepped off the queue.
            guard !database.hasOpenResultSets else { throw SQLiteError.misuse("a result set outlived its block") }
            return value
        } catch is SQLiteError where cancellation?.isCancelled == true {
            throw CancellationError()
        }
    }
}
