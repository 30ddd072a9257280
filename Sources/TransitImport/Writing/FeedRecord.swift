import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// The row of `_feeds` that an import writes, and the rules for when a stored one stays.
struct FeedRecord: Sendable {
    let options: ImportOptions
    let origin: FeedOrigin
    let fingerprint: String

    func insert(_ facts: FeedReader.Facts, into database: Database) throws {
        try database.executeUpdate(
            """
            INSERT INTO _feeds(
                feed_key, name, time_zone, first_service_date, last_service_date, earliest_seconds, latest_seconds,
                south, west, north, east, skipped_rows, imported_at, fingerprint, source, etag, last_modified,
                option_encoding, option_timezone, option_path, option_skip, option_strict)
            SELECT 0, ?, ?, ?, ?, ?, ?, min(stop_lat), min(stop_lon), max(stop_lat), max(stop_lon), ?, ?, ?, ?, ?, ?,
                ?, ?, ?, ?, ?
            FROM _stops WHERE has_position
            """,
            [
                options.feedName, facts.timeZone, facts.serviceDates?.first.gtfs, facts.serviceDates?.last.gtfs,
                facts.timeBounds?.lowerBound ?? 0, facts.timeBounds?.upperBound ?? 0, facts.skippedRows, time(nil),
                fingerprint, origin.source, origin.etag, origin.lastModified, options.encoding, options.timeZone,
                options.path, options.storedSkipNames, options.strict,
            ])
    }

    /// The key of the stored feed, if it came from the same files with the same options.
    func keyIfUnchanged(in database: Database) throws -> Int? {
        guard !options.force else { return nil }
        return try database.fetchInt(
            """
            SELECT feed_key FROM main._feeds WHERE name = ? AND fingerprint = ? AND option_encoding IS ?
            AND option_timezone IS ? AND option_skip IS ? AND option_strict = ?
            """,
            [
                options.feedName, fingerprint, options.encoding, options.timeZone, options.storedSkipNames,
                options.strict,
            ])
    }

    /// Whether the feed in the attached database `staged` may take the place of the stored one.
    func verdict(replacing feedKey: Int, in database: Database) throws -> ImportSummary.Status {
        guard !options.force else { return .imported }
        guard try keyIfUnchanged(in: database) == nil else { return .unchanged }
        if options.name == nil { try checkAgencies(against: feedKey, in: database) }
        try checkTimetable(against: feedKey, in: database)
        let stored = try serviceDates(ofFeed: feedKey, schema: "main", in: database)
        let new = try serviceDates(ofFeed: 0, schema: "staged", in: database)
        guard let stored, let new else { return .imported }
        return new.today < new.first && stored.first <= stored.today && stored.today <= stored.last
            ? .deferred : .imported
    }

    /// A publisher's failed export often leaves only the header of stop_times.txt.
    private func checkTimetable(against feedKey: Int, in database: Database) throws {
        let losesAll = try database.fetchInt(
            """
            SELECT NOT EXISTS (SELECT 1 FROM staged._patterns)
                AND EXISTS (SELECT 1 FROM main._patterns WHERE pattern_key >> 32 = ?)
            """, [feedKey])
        guard losesAll == 1 else { return }
        throw TransitError(
            .wouldOverwrite, "the new feed has no stop times, and would replace one that has",
            advice: "Check the feed with its publisher, or replace the stored one with --force.")
    }

    private func checkAgencies(against feedKey: Int, in database: Database) throws {
        func agencies(_ schema: String, _ feedKey: Int) throws -> [(name: String?, url: String?)] {
            try database.fetchAll(
                "SELECT agency_name, agency_url FROM \(schema)._agency WHERE row_key >> 32 = ?", [feedKey]
            ) { ($0.optionalString(at: 0), $0.optionalString(at: 1)) }
        }
        func marks(_ agencies: [(name: String?, url: String?)]) -> Set<String> {
            Set(agencies.flatMap { [$0.name, $0.url] }.compactMap { $0?.lowercased() })
        }
        let (stored, new) = (try agencies("main", feedKey), try agencies("staged", 0))
        guard let old = stored.first, let other = new.first, !marks(stored).isEmpty, !marks(new).isEmpty,
            marks(stored).isDisjoint(with: marks(new))
        else { return }
        throw TransitError(
            .wouldOverwrite,
            "the stored feed is from \(old.name ?? "one agency"), and this one is from \(other.name ?? "another")",
            advice: "Add it beside the stored one with --name NAME, or replace that with --force.")
    }

    /// As `YYYYMMDD`, with today's date in the feed's zone.
    private func serviceDates(
        ofFeed feedKey: Int, schema: String, in database: Database
    ) throws -> (first: Int, last: Int, today: Int)? {
        try database.fetchFirst(
            """
            SELECT first_service_date, last_service_date, time_zone FROM \(schema)._feeds
            WHERE feed_key = ? AND first_service_date IS NOT NULL
            """, [feedKey]
        ) { row in
            ZoneDatabase.zone(named: row.string(at: 2)).map {
                (row.int(at: 0), row.int(at: 1), $0.date(at: time(nil)).gtfs)
            }
        }
    }
}
