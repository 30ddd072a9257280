import TransitModel
import TransitSQLite

extension Schedule {
    /// Describes the feed of that name, or all feeds for nil.
    package func describeFeeds(named name: String?) throws -> Answer<Feed> {
        let rows = try (name == nil ? feeds : scope(feed: name).feeds).map(describe)
        return Answer(rows, limit: nil) { "no feed is stored; try: transit import feed.zip" }
    }

    private func describe(_ feed: StoredFeed) throws -> Feed {
        let keys: Arguments = [feed.keys.lowerBound, feed.keys.upperBound]
        let agencies = try database.fetchAll(
            "SELECT agency_name FROM _agency WHERE row_key BETWEEN ? AND ? AND agency_name IS NOT NULL", keys
        ) { $0.string(at: 0) }
        let version = try database.fetchFirst("SELECT feed_version FROM _feed_info WHERE row_key BETWEEN ? AND ?", keys)
        {
            $0.optionalString(at: 0)
        }
        let counts = try database.fetchAll(
            "SELECT view_name, row_count FROM _files WHERE file_key BETWEEN ? AND ? AND view_name IS NOT NULL", keys
        ) { ($0.string(at: 0), $0.int(at: 1)) }
        let zone = try zone(of: feed)
        let sql = "SELECT source, imported_at, skipped_rows, south, west, north, east FROM _feeds WHERE feed_key = ?"
        return try fetch("feed", key: feed.key, sql: sql) { row in
            let box = BoundingBox(
                south: row.double(at: 3), west: row.double(at: 4), north: row.double(at: 5), east: row.double(at: 6))
            return Feed(
                name: feed.name, source: row.optionalString(at: 0).map(SourceText.hidingSecrets),
                importedAt: row.optionalInt(at: 1).map { Timestamp(unixTime: $0, in: zone) }, version: version,
                agencies: agencies, timeZone: feed.zoneName, firstServiceDate: feed.serviceDates?.lowerBound,
                lastServiceDate: feed.serviceDates?.upperBound,
                isExpired: feed.serviceDates.map { $0.upperBound < zone.date(at: now) } ?? false,
                rows: Dictionary(counts) { first, _ in first }, skippedRows: row.int(at: 2),
                bounds: row.isNull(at: 3) ? nil : box)
        }
    }
}
