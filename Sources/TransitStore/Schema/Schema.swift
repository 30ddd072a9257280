import TransitSQLite

/// The current stored format.
package enum Schema {
    /// `first_service_date` and `last_service_date` are `YYYYMMDD`, over the services that trips use.
    /// `earliest_seconds` and `latest_seconds` bound the times of all runs. The `option_` columns repeat the import.
    private static let feedsSQL: String = """
        CREATE TABLE _feeds(
            feed_key INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, time_zone TEXT NOT NULL,
            first_service_date INTEGER, last_service_date INTEGER, earliest_seconds INTEGER, latest_seconds INTEGER,
            south REAL, west REAL, north REAL, east REAL, skipped_rows INTEGER, imported_at INTEGER,
            fingerprint TEXT, source TEXT, etag TEXT, last_modified TEXT,
            option_encoding TEXT, option_timezone TEXT, option_path TEXT, option_skip TEXT, option_strict INTEGER);
        """

    /// The user's own data. It names its stop and remembers where that was, so that it outlives every import.
    private static let savedStopsSQL: String = """
        CREATE TABLE _saved_stops(
            name TEXT NOT NULL, feed TEXT NOT NULL, stop_id TEXT NOT NULL, stop_name TEXT, stop_lat REAL, stop_lon REAL,
            PRIMARY KEY(name, feed, stop_id)) WITHOUT ROWID;
        """

    /// `_views` records which views are ours. `_numbers` lets a view unpack a chunk.
    private static let viewSupportSQL: String = """
        CREATE TABLE _views(name TEXT PRIMARY KEY, sql TEXT NOT NULL);
        CREATE TABLE _numbers(n INTEGER PRIMARY KEY);
        WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 63)
        INSERT INTO _numbers SELECT n FROM numbers;
        """

    /// The first migration.
    static func create(in database: Database) throws {
        try database.executeStatements(feedsSQL + savedStopsSQL + viewSupportSQL + StopIndexes.createSQL)
        try database.executeStatements(StoredTable.all.map(\.createSQL).joined())
        try PlannerStatistics.create(in: database)
    }

    /// Adds the indexes that are missing. They are not part of `create`, so that a new file gets its rows first.
    package static func createIndexes(in database: Database) throws {
        try database.executeStatements(StoredTable.all.map(\.createIndexesSQL).joined())
    }
}
