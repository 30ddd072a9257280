import TransitSQLite
import TransitStore

/// Moves whole feeds into and out of a database, inside the caller's transaction.
enum FeedRows {
    static func delete(feedKey: Int, in database: Database) throws {
        try database.executeUpdate("DELETE FROM main._feeds WHERE feed_key = ?", [feedKey])
        // With no condition SQLite frees a table's pages without visiting its rows.
        let wasOnlyFeed = try database.fetchInt("SELECT 1 FROM main._feeds") == nil
        try wasOnlyFeed ? StopIndexes.removeAll(in: database) : StopIndexes.remove(feedKey: feedKey, in: database)
        let keys = FeedKey.range(of: feedKey)
        for table in StoredTable.all {
            let condition =
                wasOnlyFeed ? "" : "WHERE \(table.keyColumn) BETWEEN \(keys.lowerBound) AND \(keys.upperBound)"
            try database.executeStatements("DELETE FROM main.\(table.name) \(condition)")
        }
    }

    /// Copies the feed of the attached database `staged` into the lowest free slot, whose keys are the shortest.
    static func copyStagedFeed(in database: Database) throws {
        let taken = Set(try database.fetchAll("SELECT feed_key FROM main._feeds") { $0.int(at: 0) })
        let feedKey = (0...).first { !taken.contains($0) } ?? 0
        let base = FeedKey.range(of: feedKey).lowerBound
        for table in StoredTable.all {
            // `SELECT *` lets SQLite move records and index entries as they are. `OR ROLLBACK` spares a statement journal.
            let values = base == 0 ? ["*"] : table.columns.map { $0.hasSuffix("_key") ? "\($0) + \(base)" : $0 }
            try database.executeStatements(
                "INSERT OR ROLLBACK INTO main.\(table.name) SELECT \(values.joined(separator: ", ")) FROM staged.\(table.name)"
            )
        }
        try StopIndexes.add(feedKey: feedKey, in: database)
        let facts = try database.executeQuery("SELECT * FROM staged._feeds").columnNames.dropFirst()
        try database.executeUpdate(
            "INSERT INTO main._feeds SELECT ?, \(facts.joined(separator: ", ")) FROM staged._feeds", [feedKey])
    }
}
