import TransitModel
import TransitSQLite

/// The `stop_access` of a platform.
package enum StopAccess: Int, Sendable {
    case throughStation = 0
    case fromStreet = 1
}

extension StopsTable {
    /// An entrance, or a stop that has a `stop_access`.
    package struct AccessRow {
        package let key: StopKey
        package let parentKey: StopKey?
        package let position: Coordinate?
        package let isEntrance: Bool
        package let access: StopAccess?
    }

    /// An index holds just these rows, so a feed that has none pays nothing to find that out.
    static let tellsOfAccessSQL: String = "stop_access IS NOT NULL OR location_type = 2"

    /// In order of key.
    package func accessRows(among keys: KeyRange) throws -> [AccessRow] {
        let sql = """
            SELECT stop_key, parent_key, has_position, stop_lat, stop_lon, location_type IS 2, stop_access
            FROM _stops WHERE (\(Self.tellsOfAccessSQL)) AND +stop_key BETWEEN ? AND ? ORDER BY +stop_key
            """
        return try database.fetchAll(sql, [keys.first, keys.last]) { row in
            let position = Coordinate(latitude: row.double(at: 3), longitude: row.double(at: 4))
            return AccessRow(
                key: row.key(at: 0), parentKey: row.optionalKey(at: 1),
                position: row.bool(at: 2) && position.isValid ? position : nil, isEntrance: row.bool(at: 5),
                access: row.optionalInt(at: 6).flatMap(StopAccess.init(rawValue:)))
        }
    }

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
