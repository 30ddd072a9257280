import TransitModel
import TransitSQLite

/// `_feeds`, with a row for each stored feed, and what `_agency` and `_feed_info` say of each.
package struct FeedsTable {
    /// What an import noted of a feed, beyond what queries need.
    package struct Details: Sendable {
        package let source: String?
        /// In Unix time.
        package let importedAt: Int?
        package let skippedRows: Int
        package let bounds: BoundingBox?
    }

    let database: Database

    package func catalog() throws -> FeedCatalog {
        let sql = """
            SELECT feed_key, name, time_zone, first_service_date, last_service_date, earliest_seconds, latest_seconds
            FROM _feeds ORDER BY name
            """
        let feeds = try database.fetchAll(sql) { row in
            var serviceDates: ClosedRange<CivilDate>?
            if let first = CivilDate(gtfs: row.int(at: 3)), let last = CivilDate(gtfs: row.int(at: 4)), first <= last {
                serviceDates = first...last
            }
            return StoredFeed(
                key: FeedKey(rawValue: row.int(at: 0)), name: row.string(at: 1), zoneName: row.string(at: 2),
                serviceDates: serviceDates, earliestSeconds: try row.smallInt(at: 5),
                latestSeconds: try row.smallInt(at: 6))
        }
        return FeedCatalog(feeds)
    }

    package func details(of feed: FeedKey) throws -> Details {
        let sql = "SELECT source, imported_at, skipped_rows, south, west, north, east FROM _feeds WHERE feed_key = ?"
        return try database.fetchRow("feed", sql, key: feed) { row in
            Details(
                source: row.optionalString(at: 0), importedAt: row.optionalInt(at: 1), skippedRows: row.int(at: 2),
                bounds: row.isNull(at: 3) ? nil : row.box(from: 3))
        }
    }

    /// The rows of agency.txt, in order.
    package func agencies(of feed: FeedKey) throws -> [StoredAgency] {
        try database.fetchAll(
            "SELECT agency_id, agency_name, agency_lang, agency_url FROM _agency WHERE row_key BETWEEN ? AND ?",
            feed.rows.bounds
        ) {
            StoredAgency(
                id: $0.optionalString(at: 0), name: $0.optionalString(at: 1), language: $0.optionalString(at: 2),
                url: $0.optionalString(at: 3))
        }
    }

    /// From feed_info.txt.
    package func version(of feed: FeedKey) throws -> String? {
        try database.fetchFirst(
            "SELECT feed_version FROM _feed_info WHERE row_key BETWEEN ? AND ?", feed.rows.bounds
        ) { $0.optionalString(at: 0) }
    }

    /// The dates for which the publisher vouches. An end that is blank is open. Nil where they hold no date.
    package func vouchedDates(of feed: FeedKey) throws -> ClosedRange<CivilDate>? {
        let given: [CivilDate?]? = try database.fetchFirst(
            "SELECT feed_start_date, feed_end_date FROM _feed_info WHERE row_key BETWEEN ? AND ?", feed.rows.bounds
        ) { row in (0...1).map { row.optionalInt(at: $0).flatMap(CivilDate.init(gtfs:)) } }
        let (first, last) = (given?[0] ?? CivilDate(dayNumber: .min), given?[1] ?? CivilDate(dayNumber: .max))
        return first <= last ? first...last : nil
    }
}

/// A row of agency.txt.
package struct StoredAgency: Sendable {
    /// A feed's only agency needs none.
    package let id: String?
    package let name: String?
    package let language: String?
    package let url: String?
}
