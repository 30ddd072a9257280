import Synchronization
import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// Gives access to the database at a path, whichever file is there at the time.
///
/// Each read has a connection to itself, so reads run side by side. Copies of a reader share the connections.
package struct ScheduleReader: Sendable {
    package let path: String
    package var settings: QuerySettings
    private let pool: Pool = Pool()

    /// Opens nothing until the first read.
    package init(path: String, settings: QuerySettings) {
        self.path = path
        self.settings = settings
    }

    /// Runs `body` inside one read transaction. Failures of SQLite and the system come out as `TransitError`.
    package func read<Value>(cancellation: Cancellation? = nil, _ body: (Schedule) throws -> Value) throws -> Value {
        try TransitError.explaining(databaseAt: path) {
            while true {
                let connection = try pool.take(inLanguage: settings.language) {
                    try Store.open(path, cancellation: cancellation)
                }
                defer { pool.takeBack(connection) }
                if let value = try read(from: connection, cancellation: cancellation, body) { return value }
            }
        }
    }

    /// Nil means that the connection's file has been deleted or replaced.
    private func read<Value>(
        from connection: Connection, cancellation: Cancellation?, _ body: (Schedule) throws -> Value
    ) throws -> Value? {
        try connection.controller.inDatabase(cancellation: cancellation) { database in
            connection.isOutdated = database.fileHasMoved
            guard !connection.isOutdated else { return nil }
            makeWayForWriter(on: database)
            return try database.inSnapshot(at: path) { database in
                let schedule = try connection.schedule(in: database, at: path, settings: settings)
                schedule.now = time(nil)
                schedule.cancellation = cancellation
                return try body(schedule)
            }
        }
    }

    /// A process has one lock on a file, and SQLite lets a reader join those that hold it without a look at who waits.
    /// Reads that overlap would so shut out another process's import for ever. The wait outlasts one try of our
    /// writers, and has an end, since this read may be inside the one that holds the lock.
    private func makeWayForWriter(on database: Database) {
        for _ in 0..<100 {
            guard pool.lentCount > 1, database.isClaimedByWriter else { return }
            usleep(2000)
        }
    }
}

// Unchecked because the compiler cannot see that the pool lends it to one read at a time.
private final class Connection: @unchecked Sendable {
    let controller: DatabaseController
    /// A schedule keeps translated names, so it serves one language.
    let language: String?
    var isOutdated: Bool = false
    /// The schedule as of a `data_version`, which changes whenever another connection commits.
    private var kept: (dataVersion: Int, schedule: Schedule)?
    private var readCount: Int = 0

    init(_ controller: DatabaseController, language: String?) {
        self.controller = controller
        self.language = language
    }

    /// Begins a snapshot, and gives the schedule as that has it. Another process may have changed the format.
    func schedule(in database: Database, at path: String, settings: QuerySettings) throws -> Schedule {
        let dataVersion = try database.fetchInt("PRAGMA data_version") ?? 0
        // SQLite's cache of 2 MiB suits one query, which seldom reads a page twice. A second query gets 64 MiB.
        readCount += 1
        if readCount == 2 { try database.executeStatements("PRAGMA cache_size = -65536") }
        if let kept, kept.dataVersion == dataVersion {
            kept.schedule.settings = settings
            return kept.schedule
        }
        let schedule = try Schedule(
            database: database, format: StoredFormat(of: database, at: path), settings: settings)
        kept = (dataVersion, schedule)
        return schedule
    }
}

/// The connections between their reads.
private final class Pool: Sendable {
    /// The last used comes last, and is the next to be lent, since its caches are the fullest.
    private let idle: Mutex<[Connection]> = Mutex([])
    private let lent: Atomic<Int> = Atomic(0)

    var lentCount: Int { lent.load(ordering: .relaxed) }

    func take(inLanguage language: String?, orOpen open: () throws -> DatabaseController) throws -> Connection {
        let known: Connection? = idle.withLock { idle in
            guard let index = idle.lastIndex(where: { $0.language == language }) else { return nil }
            return idle.remove(at: index)
        }
        let connection = try known ?? Connection(open(), language: language)
        lent.add(1, ordering: .relaxed)
        return connection
    }

    func takeBack(_ connection: Connection) {
        lent.subtract(1, ordering: .relaxed)
        idle.withLock { idle in
            // The others have the same old file open, and would keep it on the disk.
            guard !connection.isOutdated else { return idle.removeAll() }
            // The width takes a system call to find, which a single query is spared.
            if !idle.isEmpty, idle.count >= WorkQueue.width { idle.removeFirst() }
            idle.append(connection)
        }
    }
}
