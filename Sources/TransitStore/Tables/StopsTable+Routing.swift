import TransitModel
import TransitSQLite

extension StopsTable {
    /// How many keys a feed's stops span. That is known without counting them.
    package func keyCount(in feed: FeedKey) throws -> Int {
        let sql = "SELECT stop_key FROM _stops WHERE stop_key BETWEEN ? AND ? ORDER BY stop_key DESC LIMIT 1"
        return try database.fetchInt(sql, [feed.rows.first, feed.rows.last]).map { $0 - feed.rows.first + 1 } ?? 0
    }

    /// Whether a feed says of any stop that it has or lacks wheelchair boarding.
    package func marksWheelchairAccess(in feed: FeedKey) throws -> Bool {
        let sql = "SELECT 1 FROM _stops WHERE stop_key BETWEEN ? AND ? AND wheelchair_boarding IN (1, 2)"
        return try database.fetchInt(sql, [feed.rows.first, feed.rows.last]) != nil
    }
}

extension StopBoxesTable {
    /// The listed stops in a box that does not cross 180°, and perhaps some just outside it.
    package func keys(around box: BoundingBox, among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys(
            """
            SELECT stop_key FROM _stop_boxes
            WHERE north >= ? AND south <= ? AND east >= ? AND west <= ? AND +stop_key BETWEEN ? AND ?
            """, [box.south, box.north, box.west, box.east, keys.first, keys.last])
    }
}
