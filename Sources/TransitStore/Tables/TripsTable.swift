import TransitSQLite

/// A row of trips.txt, with its key.
package struct StoredTrip: Sendable {
    /// What `init(key:row:from:)` reads, for `_trips` under the alias `t`.
    static let columnsSQL: String =
        "t.trip_id, t.route_id, t.direction_id, t.shape_id, t.block_id, t.trip_headsign, t.trip_short_name"
    static let columnCount: Int = 7

    package let key: TripKey
    package let id: String
    package let routeID: String?
    package fileprivate(set) var headsign: String?
    package let shortName: String?
    package let direction: Int?
    package let shapeID: String?
    package let blockID: String?

    init(key: TripKey, row: ResultSet, from first: Int) {
        self.key = key
        id = row.string(at: first)
        routeID = row.optionalString(at: first + 1)
        direction = row.optionalInt(at: first + 2)
        shapeID = row.optionalString(at: first + 3)
        blockID = row.optionalString(at: first + 4)
        headsign = row.optionalString(at: first + 5)
        shortName = row.optionalString(at: first + 6)
    }
}

/// `_trips`: a row for each row of trips.txt.
package struct TripsTable {
    let database: Database
    /// Where set, headsigns come translated.
    package var translations: Translations?

    package func trip(_ key: TripKey) throws -> StoredTrip {
        var trip = try untranslatedTrip(key)
        guard let translations else { return trip }
        trip.headsign = try translations.text(
            trip.headsign, table: "trips", field: "trip_headsign", of: key, id: trip.id)
        return trip
    }

    package func untranslatedTrip(_ key: TripKey) throws -> StoredTrip {
        try database.fetchRow("trip", Self.tripSQL, key: key) { StoredTrip(key: key, row: $0, from: 0) }
    }

    package func direction(of key: TripKey) throws -> Int? {
        try database.fetchInt("SELECT direction_id FROM _trips WHERE trip_key = ?", [key])
    }

    package func wheelchairAccessible(_ key: TripKey) throws -> Int? {
        try database.fetchRow("trip", "SELECT wheelchair_accessible FROM _trips WHERE trip_key = ?", key: key) {
            $0.optionalInt(at: 0)
        }
    }

    package func keys(withID id: String, among keys: KeyRange) throws -> [TripKey] {
        try database.fetchKeys(
            "SELECT trip_key FROM _trips WHERE trip_id = ? AND +trip_key BETWEEN ? AND ?", [id, keys.first, keys.last])
    }

    package func ids(onRouteWithID routeID: String, among keys: KeyRange) throws -> [String] {
        try database.fetchAll(
            "SELECT trip_id FROM _trips WHERE route_id = ? AND +trip_key BETWEEN ? AND ?",
            [routeID, keys.first, keys.last]
        ) { $0.string(at: 0) }
    }

    /// Each that a feed's trips name, whether a calendar has it or not.
    package func serviceIDs(in feed: FeedKey) throws -> [String] {
        let sql = "SELECT DISTINCT service_id FROM _trips WHERE trip_key BETWEEN ? AND ? AND service_id IS NOT NULL"
        return try database.fetchAll(sql, feed.rows.bounds) { $0.string(at: 0) }
    }

    /// Hands over the trips that have a block.
    package func forEachBlock(in feed: FeedKey, _ body: (_ id: String, TripKey) -> Void) throws {
        let sql = "SELECT block_id, trip_key FROM _trips WHERE trip_key BETWEEN ? AND ? AND block_id IS NOT NULL"
        try database.forEachRow(sql, feed.rows.bounds) { body($0.string(at: 0), $0.key(at: 1)) }
    }

    /// The distinct shapes of a pattern's trips. Nil stands for those that have none.
    package func shapeIDs(onPattern pattern: PatternKey) throws -> [String?] {
        let sql = "SELECT DISTINCT t.shape_id FROM \(Self.onPatternSQL)"
        return try database.fetchAll(sql, [pattern]) { $0.optionalString(at: 0) }
    }

    /// A trip with no direction counts for both.
    package func hasTrip(onPattern pattern: PatternKey, inDirection direction: Int) throws -> Bool {
        let sql = "SELECT 1 FROM \(Self.onPatternSQL) AND coalesce(t.direction_id, ?2) = ?2"
        return try database.fetchInt(sql, [pattern, direction]) != nil
    }

    private static let tripSQL: String = "SELECT \(StoredTrip.columnsSQL) FROM _trips t WHERE t.trip_key = ?"

    /// What follows `FROM`, for the trips `t` of the pattern `?1`.
    private static let onPatternSQL: String = """
        _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key CROSS JOIN _trips t ON t.trip_key = r.trip_key
        WHERE g.pattern_key = ?1
        """

    /// False where a feed lacks the column `block_id`, or is small enough to find that it is always blank.
    package func mayHaveBlocks(in feed: FeedKey) throws -> Bool {
        let sql = """
            SELECT 1 FROM _columns c CROSS JOIN _trips t WHERE c.column_key BETWEEN ?1 AND ?2 AND c.name = 'block_id'
                AND t.trip_key BETWEEN ?1 AND ?2 AND (t.block_id IS NOT NULL OR t.trip_key > ?1 + 20000)
            """
        return try database.fetchInt(sql, feed.rows.bounds) != nil
    }

    package func blockID(of key: TripKey) throws -> String? {
        try database.fetchFirst("SELECT block_id FROM _trips WHERE trip_key = ?", [key]) { $0.optionalString(at: 0) }
    }

    /// Whether a feed says of any trip that it does or does not take a wheelchair.
    package func marksWheelchairAccess(in feed: FeedKey) throws -> Bool {
        let sql = "SELECT 1 FROM _trips WHERE trip_key BETWEEN ? AND ? AND wheelchair_accessible IN (1, 2)"
        return try database.fetchInt(sql, feed.rows.bounds) != nil
    }
}
