import TransitModel
import TransitSQLite

/// A call of a pattern, as a ride on demand can use it.
package struct BookableCall: Sendable {
    package let patternKey: PatternKey
    package let position: Int
    package let groupID: String?
    package let zoneID: String?
    /// In seconds from the service date's origin. Nil for a call at a set time.
    package let window: ClosedRange<Int>?
    package let allowsPickup: Bool
    package let allowsDropOff: Bool
    package let pickupRuleID: String?
    package let dropOffRuleID: String?
}

/// A row of booking_rules.txt.
package struct BookingRule: Sendable {
    package let leastMinutesAhead: Int?
    package let leastDaysAhead: Int?
    /// The last time of day for that, as `HH:MM:SS`.
    package let lastTime: String?
    package let phoneNumber: String?
    package let url: String?
    package let message: String?
}

/// What a feed says of service on demand: the rows of `_pattern_stops` with a window, their zones and their rules.
package struct OnDemandTables {
    let database: Database

    /// Whether a feed's stop times have a column for windows. It reads none of them.
    package func mayHaveWindows(in feed: FeedKey) throws -> Bool {
        let sql = "SELECT 1 FROM _columns WHERE column_key BETWEEN ? AND ? AND name = 'start_pickup_drop_off_window'"
        return try database.fetchInt(sql, feed.rows.bounds) != nil
    }

    /// The calls that have a window or a time: at a stop, or for nil, in any zone or group of the feed.
    package func calls(at stop: StopKey?, in feed: FeedKey) throws -> [BookableCall] {
        let sql = """
            SELECT pattern_key, position, location_group_id, location_id, start_pickup_drop_off_window,
                end_pickup_drop_off_window, is_timed, pickup_type IS NOT 1, drop_off_type IS NOT 1,
                pickup_booking_rule_id, drop_off_booking_rule_id
            FROM _pattern_stops WHERE stop_key IS ? AND pattern_key BETWEEN ? AND ?
            """
        return try database.fetchAll(sql, [stop, feed.rows.first, feed.rows.last]) { row -> BookableCall? in
            let ends = [4, 5].compactMap { row.optionalString(at: $0).flatMap(ServiceTime.seconds) }
            let window = ends.count == 2 && ends[0] <= ends[1] ? ends[0]...ends[1] : nil
            guard window != nil || row.bool(at: 6) else { return nil }
            return BookableCall(
                patternKey: row.key(at: 0), position: row.int(at: 1), groupID: row.optionalString(at: 2),
                zoneID: row.optionalString(at: 3), window: window, allowsPickup: row.bool(at: 7),
                allowsDropOff: row.bool(at: 8), pickupRuleID: row.optionalString(at: 9),
                dropOffRuleID: row.optionalString(at: 10))
        }.compactMap { $0 }
    }

    /// The location groups that each stop is in, by its `stop_id`.
    package func groupIDs(in feed: FeedKey) throws -> [String: [String]] {
        let sql = "SELECT stop_id, location_group_id FROM _location_group_stops WHERE row_key BETWEEN ? AND ?"
        let members = try database.fetchAll(sql, feed.rows.bounds) { ($0.string(at: 0), [$0.string(at: 1)]) }
        return Dictionary(members, uniquingKeysWith: +)
    }

    /// The rings of each zone in locations.geojson, holes included.
    package func zones(of feed: FeedKey) throws -> [String: [[Coordinate]]] {
        let sql = "SELECT content FROM _files WHERE file_key BETWEEN ? AND ? AND view_name IS NULL"
        guard let file = try database.fetchFirst(sql, feed.rows.bounds, as: { Array($0.bytes(at: 0)) })
        else { return [:] }
        let reader = try GeoJSONReader()
        var rings: [String: [[Coordinate]]] = [:]
        for zone in try reader.features(in: file) ?? [] {
            guard case .polygons(let polygons) = reader.geometry(in: zone.json) else { continue }
            rings[zone.id, default: []] += polygons.joined()
        }
        return rings
    }

    package func bookingRule(withID id: String, in feed: FeedKey) throws -> BookingRule? {
        let sql = """
            SELECT prior_notice_duration_min, prior_notice_last_day, prior_notice_last_time, phone_number,
                coalesce(booking_url, info_url), coalesce(pickup_message, message)
            FROM _booking_rules WHERE booking_rule_id = ? AND row_key BETWEEN ? AND ?
            """
        return try database.fetchFirst(sql, [id, feed.rows.first, feed.rows.last]) {
            BookingRule(
                leastMinutesAhead: $0.optionalInt(at: 0), leastDaysAhead: $0.optionalInt(at: 1),
                lastTime: $0.optionalString(at: 2), phoneNumber: $0.optionalString(at: 3),
                url: $0.optionalString(at: 4),
                message: $0.optionalString(at: 5))
        }
    }
}
