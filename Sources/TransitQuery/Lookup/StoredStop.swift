import TransitModel
import TransitSQLite

/// A row of stops.txt, with its keys.
package struct StoredStop: Sendable {
    /// What `Schedule.stop(from:)` reads, for `_stops` under the alias `s`.
    package static let columnsSQL: String = """
        s.stop_key, s.parent_key, s.zone_key, s.has_position, s.stop_lat, s.stop_lon, s.stop_id, s.stop_code,
        s.stop_name, s.stop_desc, s.location_type, s.parent_station, s.platform_code
        """
    package static let columnCount: Int = 13
    /// Whether `s` is a stop or a station, and not an entrance, a node or a boarding area.
    package static let isListedSQL: String = "coalesce(s.location_type, 0) NOT IN (2, 3, 4)"

    package let key: Int
    /// Nil where it has no parent, or names an unknown one.
    package let parentKey: Int?
    /// The zone that its times are shown in.
    package let zoneKey: Int
    package var row: Stop

    /// The key of its station. A stop that has none is its own.
    package var stationKey: Int { parentKey ?? key }
}

extension Schedule {
    private static let stopSQL: String = "SELECT \(StoredStop.columnsSQL) FROM _stops s WHERE stop_key = ?"

    package func stop(_ key: Int) throws -> StoredStop {
        try stopCache.value(for: key) { try fetch("stop", key: key, sql: Self.stopSQL, as: stop(from:)) }
    }

    /// Reads a row that begins with `StoredStop.columnsSQL`.
    package func stop(from row: ResultSet) throws -> StoredStop {
        let key = row.int(at: 0)
        let position = Coordinate(latitude: row.double(at: 4), longitude: row.double(at: 5))
        let hasPosition = row.bool(at: 3) && position.isValid
        return StoredStop(
            key: key, parentKey: row.optionalInt(at: 1), zoneKey: row.int(at: 2),
            row: Stop(
                feed: try feed(of: key).name, id: row.string(at: 6), code: row.optionalString(at: 7),
                name: row.optionalString(at: 8), details: row.optionalString(at: 9),
                latitude: hasPosition ? position.latitude : nil, longitude: hasPosition ? position.longitude : nil,
                locationType: row.int(at: 10), parentStation: row.optionalString(at: 11),
                platformCode: row.optionalString(at: 12)))
    }

    /// The stop with an id in each feed that has one, or else the one that the text names as `FEED:ID`.
    package func stops(withID id: String, in scope: FeedScope) throws -> [StoredStop] {
        let sql = "SELECT stop_key FROM _stops WHERE stop_id = ? AND +stop_key BETWEEN ? AND ?"
        return try keys(withID: id, in: scope, sql: sql).map(stop)
    }

    /// A platform's station. Any other stop is its own.
    package func station(of platform: StoredStop) throws -> StoredStop {
        try platform.parentKey.map(stop) ?? platform
    }

    /// The stops themselves and the platforms of those that are stations, each once.
    package func withPlatforms(_ stops: [StoredStop]) throws -> [StoredStop] {
        let sql = "SELECT stop_key FROM _stops s WHERE parent_key = ? AND \(StoredStop.isListedSQL)"
        return try stops.flatMap { try [$0] + database.fetchAll(sql, [$0.key]) { try stop($0.int(at: 0)) } }
            .uniqued(by: \.key)
    }
}
