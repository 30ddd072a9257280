import TransitModel
import TransitSQLite

/// A row of trips.txt, with its key.
package struct StoredTrip: Sendable {
    package let key: Int
    package let id: String
    package let routeID: String?
    package let headsign: String?
    package let shortName: String?
    package let direction: Int?
    package let shapeID: String?
}

extension Schedule {
    /// Trips are many and seldom asked for twice, so they are not cached.
    package func trip(_ key: Int) throws -> StoredTrip {
        let sql = """
            SELECT trip_id, route_id, trip_headsign, trip_short_name, direction_id, shape_id FROM _trips
            WHERE trip_key = ?
            """
        return try fetch("trip", key: key, sql: sql) { row in
            StoredTrip(
                key: key, id: row.string(at: 0), routeID: row.optionalString(at: 1),
                headsign: row.optionalString(at: 2), shortName: row.optionalString(at: 3),
                direction: row.optionalInt(at: 4), shapeID: row.optionalString(at: 5))
        }
    }

    /// The trip with an id in each feed that has one, or else the one that the text names as `FEED:ID`.
    package func tripKeys(withID id: String, in scope: FeedScope) throws -> [Int] {
        let sql = "SELECT trip_key FROM _trips WHERE trip_id = ? AND +trip_key BETWEEN ? AND ?"
        return try keys(withID: id, in: scope, sql: sql)
    }
}
