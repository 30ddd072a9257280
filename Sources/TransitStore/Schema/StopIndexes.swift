import TransitSQLite

/// The R*Tree of positions and the full-text index of names. Both are derived from ordinary tables.
///
/// `_stop_boxes` has the listed stops that have a position, rounded outward to 32 bits. `_stop_search` has the keys of
/// `_stop_names`.
enum StopIndexes {
    /// Indexes a feed whose `_stops` and `_stop_names` are in place.
    static func add(_ feed: FeedKey, in database: Database) throws {
        try addBoxes(of: feed, in: database)
        try addNames(of: feed, in: database)
    }

    static func addNames(of feed: FeedKey, in database: Database) throws {
        try database.executeUpdate(
            """
            INSERT INTO main._stop_search(rowid, terms)
            SELECT name_key, terms FROM main._stop_names WHERE name_key BETWEEN ? AND ?
            """, feed.rows.bounds)
    }

    private static func addBoxes(of feed: FeedKey, in database: Database) throws {
        let boxes = """
            SELECT stop_key, stop_lat, stop_lat, stop_lon, stop_lon FROM main._stops
            WHERE stop_key BETWEEN ? AND ? AND has_position AND \(StopsTable.isListedSQL)
            """
        guard try database.fetchInt("SELECT 1 FROM main._stop_boxes_rowid") == nil else {
            try database.executeUpdate("INSERT INTO main._stop_boxes \(boxes)", feed.rows.bounds)
            return
        }
        let entries = try database.fetchAll(boxes, feed.rows.bounds) {
            RTreeEntry(id: $0.int(at: 0), point: SIMD2($0.double(at: 1), $0.double(at: 3)))
        }
        try database.fillRTree(named: "main._stop_boxes", with: entries)
    }

    static func removeAll(in database: Database) throws {
        try database.executeStatements("DROP TABLE main._stop_boxes; DROP TABLE main._stop_search")
        try database.executeStatements(FormatOne.stopIndexes)
    }

    /// Takes a feed out of the indexes. Its `_stops` and `_stop_names` must still be there.
    static func remove(_ feed: FeedKey, in database: Database) throws {
        try database.executeUpdate(
            """
            DELETE FROM main._stop_boxes
            WHERE stop_key IN (SELECT stop_key FROM main._stops WHERE stop_key BETWEEN ? AND ?)
            """, feed.rows.bounds)
        try removeNames(of: feed, in: database)
    }

    static func removeNames(of feed: FeedKey, in database: Database) throws {
        try database.executeUpdate(
            """
            INSERT INTO main._stop_search(_stop_search, rowid, terms)
            SELECT 'delete', name_key, terms FROM main._stop_names WHERE name_key BETWEEN ? AND ?
            """, feed.rows.bounds)
    }
}
