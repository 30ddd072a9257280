import TransitModel
import TransitSQLite

/// `_saved_stops`: the user's own data. A row names its stop and where that was, so that it outlives every import.
package struct SavedStopsTable {
    package struct ResolvedStop: Sendable {
        package let row: SavedStop
        /// The stop in its feed as that is stored today. Nil where the feed has dropped it.
        package let stopKey: StopKey?
    }

    let database: Database

    /// What is saved under a name, or everything for nil.
    package func entries(named name: String?, format: StoredFormat) throws -> [ResolvedStop] {
        let sql = """
            SELECT name, feed, stop_id, stop_name, stop_lat, stop_lon, (
                SELECT stop_key FROM _stops s WHERE s.stop_id = v.stop_id
                    AND s.stop_key >> 32 = (SELECT feed_key FROM _feeds f WHERE f.name = v.feed)),
                \(format >= .two ? "routes, direction_id" : "NULL, NULL")
            FROM _saved_stops v WHERE ?1 IS NULL OR name = ?1 ORDER BY name, feed, stop_id
            """
        return try database.fetchAll(sql, [name]) { row in
            let stopID = row.string(at: 2)
            var saved = SavedStop(name: row.string(at: 0), feed: row.string(at: 1), stopID: stopID)
            saved.stopName = row.optionalString(at: 3)
            (saved.latitude, saved.longitude) = (row.optionalDouble(at: 4), row.optionalDouble(at: 5))
            saved.isMissing = !stopID.isEmpty && row.isNull(at: 6)
            saved.routes = row.optionalString(at: 7)?.split(separator: "\n").map(String.init)
            saved.directionID = row.optionalInt(at: 8)
            return ResolvedStop(row: saved, stopKey: row.optionalKey(at: 6))
        }
    }

    package func insert(_ saved: SavedStop) throws {
        try database.executeUpdate(
            """
            INSERT INTO _saved_stops(name, feed, stop_id, stop_name, stop_lat, stop_lon, routes, direction_id)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            """,
            [
                saved.name, saved.feed, saved.stopID, saved.stopName, saved.latitude, saved.longitude,
                saved.routes?.joined(separator: "\n"), saved.directionID,
            ])
    }

    package func delete(named name: String) throws {
        try database.executeUpdate("DELETE FROM _saved_stops WHERE name = ?", [name])
    }
}
