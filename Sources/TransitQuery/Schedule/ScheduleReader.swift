import Synchronization
import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// Gives access to the database at a path, whichever file is there at the time.
package final class ScheduleReader: Sendable {
    // Unchecked because the compiler cannot see that `schedule` is touched only on the controller's queue.
    private final class Connection: @unchecked Sendable {
        let controller: DatabaseController
        var schedule: Schedule?
        var readCount: Int = 0

        init(_ controller: DatabaseController) {
            self.controller = controller
        }
    }

    /// SQLite's default of 2 MiB suits one query, which seldom reads a page twice. A program that asks more gets this.
    private static let largerCacheSQL: String = "PRAGMA cache_size = -65536"

    private let path: String
    private let current: Mutex<Connection?> = Mutex(nil)

    /// Opens nothing until the first read.
    package init(path: String) {
        self.path = path
    }

    /// Runs `body` inside one read transaction. Failures of SQLite and the system come out as `TransitError`.
    package func read<Value>(cancellation: Cancellation? = nil, _ body: (Schedule) throws -> Value) throws -> Value {
        try TransitError.explaining(databaseAt: path) {
            while true {
                let connection = try current.withLock { $0 } ?? connect(cancellation: cancellation)
                if let value = try read(from: connection, cancellation: cancellation, body) { return value }
                current.withLock { if $0 === connection { $0 = nil } }
            }
        }
    }

    private func connect(cancellation: Cancellation?) throws -> Connection {
        let connection = Connection(try Store.open(path, cancellation: cancellation))
        current.withLock { $0 = connection }
        return connection
    }

    /// Nil means that the connection's file has been deleted or replaced.
    private func read<Value>(
        from connection: Connection, cancellation: Cancellation?, _ body: (Schedule) throws -> Value
    ) throws -> Value? {
        try connection.controller.inDatabase(cancellation: cancellation) { database in
            guard !database.fileHasMoved else { return nil }
            return try database.inSnapshot(at: path) { database in
                // The version changes whenever another connection commits, and reading it begins the snapshot.
                let version = try database.fetchInt("PRAGMA data_version") ?? 0
                let kept = connection.schedule.flatMap { $0.dataVersion == version ? $0 : nil }
                let schedule = try kept ?? Schedule(database: database, dataVersion: version)
                connection.schedule = schedule
                connection.readCount += 1
                if connection.readCount == 3 { try database.executeStatements(Self.largerCacheSQL) }
                schedule.now = time(nil)
                schedule.cancellation = cancellation
                return try body(schedule)
            }
        }
    }
}
