import TransitSQLite

/// A row of transfers.txt about a change of vehicle, seen from one of its stops.
package struct TransferRule: Sendable {
    package enum Kind: Sendable {
        /// The change is possible, and takes what any other does.
        case ordinary
        /// A timed change is one of 0 seconds.
        case seconds(Int)
        case forbidden
    }

    /// The vehicles that one side of a rule is about.
    package enum Vehicles: Hashable, Sendable {
        case any
        case route(RouteKey)
        case trip(TripKey)
    }

    /// The stop or station at its other end.
    package let farStop: StopKey
    package let near: Vehicles
    package let far: Vehicles
    package let kind: Kind
}

/// A row of transfers.txt about staying seated, seen from one of its trips.
package struct SeatedRule: Sendable {
    package let otherTrip: TripKey
    /// True for type 4, and false for type 5.
    package let isAllowed: Bool
    /// Nil where the rule names no stop, or an unknown one.
    package let fromStop: StopKey?
    package let toStop: StopKey?
}

/// What some rows of transfers.txt join. A stop is nil where they name none, or an unknown one.
package struct TransferEnds {
    package let fromStop: StopKey?
    package let toStop: StopKey?
    /// The patterns of the trips, where riders can stay seated.
    package let seated: (from: PatternKey, to: PatternKey)?
}

