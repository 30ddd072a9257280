import TransitSQLite

/// The R*Tree of positions and the full-text index of names. Both are derived from ordinary tables.
package enum StopIndexes {
    /// `_stop_boxes` has the stops and stations that have a position, rounded outward to 32 bits. `_stop_search`
    /// has the rowids of `_stop_names`; marks are token characters, since some scripts spell with them.
    static let createSQL: String = """
        CREATE VIRTUAL TABLE _stop_boxes USING rtree(stop_key, south, north, west, east);
        CREATE VIRTUAL TABLE _stop_search USING fts5(
            terms, content = _stop_names, content_rowid = name_key, columnsize = 0,
            tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
        """

    /// Indexes a feed whose `_stops` and `_stop_names` are in place.
    package static func add(feedKey: Int, in database: Database) throws {
        let keys = FeedKey.range(of: feedKey)
        try database.executeUpdate(
            """
            INSERT INTO main._stop_boxes SELECT stop_key, stop_lat, stop_lat, stop_lon, stop_lon FROM main._stops
            WHERE stop_key BETWEEN ? AND ? AND has_position AND coalesce(location_type, 0) NOT IN (2, 3, 4)
            """, [keys.lowerBound, keys.upperBound])
        try database.executeUpdate(
            """
            INSERT INTO main._stop_search(rowid, terms)
            SELECT name_key, terms FROM main._stop_names WHERE name_key BETWEEN ? AND ?
            """, [keys.lowerBound, keys.upperBound])
    }

    package static func removeAll(in database: Database) throws {
        try database.executeStatements("DROP TABLE main._stop_boxes; DROP TABLE main._stop_search; \(createSQL)")
    }

    /// Takes a feed out of the indexes. Its `_stops` and `_stop_names` must still be there.
    package static func remove(feedKey: Int, in database: Database) throws {
        let keys = FeedKey.range(of: feedKey)
        try database.executeUpdate(
            """
            DELETE FROM main._stop_boxes
            WHERE stop_key IN (SELECT stop_key FROM main._stops WHERE stop_key BETWEEN ? AND ?)
            """, [keys.lowerBound, keys.upperBound])
        try database.executeUpdate(
            """
            INSERT INTO main._stop_search(_stop_search, rowid, terms)
            SELECT 'delete', name_key, terms FROM main._stop_names WHERE name_key BETWEEN ? AND ?
            """, [keys.lowerBound, keys.upperBound])
    }
}
