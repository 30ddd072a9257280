import Synchronization
import TransitSQLite
import TransitSystem

/// A whole database, built in a file that nobody else knows.
package enum StagedDatabase {
    static let sourceSchema: String = "source"

    /// Nothing here has to survive a crash, so nothing is synced. The file is new, so its journal stays empty.
    /// The cache also bounds what SQLite sorts at a time for an index, which is quicker within the processor's own cache.
    private static let settings: String = """
        PRAGMA main.page_size = 8192; PRAGMA main.journal_mode = MEMORY; PRAGMA main.synchronous = OFF;
        PRAGMA main.secure_delete = OFF; PRAGMA main.cache_size = -2048;
        """

    /// `fill` writes the rows, in one transaction. It can read the database at `sourcePath` as `sourceSchema`.
    package static func build<Value>(
        in file: File, attaching sourcePath: String? = nil, batchSize: Int, isSearched: Bool = true,
        cancellation: Cancellation,
        fill: (BatchWriter) throws -> Value
    ) throws -> Value {
        let controller = try Store.connect(to: file.path, mode: .readWrite)
        let sentBytes = Mutex(0)
        let writer = BatchWriter(controller, batchSize: batchSize, isSearched: isSearched, cancellation: cancellation) {
            // The disk writes while the import runs, so that the last sync is short. Each request to it has its cost.
            let size = FileSystem.size(ofFile: file.path)
            guard isSearched, size - sentBytes.withLock({ $0 }) >= 1 << 20 else { return }
            sentBytes.withLock { $0 = size }
            file.startWriteback()
        }
        defer {
            writer.abandon()
            controller.close()
        }
        try writer.enqueue { database in
            try database.executeStatements(settings)
            if let sourcePath {
                try database.executeUpdate("ATTACH ? AS \(sourceSchema)", [Database.literalFileName(sourcePath)])
            }
            try database.executeUpdate("BEGIN")
            try Store.migrator.migrate(database, at: file.path)
        }
        let value = try fill(writer)
        try writer.enqueue { database in
            if isSearched { try FeedRows(database: database).finish() }
            try database.executeUpdate("COMMIT")
        }
        try writer.finish()
        return value
    }
}