/// `_transfers`: a row for each row of transfers.txt, which names stops, routes and trips by their ids.
package struct TransfersTable {
    /// One end of a rule. The raw value begins the names of its columns.
    package enum Side: String, Sendable {
        case from
        case to

        package var other: Side { self == .from ? .to : .from }
    }

    /// Those on stops hold all that `farStopsOfTripRules` and `distinctEnds` read, since a hub may have thousands of rows.
    static let indexes: [String] = [
        "from_stop_id, to_stop_id, from_trip_id, transfer_type", "to_stop_id, from_stop_id, to_trip_id, transfer_type",
        "from_trip_id, from_stop_id", "to_trip_id, to_stop_id", "transfer_type",
    ]

    private static let fromStopSQL: String = rulesSQL(near: .from)
    private static let toStopSQL: String = rulesSQL(near: .to)
    private static let fromTripSQL: String = tripRulesSQL(near: .from)
    private static let toTripSQL: String = tripRulesSQL(near: .to)
    private static let fromFarStopsSQL: String = farStopsSQL(near: .from)
    private static let toFarStopsSQL: String = farStopsSQL(near: .to)
    private static let fromVehiclesSQL: String = namesVehiclesSQL(near: .from)
    private static let toVehiclesSQL: String = namesVehiclesSQL(near: .to)
    private static let fromPatternSQL: String = seatedRulesSQL(near: .from)
    private static let toPatternSQL: String = seatedRulesSQL(near: .to)

    let database: Database

    /// Whether any feed has a rule that names a stop.
    package func namesStops() throws -> Bool {
        try hasValue(in: "from_stop_id")
    }

    package func namesTrips() throws -> Bool {
        try hasValue(in: "from_trip_id") || hasValue(in: "to_trip_id")
    }

    /// Whether any rule is about staying seated. Format 1 has no index for this, so there it may read them all.
    package func hasSeatedRules() throws -> Bool {
        try database.fetchInt("SELECT 1 FROM _transfers WHERE transfer_type IN (4, 5) LIMIT 1") != nil
    }

    /// Whether a rule names a trip or a route on the side where it has exactly this stop or station.
    package func namesVehicles(_ side: Side, stop: StopKey) throws -> Bool {
        try database.fetchInt(side == .from ? Self.fromVehiclesSQL : Self.toVehiclesSQL, Self.arguments(stop)) != nil
    }

    /// What the rules of some feeds join. Those that differ only in their vehicles come once.
    package func distinctEnds(among keys: KeyRange) throws -> [TransferEnds] {
        let sql = """
            SELECT a.stop_key, b.stop_key
            FROM (SELECT DISTINCT from_stop_id, to_stop_id FROM _transfers WHERE from_stop_id >= '') ends
            CROSS JOIN _stops a ON a.stop_id = ends.from_stop_id AND +a.stop_key BETWEEN ? AND ?
            CROSS JOIN _stops b ON b.stop_id = ends.to_stop_id AND b.stop_key >> 32 = a.stop_key >> 32
            WHERE EXISTS (SELECT 1 FROM _transfers
                WHERE from_stop_id = a.stop_id AND to_stop_id = b.stop_id AND row_key >> 32 = a.stop_key >> 32)
            """
        return try database.fetchAll(sql, keys.bounds) {
            TransferEnds(fromStop: $0.key(at: 0), toStop: $0.key(at: 1), seated: nil)
        }
    }

    /// What each of a feed's rules joins that lets riders stay seated.
    package func seatedEnds(in feed: FeedKey) throws -> [TransferEnds] {
        let seatedType = 4
        let patterns = [Side.from, Side.to].map { side in
            """
            (SELECT g.pattern_key FROM _runs r CROSS JOIN _timings g ON g.timing_key = r.timing_key
                WHERE r.trip_key = \(Self.keySQL("trip", on: side)))
            """
        }
        let sql = """
            SELECT \(Self.keySQL("stop", on: .from)), \(Self.keySQL("stop", on: .to)), \(patterns[0]), \(patterns[1])
            FROM _transfers x WHERE transfer_type = ?1 AND row_key BETWEEN ?2 AND ?3
            """
        return try database.fetchAll(sql, [seatedType, feed.rows.first, feed.rows.last]) { row -> TransferEnds in
            let isSeated = !row.isNull(at: 2) && !row.isNull(at: 3)
            let linked: (from: PatternKey, to: PatternKey) = (row.key(at: 2), row.key(at: 3))
            return TransferEnds(
                fromStop: row.optionalKey(at: 0), toStop: row.optionalKey(at: 1), seated: isSeated ? linked : nil)
        }
    }

    /// The rules with exactly this stop or station on one side, and no trip on that side.
    package func rules(_ side: Side, stop: StopKey) throws -> [TransferRule] {
        try rules(side == .from ? Self.fromStopSQL : Self.toStopSQL, Self.arguments(stop))
    }

    /// Those that have this trip there.
    package func rules(_ side: Side, stop: StopKey, trip: TripKey) throws -> [TransferRule] {
        let keys = stop.feed.rows
        return try rules(side == .from ? Self.fromTripSQL : Self.toTripSQL, [stop, keys.first, keys.last, trip])
    }

    /// The stops and stations at the other end of those that have any trip there.
    package func farStopsOfTripRules(_ side: Side, stop: StopKey) throws -> [StopKey] {
        let sql = side == .from ? Self.fromFarStopsSQL : Self.toFarStopsSQL
        return try database.fetchAll(sql, Self.arguments(stop)) { $0.optionalKey(at: 0) }.compactMap { $0 }
    }

    /// The rules about staying seated that have a trip of a pattern on one side, by that trip.
    package func seatedRules(_ side: Side, pattern: PatternKey) throws -> [TripKey: [SeatedRule]] {
        let rows = try database.executeQuery(
            side == .from ? Self.fromPatternSQL : Self.toPatternSQL, Self.arguments(pattern))
        defer { rows.close() }
        var rules: [TripKey: [SeatedRule]] = [:]
        while try rows.next() {
            guard let other: TripKey = rows.optionalKey(at: 1) else { continue }
            rules[rows.key(at: 0), default: []].append(
                SeatedRule(
                    otherTrip: other, isAllowed: rows.int(at: 2) == 4, fromStop: rows.optionalKey(at: 3),
                    toStop: rows.optionalKey(at: 4)))
        }
        return rules
    }

    /// A rule that names something unknown is left out.
    private func rules(_ sql: String, _ arguments: Arguments) throws -> [TransferRule] {
        try database.fetchAll(sql, arguments) { row -> TransferRule? in
            guard let farStop: StopKey = row.optionalKey(at: 0), let near = Self.vehicles(in: row, from: 3),
                let far = Self.vehicles(in: row, from: 7)
            else { return nil }
            let kind = Self.kind(type: row.int(at: 1), minimumSeconds: row.optionalInt(at: 2))
            return TransferRule(farStop: farStop, near: near, far: far, kind: kind)
        }.compactMap { $0 }
    }

    /// The comparison lets SQLite use the column's index.
    private func hasValue(in column: String) throws -> Bool {
        try database.fetchInt("SELECT 1 FROM _transfers WHERE \(column) >= '' LIMIT 1") != nil
    }

    private static func kind(type: Int, minimumSeconds: Int?) -> TransferRule.Kind {
        switch (type, minimumSeconds) {
        case (1, _): .seconds(0)
        case (2, let seconds?) where seconds >= 0: .seconds(min(seconds, Int(Int32.max)))
        case (3, _): .forbidden
        default: .ordinary
        }
    }

    /// Reads a trip's id and key, then a route's. A trip outranks a route.
    private static func vehicles(in row: ResultSet, from column: Int) -> TransferRule.Vehicles? {
        if !row.isNull(at: column) { return row.optionalKey(at: column + 1).map { .trip($0) } }
        if !row.isNull(at: column + 2) { return row.optionalKey(at: column + 3).map { .route($0) } }
        return .any
    }

    /// A key, and the first and last key of its feed.
    private static func arguments<Table>(_ key: Key<Table>) -> Arguments {
        [key, key.feed.rows.first, key.feed.rows.last]
    }

    private static func rulesSQL(near: Side) -> String {
        "SELECT \(ruleColumnsSQL(near: near)) \(changesAtStopSQL(near: near)) AND x.\(near.rawValue)_trip_id IS NULL"
    }

    /// In an earlier format the stop's index would look as good to SQLite, and have it read all the stop's rules.
    private static func tripRulesSQL(near: Side) -> String {
        """
        SELECT \(ruleColumnsSQL(near: near))
        \(changesAtStopSQL(near: near, hint: "INDEXED BY _transfers_by_\(near.rawValue)_trip_id"))
            AND x.\(near.rawValue)_trip_id = (SELECT trip_id FROM _trips WHERE trip_key = ?4)
        """
    }

    private static func farStopsSQL(near: Side) -> String {
        """
        SELECT \(keySQL("stop", on: near.other)) \(changesAtStopSQL(near: near))
            AND +x.\(near.rawValue)_trip_id IS NOT NULL GROUP BY x.\(near.other.rawValue)_stop_id
        """
    }

    private static func ruleColumnsSQL(near: Side) -> String {
        let vehicles = [near, near.other].map {
            "x.\($0.rawValue)_trip_id, \(keySQL("trip", on: $0)), x.\($0.rawValue)_route_id, \(keySQL("route", on: $0))"
        }
        return "\(keySQL("stop", on: near.other)), x.transfer_type, x.min_transfer_time, \(vehicles[0]), \(vehicles[1])"
    }

    private static func namesVehiclesSQL(near: Side) -> String {
        """
        SELECT 1 \(changesAtStopSQL(near: near))
            AND coalesce(x.\(near.rawValue)_trip_id, x.\(near.rawValue)_route_id) IS NOT NULL LIMIT 1
        """
    }

    /// `FROM` and `WHERE` for the rules `x` about a change of vehicle that have the stop `?1` on one side.
    private static func changesAtStopSQL(near: Side, hint: String = "") -> String {
        """
        FROM _transfers x \(hint) WHERE x.\(near.rawValue)_stop_id = (SELECT stop_id FROM _stops WHERE stop_key = ?1)
            AND +x.row_key BETWEEN ?2 AND ?3 AND coalesce(x.transfer_type, 0) BETWEEN 0 AND 3
        """
    }

    private static func seatedRulesSQL(near: Side) -> String {
        """
        SELECT t.trip_key, \(keySQL("trip", on: near.other)), x.transfer_type,
            \(keySQL("stop", on: .from)), \(keySQL("stop", on: .to))
        FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key AND +r.kind = \(RunKind.listed.rawValue)
        CROSS JOIN _trips t ON t.trip_key = r.trip_key
        CROSS JOIN _transfers x ON x.\(near.rawValue)_trip_id = t.trip_id AND +x.row_key BETWEEN ?2 AND ?3
        WHERE g.pattern_key = ?1 AND +x.transfer_type IN (4, 5)
        """
    }

    /// The key of the stop, route or trip that one side of the rule `x` names.
    private static func keySQL(_ noun: String, on side: Side) -> String {
        "(SELECT \(noun)_key FROM _\(noun)s "
            + "WHERE \(noun)_id = x.\(side.rawValue)_\(noun)_id AND +\(noun)_key BETWEEN ?2 AND ?3)"
    }
}
