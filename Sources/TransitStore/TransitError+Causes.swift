import TransitModel
import TransitSQLite
import TransitSystem

extension TransitError {
    /// Runs `body`, and rewords a failure of SQLite or the system for the user of the database at `path`.
    package static func explaining<Value>(databaseAt path: String, _ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as SQLiteError {
            throw TransitError(error, databaseAt: path)
        } catch let error as SystemError {
            throw TransitError(error)
        }
    }

    /// For stored values that no import would have written.
    package static func damaged(_ detail: String, at path: String = "the database") -> TransitError {
        TransitError(
            .database, "\(path) is damaged: \(detail)",
            advice: "Restore it from a backup, or move it aside and import its feeds again.")
    }

    package init(_ error: SystemError) {
        let advice: [String] =
            switch error.code {
            case ENOSPC, EDQUOT, EFBIG: ["Free some space and try again."]
            case EACCES, EPERM, EROFS: ["Check the permissions, or use another place."]
            case ENOENT where error.description.split(separator: "/").first?.hasSuffix(":") == true:
                ["This takes a path, not a URL."]
            case ENOENT, ENOTDIR: ["Check the path."]
            default: []
            }
        self.init(.inputOutput, error.description, advice: advice)
    }

    package init(_ error: SQLiteError, databaseAt path: String) {
        switch error.kind {
        case .busy:
            self.init(
                .database, "\(path) is locked by another program",
                advice: "Try again when its query or transaction has ended.")
        case .needsRollback:
            self.init(
                .database, "an import into \(path) was killed, and undoing it needs write permission",
                advice: "Open the database once as a user who may write the file and its folder.")
        case .readOnly:
            self.init(
                .database, "\(path) is read-only",
                advice:
                    "Make the file and its folder writable, "
                    + "or name another file with \(setting: .databasePath, placeholder: "PATH")."
            )
        case .notADatabase:
            self.init(
                .database, "\(path) is not a SQLite database, and was left untouched",
                advice: "Name another file with \(setting: .databasePath, placeholder: "PATH").")
        case .full:
            self = .fullDisk(error, databaseAt: path)
        case .inputOutput, .cannotOpen:
            self.init(
                .inputOutput, "cannot use \(path): \(error.message)",
                advice: "Check the path, its permissions and the free space.")
        case .outOfMemory:
            self.init(.inputOutput, "out of memory", advice: "Free some memory, or raise the process's limit.")
        case .damaged where error.message.hasPrefix("malformed database schema"):
            // SQLite says the same of a user's table that is written in the syntax of a later release.
            self.init(
                .database,
                "SQLite \(Database.libraryVersion.text) cannot read a definition in \(path): \(error.message)",
                advice: "If a newer SQLite made it, upgrade SQLite, or drop it with the program that made it.",
                "If not, the file is damaged: restore it from a backup.")
        case .damaged:
            self = .damaged(error.message, at: path)
        case .other:
            self = .failedStatement(error.message, databaseAt: path)
        case .interrupted, .denied, .misuse:
            self.init(.database, error.description)
        }
    }
}

extension TransitError {
    /// The oldest SQLite that knows all of our SQL.
    private static let neededSQLite: (text: String, number: Int) = ("3.35", 3_035_000)

    /// SQLite does not say which disk is full, and has freed its temporary files by now. So a writer blames the disk
    /// that has less room.
    private static func fullDisk(_ error: SQLiteError, databaseAt path: String) -> TransitError {
        let folder = SystemPath.sqliteTemporaryFolder
        var isTemporary = error.isAboutTemporaryFile
        if let own = FileSystem.disk(of: FileSystem.split(FileSystem.resolved(path)).folder),
            let temporary = FileSystem.disk(of: folder), temporary.id != own.id, temporary.freeBytes < own.freeBytes
        {
            isTemporary = true
        }
        guard isTemporary else {
            return TransitError(
                .inputOutput, "the disk that holds \(path) is full", advice: "Free some space and try again.")
        }
        return TransitError(
            .inputOutput, "the disk that holds SQLite's temporary folder, \(folder), is full",
            advice: "Free some space there, or set SQLITE_TMPDIR to a folder with more room.")
    }

    /// One of our own statements has failed, which seldom means damage.
    private static func failedStatement(_ message: String, databaseAt path: String) -> TransitError {
        func says(_ starts: String...) -> Bool { starts.contains { message.hasPrefix($0) } }
        let sqlite = Database.libraryVersion
        if sqlite.number < neededSQLite.number {
            return TransitError(
                .database, "this needs SQLite \(neededSQLite.text) or later, and the system has \(sqlite.text)",
                advice: "Upgrade SQLite. It said: \(message)")
        }
        if says("no such module: fts5", "no such module: rtree") {
            return TransitError(
                .database, "the system's SQLite lacks a feature that transit needs: \(message)",
                advice: "Install a SQLite that is built with FTS5 and R*Tree.")
        }
        if says("no such collation", "no such function", "unknown function", "no such module") {
            return TransitError(
                .database, "a table, index or trigger of your own in \(path) needs another program: \(message)",
                advice: "The file is as it was. Do this in the program that made it, or drop it there first.")
        }
        if says("no such table: _", "no such table: main._") { return .damaged(message, at: path) }
        return TransitError(
            .database, "SQLite cannot do this in \(path): \(message)",
            advice: "A trigger of your own, or a change to a table whose name starts with _, can cause this.",
            "To check the file for damage, run PRAGMA integrity_check on it.")
    }
}
