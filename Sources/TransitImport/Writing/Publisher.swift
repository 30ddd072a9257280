import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// Makes a staged feed part of the user's database, in one step that either happens or does not.
///
/// It never renames over a database, which would corrupt it for those who have it open, and it keeps the rollback
/// journal, so that the database stays one file that opens from a read-only folder.
struct Publisher {
    typealias Outcome = (status: ImportSummary.Status, replacedStoredFeed: Bool)

    let databasePath: String
    let record: FeedRecord
    let cancellation: Cancellation

    /// This also refuses a database that is not ours, before any work is spent on the feed.
    func summaryIfUnchanged() throws -> ImportSummary? {
        guard FileSystem.item(at: databasePath) != nil else { return nil }
        let controller = try Store.connect(to: databasePath, mode: .readOnly)
        return try controller.read(at: databasePath, cancellation: cancellation) { database in
            guard try Store.migrator.version(of: database, at: databasePath) == Store.migrator.currentVersion,
                let feedKey = try record.keyIfUnchanged(in: database)
            else { return nil }
            var summary = try ImportRecords.summary(ofFeed: feedKey, in: database)
            summary.status = .unchanged
            return summary
        }
    }

    /// `beforeCommit` is called at the last moment at which a cancellation still counts.
    func publish(_ staged: File, beforeCommit: () -> Void) throws -> Outcome {
        if FileSystem.item(at: databasePath) == nil, try link(staged, beforeCommit: beforeCommit) {
            return (.imported, false)
        }
        let controller = try Store.connect(to: databasePath, mode: .create)
        defer { controller.close() }
        return try controller.inDatabase(cancellation: cancellation) { database in
            try database.executeUpdate("ATTACH ? AS staged", [Database.literalFileName(staged.path)])
            // With no journal file for `staged`, the commit needs no super-journal to tie the two together.
            try database.executeStatements(
                """
                PRAGMA staged.journal_mode = MEMORY; PRAGMA main.secure_delete = OFF; PRAGMA main.cache_size = -32768;
                """)
            return try database.inExclusiveTransaction(cancellation: cancellation) {
                try Store.migrator.migrate(database, at: databasePath)
                let outcome = try copyFeed(in: database)
                beforeCommit()
                try cancellation.check()
                return outcome
            }
        }
    }

    /// False means that the copy has to do it: another import is in the way, or the file system has no hard links.
    private func link(_ staged: File, beforeCommit: () -> Void) throws -> Bool {
        try staged.synchronize()
        let folder = try File(path: FileSystem.split(databasePath).folder, flags: O_RDONLY | O_DIRECTORY)
        // Two first imports take turns, so that neither deletes the journal of the database that the other has made.
        // A script may hold this lock for reasons of its own, so the wait is short, and then SQLite's locks take over.
        let deadline = ContinuousClock.now + .seconds(1)
        while folder.tryLock() == .heldByAnother {
            try cancellation.check()
            guard .now < deadline else { return false }
            usleep(10_000)
        }
        guard FileSystem.item(at: databasePath) == nil else { return false }
        beforeCommit()
        try cancellation.check()
        // What a deleted database left behind would be played back into the new one.
        for suffix in ["-journal", "-wal", "-shm"] { unlink(databasePath + suffix) }
        guard FileSystem.link(staged.path, to: databasePath) else { return false }
        // The feed is published now, even where a folder cannot be synced.
        try? folder.synchronize()
        return true
    }

    private func copyFeed(in database: Database) throws -> Outcome {
        let storedKey = try database.fetchInt(
            "SELECT feed_key FROM main._feeds WHERE name = ?", [record.options.feedName])
        if let storedKey {
            let status = try record.verdict(replacing: storedKey, in: database)
            guard status == .imported else { return (status, false) }
            try FeedRows.delete(feedKey: storedKey, in: database)
        }
        try FeedRows.copyStagedFeed(in: database)
        try Schema.createIndexes(in: database)
        try Views.rebuild(in: database)
        return (.imported, storedKey != nil)
    }
}
