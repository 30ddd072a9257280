import TransitModel
import TransitSQLite
import TransitSystem

extension FeedsTable {
    /// The columns that tell where the user got a feed, which may be with a key in its URL.
    static let privateColumns: [String] = ["source", "etag", "last_modified", "validators_url", "option_path"]

    package func importRecord(of feed: FeedKey, format: StoredFormat) throws -> ImportRecord {
        let sql = """
            SELECT option_encoding, option_timezone, option_skip, option_strict,
                \(format == .one ? "1" : "importer_version"), source, option_path, fingerprint,
                \(format == .one ? "NULL" : "validators_url"), etag, last_modified,
                \(format == .one ? "NULL" : "option_filter")
            FROM main._feeds WHERE feed_key = ?
            """
        return try database.fetchRow("feed", sql, key: feed) { row in
            let options = ImportRecord.Options(
                encoding: row.optionalString(at: 0), timeZone: row.optionalString(at: 1),
                skippedFiles: row.optionalString(at: 2), isStrict: row.bool(at: 3), filter: row.optionalString(at: 11))
            var record = ImportRecord(options: options, importerVersion: row.int(at: 4))
            record.source = row.optionalString(at: 5)
            record.innerPath = row.optionalString(at: 6)
            record.fingerprint = row.optionalString(at: 7)
            record.validators = ImportRecord.Validators(
                url: row.optionalString(at: 8), etag: row.optionalString(at: 9),
                lastModified: row.optionalString(at: 10))
            return record
        }
    }

    func setImportRecord(_ record: ImportRecord, of feed: FeedKey) throws {
        try database.executeUpdate(
            """
            UPDATE main._feeds SET source = ?, validators_url = ?, etag = ?, last_modified = ?,
                fingerprint = ?, importer_version = ?,
                option_path = ?, option_encoding = ?, option_timezone = ?, option_skip = ?, option_strict = ?,
                option_filter = ?
            WHERE feed_key = ?
            """,
            [
                record.source, record.validators.url, record.validators.etag, record.validators.lastModified,
                record.fingerprint, record.importerVersion,
                record.innerPath, record.options.encoding, record.options.timeZone, record.options.skippedFiles,
                record.options.isStrict, record.options.filter, feed,
            ])
    }

    /// Returns whether it was the only feed. Its rows in other tables stay: see `FeedRows`.
    func delete(_ feed: FeedKey) throws -> Bool {
        try database.executeUpdate("DELETE FROM main._feeds WHERE feed_key = ?", [feed])
        return try takenKeys().isEmpty
    }

    func takenKeys() throws -> [FeedKey] {
        try database.fetchAll("SELECT feed_key FROM main._feeds ORDER BY name") { FeedKey(rawValue: $0.int(at: 0)) }
    }
}

extension BatchWriter {
    /// Writes the feed's own row. Its stops must have been written. `serviceDates` are those of the services that trips
    /// use, and `timeBounds` the earliest and latest times of any run, in seconds.
    package func writeFeed(
        named name: String, timeZone: String, serviceDates: (first: CivilDate, last: CivilDate)?,
        timeBounds: ClosedRange<Int>?, skippedRows: Int, record: ImportRecord
    ) throws {
        try enqueue { database in
            try database.executeUpdate(
                """
                INSERT INTO _feeds(
                    feed_key, name, time_zone, first_service_date, last_service_date, earliest_seconds, latest_seconds,
                    skipped_rows, imported_at, south, west, north, east)
                SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, min(stop_lat), min(stop_lon), max(stop_lat), max(stop_lon)
                FROM _stops WHERE has_position
                """,
                [
                    FeedKey.staged, name, timeZone, serviceDates?.first.gtfs, serviceDates?.last.gtfs,
                    timeBounds?.lowerBound ?? 0, timeBounds?.upperBound ?? 0, skippedRows, time(nil),
                ])
            try FeedsTable(database: database).setImportRecord(record, of: .staged)
        }
    }
}
