import TransitModel
import TransitSQLite
import TransitSystem

/// Makes a staged feed part of the user's database, in one step that either happens or does not.
///
/// It never renames over a database, which would corrupt it for those who have it open, and it keeps the rollback
/// journal, so that the database stays one file that opens from a read-only folder.
package struct Publisher {
    package typealias Outcome = (status: ImportSummary.Status, replaced: StoredImport?)

    private let databasePath: String
    private let feedName: String
    private let cancellation: Cancellation

    package init(databasePath: String, feedName: String, cancellation: Cancellation) {
        self.databasePath = databasePath
        self.feedName = feedName
        self.cancellation = cancellation
    }

    /// The feed that has the name at present. This refuses a database that is not ours, before any work is spent.
    package func storedFeed() throws -> StoredImport? {
        guard FileSystem.item(at: databasePath) != nil else { return nil }
        return try Store.connect(to: databasePath, mode: .readOnly)
            .read(at: databasePath, cancellation: cancellation, storedFeed(in:))
    }

    /// A stored feed of the same name is replaced only if `verdict` gives `.imported`. Otherwise the file stays as it
    /// was, in its format too. `beforeCommit` is called at the last moment at which a cancellation still counts.
    package func publish(
        _ staged: File, verdict: (_ stored: StoredImport) throws -> ImportSummary.Status, beforeCommit: () -> Void
    ) throws -> Outcome {
        if FileSystem.item(at: databasePath) == nil, try link(staged, beforeCommit: beforeCommit) {
            return (.imported, nil)
        }
        let controller = try Store.connect(to: databasePath, mode: .create)
        defer { controller.close() }
        return try controller.inDatabase(cancellation: cancellation) { database in
            try database.executeUpdate("ATTACH ? AS staged", [Database.literalFileName(staged.path)])
            // With no journal file for `staged`, the commit needs no super-journal to tie the two together.
            // What is deleted is overwritten, since an earlier release stored a URL with its keys.
            try database.executeStatements(
                """
                PRAGMA staged.journal_mode = MEMORY; PRAGMA main.secure_delete = FAST; PRAGMA main.cache_size = -32768;
                """)
            return try database.inExclusiveTransaction(cancellation: cancellation) {
                let stored = try storedFeed(in: database)
                let status = try stored.map(verdict) ?? .imported
                if status == .imported { try copyStagedFeed(replacing: stored, in: database) }
                beforeCommit()
                try cancellation.check()
                return (status, status == .imported ? stored : nil)
            }
        }
    }

    /// Changes the stored feed's record. If `amend` changes nothing, the file stays as it was.
    package func amendRecord(_ amend: (inout ImportRecord) -> Void) throws {
        let controller = try Store.connect(to: databasePath, mode: .readWrite)
        defer { controller.close() }
        try controller.inDatabase(cancellation: cancellation) { database in
            try database.inExclusiveTransaction(cancellation: cancellation) {
                guard let stored = try storedFeed(in: database) else { return }
                var record = stored.record
                amend(&record)
                guard record != stored.record else { return }
                try database.executeStatements("PRAGMA main.secure_delete = FAST")
                try Store.migrateAndRefreshViews(database, at: databasePath)
                try FeedsTable(database: database).setImportRecord(record, of: stored.feed.key)
            }
        }
    }

    private func storedFeed(in database: Database) throws -> StoredImport? {
        // An empty file has no format yet.
        let tables = Tables(database)
        guard let format = StoredFormat(rawValue: try Store.migrator.version(of: database, at: databasePath)),
            let feed = try tables.feeds.catalog().feed(named: feedName)
        else { return nil }
        return try StoredImport(of: feed, in: tables, format: format)
    }

    /// False means that the copy has to do it: another import is in the way, or the file system has no hard links.
    private func link(_ staged: File, beforeCommit: () -> Void) throws -> Bool {
        let folder = try File(path: FileSystem.split(databasePath).folder, flags: O_RDONLY | O_DIRECTORY)
        // A database in a workspace need not outlast a crash, and the lock on its folder is its own maker's.
        let isTemporary = Workspace.isWorkspace(folder.path)
        if !isTemporary { try staged.synchronize() }
        staged.closeNow()
        // Two first imports take turns, so that neither deletes the journal of the database that the other has made.
        // A script may hold this lock for reasons of its own, so the wait is short, and then SQLite's locks take over.
        let deadline = ContinuousClock.now + .seconds(1)
        while !isTemporary, folder.tryLock() == .heldByAnother {
            try cancellation.check()
            guard .now < deadline else { return false }
            usleep(10_000)
        }
        guard FileSystem.item(at: databasePath) == nil else { return false }
        beforeCommit()
        try cancellation.check()
        Store.removeJournals(of: databasePath)
        guard FileSystem.link(staged.path, to: databasePath) else { return false }
        // The feed is published now, even where a folder cannot be synced.
        if !isTemporary { try? folder.synchronize() }
        return true
    }

    private func copyStagedFeed(replacing stored: StoredImport?, in database: Database) throws {
        try Store.migrator.migrate(database, at: databasePath)
        let rows = FeedRows(database: database)
        if let stored { try rows.delete(stored.feed.key) }
        try rows.copyStagedFeed(from: "staged")
        try rows.finish()
    }
}
