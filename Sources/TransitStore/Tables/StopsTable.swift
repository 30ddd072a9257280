import TransitModel
import TransitSQLite

/// A row of stops.txt, with its keys.
package struct StoredStop: Sendable {
    package let key: StopKey
    /// Nil where it has no parent, or names an unknown one.
    package let parentKey: StopKey?
    /// The zone that its times are shown in.
    package let zoneKey: ZoneKey
    package var row: Stop
    var untranslatedName: String?

    /// Its name as stops.txt has it, where `row` may have a translation.
    package var ownName: String? { untranslatedName ?? row.name }

    /// The key of its station. A stop that has none is its own.
    package var stationKey: StopKey { parentKey ?? key }
}

/// `_stops`: a row for each row of stops.txt.
package struct StopsTable {
    /// What `stop(from:feeds:)` reads, for `_stops` under the alias `s`.
    static let columnsSQL: String = """
        s.stop_key, s.parent_key, s.zone_key, s.has_position, s.stop_lat, s.stop_lon, s.stop_id, s.stop_code,
        s.stop_name, s.stop_desc, s.location_type, s.parent_station, s.platform_code
        """
    /// Stops and stations are listed and searched. Entrances, nodes and boarding areas are not, unless trips call at one
    /// that has no parent to stand for it.
    ///
    /// For `IN` with three values, SQLite would build a table each time that a statement runs.
    static let isListedSQL: String = """
        (coalesce(location_type, 0) NOT BETWEEN 2 AND 4
            OR parent_key IS NULL AND stop_key IN (SELECT stop_key FROM _pattern_stops))
        """

    private static let stopSQL: String = "SELECT \(columnsSQL) FROM _stops s WHERE stop_key = ?"
    /// GTFS lets trips call only at platforms, but feeds name entrances and boarding areas too. Those lie a level lower.
    private static let platformsSQL: String = """
        SELECT stop_key FROM _stops s WHERE parent_key = ?1 AND (\(isListedSQL) OR \(hasCallsSQL))
        UNION ALL SELECT s.stop_key FROM _stops platform CROSS JOIN _stops s ON s.parent_key = platform.stop_key
        WHERE platform.parent_key = ?1 AND \(hasCallsSQL)
        """
    /// For `_stops` under the alias `s`.
    private static let hasCallsSQL: String = "EXISTS (SELECT 1 FROM _pattern_stops WHERE stop_key = s.stop_key)"

    let database: Database

    package func stop(_ key: StopKey, feeds: FeedCatalog) throws -> StoredStop {
        try database.fetchRow("stop", Self.stopSQL, key: key) { try Self.stop(from: $0, feeds: feeds) }
    }

    // The `+` keeps SQLite from searching the range of keys in place of the id's index.
    package func keys(withID id: String, among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys(
            "SELECT stop_key FROM _stops WHERE stop_id = ? AND +stop_key BETWEEN ? AND ?", [id, keys.first, keys.last])
    }

    package func keys(withCode code: String, among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys(
            "SELECT stop_key FROM _stops WHERE stop_code = ? AND +stop_key BETWEEN ? AND ?",
            [code, keys.first, keys.last])
    }

    package func listedKeys(withCode code: String, among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys(
            "SELECT stop_key FROM _stops WHERE stop_code = ? AND +stop_key BETWEEN ? AND ? AND \(Self.isListedSQL)",
            [code, keys.first, keys.last])
    }

    package func name(of key: StopKey) throws -> String {
        try database.fetchRow("stop", "SELECT stop_name FROM _stops WHERE stop_key = ?", key: key) { $0.string(at: 0) }
    }

    /// Hands over the listed stops that have a description, until `body` returns false. The bytes last only for the call.
    package func forEachDescription(
        among keys: KeyRange,
        _ body: (StopKey, _ name: UnsafeRawBufferPointer, _ details: UnsafeRawBufferPointer) -> Bool
    ) throws {
        let rows = try database.executeQuery(
            """
            SELECT stop_key, stop_name, stop_desc FROM _stops
            WHERE stop_key BETWEEN ? AND ? AND stop_desc IS NOT NULL AND \(Self.isListedSQL)
            """, keys.bounds)
        defer { rows.close() }
        while try rows.next(), body(rows.key(at: 0), rows.bytes(at: 1), rows.bytes(at: 2)) {}
    }

    /// The platforms of a station, and any other part of a station or platform at which trips call.
    package func platformKeys(of station: StopKey) throws -> [StopKey] {
        try database.fetchKeys(Self.platformsSQL, [station])
    }

    /// Those of the listed stops of all feeds.
    package func positions() throws -> [Coordinate] {
        let sql = "SELECT s.stop_lat, s.stop_lon FROM _stops s WHERE s.has_position AND \(Self.isListedSQL)"
        return try database.fetchAll(sql) { Coordinate(latitude: $0.double(at: 0), longitude: $0.double(at: 1)) }
            .filter(\.isValid)
    }

    /// Every row, listed or not.
    package func keys(among keys: KeyRange) throws -> [StopKey] {
        try database.fetchKeys("SELECT stop_key FROM _stops WHERE stop_key BETWEEN ? AND ?", keys.bounds)
    }

    /// Reads a row that begins with `columnsSQL`.
    static func stop(from row: ResultSet, feeds: FeedCatalog) throws -> StoredStop {
        let key: StopKey = row.key(at: 0)
        let position = row.position(from: 3)
        var stop = Stop(feed: try feeds.feed(of: key).name, id: row.string(at: 6), name: row.optionalString(at: 8))
        stop.code = row.optionalString(at: 7)
        stop.details = row.optionalString(at: 9)
        (stop.latitude, stop.longitude) = (position?.latitude, position?.longitude)
        stop.locationType = row.int(at: 10)
        stop.parentStation = row.optionalString(at: 11)
        stop.platformCode = row.optionalString(at: 12)
        return StoredStop(key: key, parentKey: row.optionalKey(at: 1), zoneKey: row.key(at: 2), row: stop)
    }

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
        return try database.fetchAll(sql, keys.bounds) { row in
            AccessRow(
                key: row.key(at: 0), parentKey: row.optionalKey(at: 1), position: row.position(from: 2),
                isEntrance: row.bool(at: 5), access: row.optionalInt(at: 6).flatMap(StopAccess.init(rawValue:)))
        }
    }

    /// How many keys a feed's stops span. That is known without counting them.
    package func keyCount(in feed: FeedKey) throws -> Int {
        let sql = "SELECT stop_key FROM _stops WHERE stop_key BETWEEN ? AND ? ORDER BY stop_key DESC LIMIT 1"
        return try database.fetchInt(sql, feed.rows.bounds).map { $0 - feed.rows.first + 1 } ?? 0
    }

    /// Whether a feed says of any stop that it has or lacks wheelchair boarding.
    package func marksWheelchairAccess(in feed: FeedKey) throws -> Bool {
        let sql = "SELECT 1 FROM _stops WHERE stop_key BETWEEN ? AND ? AND wheelchair_boarding IN (1, 2)"
        return try database.fetchInt(sql, feed.rows.bounds) != nil
    }
}

/// The `stop_access` of a platform.
package enum StopAccess: Int, Sendable {
    case throughStation = 0
    case fromStreet = 1
}

extension BatchWriter {
    /// Puts stops under their parents, whose zones they take.
    package func setParents(_ links: [(stop: StopKey, parent: StopKey, zone: ZoneKey)]) throws {
        try enqueue { database in
            for link in links {
                try database.executeUpdate(
                    "UPDATE _stops SET parent_key = ?, zone_key = ? WHERE stop_key = ?",
                    .positional([link.parent.sqliteValue, link.zone.sqliteValue, link.stop.sqliteValue]))
            }
        }
    }
}
