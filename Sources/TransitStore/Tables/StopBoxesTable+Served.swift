import TransitModel
import TransitSQLite

extension StopBoxesTable {
    /// The first departure in the window from the stop `s` itself, in Unix time.
    ///
    /// The join `with_exit` has the later stops looked at once for each call, and not for each of its runs.
    private static let nextDepartureSQL: String = {
        let offset = Timing.departureSQL(timing: "g", stop: "p")
        return """
            SELECT min(d.origin + r.start_seconds + \(offset))
            FROM _pattern_stops p CROSS JOIN _patterns t ON t.pattern_key = p.pattern_key
            LEFT JOIN _patterns with_exit ON with_exit.pattern_key = p.pattern_key AND \(PatternStop.hasLaterExitSQL)
            CROSS JOIN days d ON +d.zone_key = t.zone_key
            CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
                AND _timing_may_run(g.timing_key, p.pattern_key, p.position, d.day, :start - d.origin, :end - d.origin)
            CROSS JOIN _runs r ON r.timing_key = g.timing_key
                AND r.start_seconds >= :start - d.origin - \(offset) AND r.start_seconds < :end - d.origin - \(offset)
            WHERE p.stop_key = s.stop_key AND p.can_board AND _service_runs(r.service_key, d.day)
                AND (with_exit.pattern_key IS NOT NULL OR
                    _continues_seated(r.trip_key, r.start_seconds, d.day, p.position))
            """
    }()

    /// The start of a statement that has `nextDepartureSQL`. JSON is how it can take a table as a value.
    private static let daysSQL: String = """
        WITH days(zone_key, day, origin) AS MATERIALIZED (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
            FROM json_each(:days))
        """

    /// The stops of an area that have a departure in a window of Unix time, each with the time of its first.
    ///
    /// The cheap test of position comes first, and only the stops that pass it pay for the subquery on the timetable.
    /// A station then takes the times of its platforms. `days` are the service days that reach into the window, in each
    /// zone.
    package func stops(
        in area: StopArea, servedIn window: Range<Int>, on days: [(zone: ZoneKey, day: ServiceDay)],
        among keys: KeyRange, feeds: FeedCatalog
    ) throws -> [(stop: StoredStop, departsAt: Int)] {
        let sql = """
            \(Self.daysSQL) SELECT \(StopsTable.columnsSQL), (\(Self.nextDepartureSQL)),
                EXISTS (SELECT 1 FROM _stops WHERE parent_key = s.stop_key)
            FROM \(Self.source(for: area))
            """
        let dayRows = days.map { "[\($0.zone.rawValue),\($0.day.date.dayNumber),\($0.day.origin)]" }
        let times: Parameters = [
            ("start", .integer(window.lowerBound)), ("end", .integer(window.upperBound)),
            ("days", .text("[\(dayRows.joined(separator: ","))]")),
        ]
        var ownTimes: [StopKey: Int?] = [:]
        var candidates: [(stop: StoredStop, hasParts: Bool)] = []
        for parameters in Self.parameterSets(for: area, among: keys) {
            let rows = try database.executeQuery(sql, .named(parameters + times))
            defer { rows.close() }
            while try rows.next() {
                let departsAt = rows.optionalInt(at: StopsTable.columnCount)
                let hasParts = rows.bool(at: StopsTable.columnCount + 1)
                ownTimes.updateValue(departsAt, forKey: rows.key(at: 0))
                guard departsAt != nil || hasParts else { continue }
                candidates.append((try StopsTable.stop(from: rows, feeds: feeds), hasParts))
            }
        }

        func ownTime(of key: StopKey) throws -> Int? {
            if let known = ownTimes[key] { return known }
            return try database.fetchInt(
                "\(Self.daysSQL) SELECT (\(Self.nextDepartureSQL)) FROM _stops s WHERE s.stop_key = :key",
                .named(times + [("key", key.sqliteValue)]))
        }
        return try candidates.compactMap { stop, hasParts in
            let parts = hasParts ? try StopsTable(database: database).platformKeys(of: stop.key) : []
            return try ([stop.key] + parts).compactMap(ownTime).min().map { (stop: stop, departsAt: $0) }
        }
    }
}
