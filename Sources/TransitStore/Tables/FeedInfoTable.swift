import TransitModel
import TransitSQLite

/// `_feed_info`: a row for each row of feed_info.txt.
package struct FeedInfoTable {
    let database: Database

    package func version(of feed: FeedKey) throws -> String? {
        try database.fetchFirst(
            "SELECT feed_version FROM _feed_info WHERE row_key BETWEEN ? AND ?", [feed.rows.first, feed.rows.last]
        ) { $0.optionalString(at: 0) }
    }

    /// The dates for which the publisher vouches. An end that is blank is open. Nil where they hold no date.
    package func dates(of feed: FeedKey) throws -> ClosedRange<CivilDate>? {
        let given: [CivilDate?]? = try database.fetchFirst(
            "SELECT feed_start_date, feed_end_date FROM _feed_info WHERE row_key BETWEEN ? AND ?",
            [feed.rows.first, feed.rows.last]
        ) { row in (0...1).map { row.optionalInt(at: $0).flatMap(CivilDate.init(gtfs:)) } }
        let (first, last) = (given?[0] ?? CivilDate(dayNumber: .min), given?[1] ?? CivilDate(dayNumber: .max))
        return first <= last ? first...last : nil
    }
}
