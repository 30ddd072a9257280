import TransitModel
import TransitSQLite
import TransitStore

extension Schedule {
    /// The first departure in the window from the stop `s` or its platforms, in Unix time.
    private static let nextDepartureSQL: String = {
        let offset = Timing.departureSQL(timing: "g", stop: "p")
        return """
            SELECT min(d.origin + r.start_seconds + \(offset))
            FROM _stops m CROSS JOIN _pattern_stops p ON p.stop_key = m.stop_key AND p.can_board
            CROSS JOIN _patterns t ON t.pattern_key = p.pattern_key
            CROSS JOIN days d ON +d.zone_key = t.zone_key
            CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key
                AND r.start_seconds >= :start - d.origin - \(offset) AND r.start_seconds < :end - d.origin - \(offset)
            WHERE (m.stop_key = s.stop_key OR m.parent_key = s.stop_key) AND _service_runs(r.service_key, d.day)
            """
    }()

    /// The stops of an area that have a departure in a window of Unix time, with `nextDepartsAt` set.
    ///
    /// One statement does it: the cheap test of position comes first, and only the stops that pass it pay for the
    /// subquery on the timetable.
    func stops(in area: StopQuery.Area, servedIn window: Range<Int>, scope: FeedScope) throws -> [StoredStop] {
        try addFunctions()
        let sql = """
            WITH days(zone_key, day, origin) AS MATERIALIZED (
                SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
                FROM json_each(:days))
            SELECT \(StoredStop.columnsSQL), (\(Self.nextDepartureSQL)) FROM \(AreaSQL.source(for: area))
            """
        let times: [(name: String, value: SQLiteValue)] = [
            ("start", .integer(window.lowerBound)), ("end", .integer(window.upperBound)),
            ("days", .text(try serviceDaysJSON(touching: window, in: scope))),
        ]
        return try AreaSQL.arguments(for: area, in: scope).flatMap { arguments in
            try database.fetchAll(sql, .named(arguments + times)) { row -> StoredStop? in
                guard let next = row.optionalInt(at: StoredStop.columnCount) else { return nil }
                var stop = try stop(from: row)
                stop.row.nextDepartsAt = Timestamp(unixTime: next, in: try zone(stop.zoneKey))
                return stop
            }.compactMap { $0 }
        }
    }

    /// An array of `[zone_key, day, origin]`, which is how a statement can take a table as a value.
    private func serviceDaysJSON(touching window: Range<Int>, in scope: FeedScope) throws -> String {
        let rows = try zones(in: scope).flatMap { key, _ in
            try feed(of: key).serviceDays(touching: window, in: zone(key)).map {
                "[\(key),\($0.date.dayNumber),\($0.origin)]"
            }
        }
        return "[\(rows.joined(separator: ","))]"
    }
}
