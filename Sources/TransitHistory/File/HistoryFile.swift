import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem
import TransitTimetable

/// A connection to a history file.
///
/// It keeps SQLite's rollback journal, so that it is one file, which opens from a read-only folder. Readers would hold
/// up a recorder there, so they take one day at a time and let go before they hand any of it on.
package final class HistoryFile {
    package let path: String
    let database: Database

    /// Where the history of a database is.
    package static func path(forDatabaseAt path: String, settings: QuerySettings) -> String {
        settings.historyPath ?? (path.hasSuffix(".db") ? String(path.dropLast(3)) : path) + ".history.db"
    }

    /// Nil where nothing has been recorded there.
    package static func forReading(at path: String, cancellation: Cancellation) throws -> HistoryFile? {
        guard FileSystem.item(at: path) != nil else { return nil }
        let file = try HistoryFile(at: path, mode: .readOnly, cancellation: cancellation)
        return try file.read(file.hasTables) ? file : nil
    }

    /// Runs `body` in one transaction, on a file that is made if need be.
    ///
    /// The connection lasts no longer, so a file that is moved away or replaced meanwhile gets no more rows.
    package static func write<Value>(
        to path: String, lockTimeout: Duration, cancellation: Cancellation, _ body: (HistoryFile) throws -> Value
    ) throws -> Value {
        let file = try HistoryFile(at: path, mode: .create, cancellation: cancellation)
        let database = file.database
        database.waitForLocks(milliseconds: Int(lockTimeout / .milliseconds(1)))
        return try explaining(path, cancellation) {
            // What is deleted gives its space back. This can be set only before the first table.
            if try !database.inTransaction(.deferred, file.hasTables) {
                try database.executeStatements("PRAGMA auto_vacuum = FULL")
            }
            return try database.inTransaction {
                if try !file.hasTables() {
                    try database.executeStatements(
                        HistoryFormat.tables + "PRAGMA application_id = \(HistoryFormat.applicationID); "
                            + "PRAGMA user_version = \(HistoryFormat.version)")
                }
                return try body(file)
            }
        }
    }

    private let cancellation: Cancellation

    private init(at path: String, mode: Database.Mode, cancellation: Cancellation) throws {
        if let item = FileSystem.item(at: path), item == .folder || item == .special {
            throw TransitError(.database, "\(path) is not a file", advice: Self.otherFileAdvice)
        }
        self.path = path
        self.cancellation = cancellation
        database = try Self.explaining(path, cancellation) { try Database(path: path, mode: mode) }
        database.waitForLocks(milliseconds: Store.lockTimeoutMilliseconds)
        database.interrupt { cancellation.isCancelled }
    }

    /// Runs `body` on one snapshot, first undoing what a killed recorder left half done.
    func read<Value>(_ body: () throws -> Value) throws -> Value {
        try cancellation.check()
        guard !database.isInTransaction else { return try body() }
        return try Self.explaining(path, cancellation) { try database.inSnapshot(at: path) { _ in try body() } }
    }

    var damage: TransitError { Self.damage(at: path, "its rows do not fit together") }

    /// Gives the numbers of a BLOB to `body`, which has to take all of them.
    func unpack<Value>(_ bytes: UnsafeRawBufferPointer, _ body: (inout NumberUnpacker) throws -> Value) throws -> Value
    {
        var numbers = NumberUnpacker(bytes)
        guard let value = try? body(&numbers), numbers.isAtEnd else { throw damage }
        return value
    }

    /// False for an empty file. Another program's, and one from a later release, are refused.
    private func hasTables() throws -> Bool {
        let id = try database.fetchInt("PRAGMA application_id") ?? 0
        let version = try database.fetchInt("PRAGMA user_version") ?? 0
        if id == 0, version == 0, try database.fetchInt("SELECT 1 FROM sqlite_master") == nil { return false }
        guard id == HistoryFormat.applicationID, version > 0 else { throw Self.notAHistory(path) }
        guard version <= HistoryFormat.version else {
            throw TransitError(
                .database,
                "\(path) has format \(version), and this release reads up to format \(HistoryFormat.version)",
                advice: "Upgrade transit.")
        }
        return true
    }

    private static var otherFileAdvice: String { "Name another file with \(setting: .historyPath)." }

    private static func notAHistory(_ path: String) -> TransitError {
        TransitError(.database, "\(path) is not a history file, and was left untouched", advice: otherFileAdvice)
    }

    private static func damage(at path: String, _ detail: String) -> TransitError {
        TransitError(
            .database, "\(path) is damaged: \(detail)",
            advice: "Restore it from a backup, or move it aside and try the .recover command of the sqlite3 shell.")
    }

    /// The advice for a database of feeds, to import them again, would be wrong here.
    private static func explaining<Value>(_ path: String, _ cancellation: Cancellation, _ body: () throws -> Value)
        throws -> Value
    {
        do {
            return try body()
        } catch let error as SQLiteError {
            try cancellation.check()
            switch error.kind {
            case .notADatabase: throw notAHistory(path)
            case .damaged, .other: throw damage(at: path, error.message)
            case .readOnly, .needsRollback:
                throw TransitError(
                    .database, "\(path) has to be written, and is read-only",
                    advice: "Do this once as a user who may write the file and its folder.")
            default: throw TransitError(error, databaseAt: path)
            }
        }
    }
}
