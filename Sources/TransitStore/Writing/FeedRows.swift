import TransitSQLite

/// Moves whole feeds into and out of a database of the current format, inside the caller's transaction.
struct FeedRows {
    let database: Database

    func delete(_ feed: FeedKey) throws {
        let wasOnlyFeed = try FeedsTable(database: database).delete(feed)
        try wasOnlyFeed ? StopIndexes.removeAll(in: database) : StopIndexes.remove(feed, in: database)
        for table in StoredTable.all {
            // With no condition SQLite frees a table's pages without visiting its rows.
            let condition =
                wasOnlyFeed ? "" : "WHERE \(table.keyColumn) BETWEEN \(feed.rows.first) AND \(feed.rows.last)"
            try database.executeStatements("DELETE FROM main.\(table.name) \(condition)")
        }
    }

    /// Copies the feed of the attached staged database `schema`, and gives it a key that is free.
    func copyStagedFeed(from schema: String) throws {
        let taken = Set(try FeedsTable(database: database).takenKeys())
        // The lowest key gives the rows the keys that are shortest to store.
        var feed = FeedKey(rawValue: 0)
        while taken.contains(feed) { feed = FeedKey(rawValue: feed.rawValue + 1) }
        let offset = feed.rows.first
        for table in StoredTable.all {
            try copy(table.name, from: schema) { offset > 0 && $0.hasSuffix("_key") ? "\($0) + \(offset)" : $0 }
        }
        try copy("_feeds", from: schema) { $0 == "feed_key" ? "\(feed.rawValue)" : $0 }
        try StopIndexes.add(feed, in: database)
    }

    /// Fills an empty database with the feeds, streets and places of the attached database `schema`, which may have any format.
    /// Where they came from is left out, and so is all of the user's own data.
    func copyFeedsToShip(from schema: String) throws {
        for table in StoredTable.all { try copy(table.name, from: schema) { $0 } }
        try copy("_feeds", from: schema) { FeedsTable.privateColumns.contains($0) ? "NULL" : $0 }
        for feed in try FeedsTable(database: database).takenKeys() { try StopIndexes.add(feed, in: database) }
        try copy("_streets", from: schema) { $0 == "source" ? "NULL" : $0 }
        for table in ["_street_tiles", "_street_ends", "_backdrop"] + PlacesTable.tableNames {
            try copy(table, from: schema) { $0 }
        }
    }

    /// Makes the indexes and the views fit the feeds that are stored.
    func finish() throws {
        for table in StoredTable.all { try table.createMissingIndexes(in: database) }
        try FareTables.createMissingIndexes(in: database)
        try Views.rebuild(in: database)
    }

    /// Matches columns by name. One that `schema` lacks gets its default, and `value` gives the SQL for the others.
    /// A table that it lacks stays empty.
    private func copy(_ table: String, from schema: String, value: (_ column: String) -> String) throws {
        let (source, target) = (try columns(of: table, in: schema), try columns(of: table, in: "main"))
        guard !source.isEmpty else { return }
        let shared = target.filter(source.contains)
        let values = shared.map(value)
        // Only the short form lets SQLite move records and index entries as they are, which is several times quicker.
        let rows =
            source == target && values == target
            ? "SELECT *" : "(\(shared.joined(separator: ", "))) SELECT \(values.joined(separator: ", "))"
        // `OR ROLLBACK` spares a statement journal.
        try database.executeStatements("INSERT OR ROLLBACK INTO main.\(table) \(rows) FROM \(schema).\(table)")
    }

    private func columns(of table: String, in schema: String) throws -> [String] {
        try database.fetchAll("SELECT name FROM pragma_table_info(?, ?) ORDER BY cid", [table, schema]) {
            $0.string(at: 0)
        }
    }
}
