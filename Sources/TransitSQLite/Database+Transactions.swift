extension Database {
    /// When a transaction takes its locks: https://sqlite.org/lang_transaction.html.
    package enum TransactionKind: String, Sendable {
        case deferred = "BEGIN"
        case immediate = "BEGIN IMMEDIATE"
        case exclusive = "BEGIN EXCLUSIVE"
    }

    /// Commits what `body` does, or undoes it if anything throws. Inside another transaction it is a savepoint.
    package func inTransaction<Value>(_ kind: TransactionKind = .immediate, _ body: () throws -> Value) throws -> Value
    {
        let isNested = isInTransaction
        try executeUpdate(isNested ? "SAVEPOINT nested" : kind.rawValue)
        do {
            let value = try body()
            // Once a commit has begun, its outcome must not be mistaken for a cancellation.
            try withoutInterrupts { try executeUpdate(isNested ? "RELEASE nested" : "COMMIT") }
            return value
        } catch {
            // After some errors SQLite has already rolled back. If the rollback fails, the first error says more.
            if isInTransaction {
                try? withoutInterrupts {
                    try executeStatements(isNested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK")
                }
            }
            throw error
        }
    }
}
