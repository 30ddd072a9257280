import TransitModel
import TransitSQLite

extension Schedule {
    package func timetable(_ query: TimetableQuery) throws -> Answer<TripStop> {
        let scope = try scope(feed: query.feed)
        let filter = try TripFilter(direction: query.direction, in: scope, of: self)
        let routes = try routes(named: query.route, in: scope).inListOrder.map { route in
            (route: route, date: query.serviceDate.date(in: try zone(of: feed(of: route.key)), now: now))
        }
        let rows = try routes.flatMap { try runs(of: $0.route, on: $0.date, filter: filter) }
            .flatMap { try self.rows(of: $0) }
        return try Answer(rows, limit: nil) {
            try routes.map { try hint(forNoRunsOf: $0.route, on: $0.date, direction: query.direction) }
                .uniqued { $0 }.joined(separator: "; ")
        }
    }

    /// By direction, then by start.
    private func runs(of route: StoredRoute, on date: CivilDate, filter: TripFilter) throws -> [DatedRun] {
        var runs: [DatedRun] = []
        var rowCount = 0
        for pattern in try patterns(of: route) {
            let calls = try calls(of: pattern)
            let day = ServiceDay(date, in: try zone(pattern.zoneKey))
            try forEachRun(of: pattern, on: date) { timed in
                let trip = try trip(timed.run.tripKey)
                guard filter.allows(direction: trip.direction) else { return }
                runs.append(DatedRun(trip: trip, timed: timed, calls: calls, day: day))
                rowCount += calls.count
                guard rowCount <= QueryLimits.mostSortedDepartures else { throw QueryLimits.tooManyDepartures }
            }
        }
        func order(_ run: DatedRun) -> (Int, Int, ByteOrder) {
            (run.trip.direction ?? .max, run.startSeconds ?? .max, ByteOrder(run.trip.id))
        }
        return runs.sorted { order($0) < order($1) }
    }

    private func hint(forNoRunsOf route: StoredRoute, on date: CivilDate, direction: Int?) throws -> String {
        if let lapse = try feed(of: route.key).lapse(on: date) { return lapse }
        let calendars = try database.fetchAll(
            """
            SELECT DISTINCT r.service_key FROM _patterns p CROSS JOIN _timings g ON g.pattern_key = p.pattern_key
            CROSS JOIN _runs r ON r.timing_key = g.timing_key CROSS JOIN _trips t ON t.trip_key = r.trip_key
            WHERE p.route_key = ?1 AND r.service_key IS NOT NULL AND (?2 IS NULL OR t.direction_id = ?2)
            """, [route.key, direction]
        ) { try calendar($0.int(at: 0)) }
        let subject = "route \(route.row.name)" + (direction.map { " in direction \($0)" } ?? "")
        return "\(subject) does not run on \(date); \(Self.nearestDate(in: calendars, to: date))"
    }
}
