import TransitModel
import TransitSQLite

/// `_extra_cells`: the cells of unknown columns in stop_times.txt and shapes.txt. A row is a page: a JSON array with an
/// array for each of 64 positions.
package struct ExtraCellsTable {
    let database: Database

    /// The place of a column of stop_times.txt among a feed's unknown ones. Nil where it has none of that name.
    package func index(ofStopTimeColumn name: String, in feed: FeedKey) throws -> Int? {
        let sql = """
            SELECT extra_index FROM _columns c WHERE column_key BETWEEN ? AND ? AND extra_index IS NOT NULL
                AND lower(name) = ? AND (SELECT view_name FROM _files WHERE file_key = c.file_key) = 'stop_times'
            """
        return try database.fetchInt(sql, [feed.rows.first, feed.rows.last, name])
    }

    /// The cell in that column of one of a trip's rows.
    package func cell(_ index: Int, ofTrip trip: TripKey, at position: Int) throws -> String? {
        let sql = """
            SELECT json_extract(cells, ?3) FROM _runs r CROSS JOIN _extra_cells ON page_key = r.extras_key + ?2
            WHERE r.trip_key = ?1
            """
        let (page, row) = position.quotientAndRemainder(dividingBy: FileQuery.pageSize)
        let path: String = "$[\(row)][\(index)]"
        return try database.fetchFirst(sql, [trip, page, path]) { $0.optionalString(at: 0) }
    }
}

package typealias ExtraCellsKey = Key<ExtraCellsTable>
