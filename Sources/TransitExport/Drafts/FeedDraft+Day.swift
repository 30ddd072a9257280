import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

extension FeedDraft {
    /// Leaves only what runs on one date of a timetable, each run as a trip with its expected times and served stops.
    package func keep(only date: CivilDate, of timetable: Timetable) throws {
        let day = date.dayNumber
        let calendar = ServiceCalendar(firstDay: day, lastDay: day, weekdays: 1 << date.weekday, exceptions: [])
        let service = try service(with: calendar, like: "observed-\(date.gtfs)")
        let added = Dictionary(grouping: timetable.addedRuns.filter { $0.day.date == date }) { $0.trip.route?.key }
        var (routes, trips): ([ExactText], [(route: ExactText, trip: DraftTrip)]) = ([], [])
        var takenIDs: Set<ExactText> = []
        func add(_ run: Run, like stored: DraftTrip?, to route: ExactText) throws {
            guard run.state == .running, var trip = try trip(making: run, like: stored, on: route) else { return }
            let isOneOfMany = run.id.map { $0.stored.kind != .listed } ?? false
            let start = isOneOfMany ? "@\(ServiceTime.text(seconds: run.startSeconds ?? 0))" : ""
            (trip.id, trip.serviceID) = (takenIDs.insertNewID(like: run.trip.id + start), service)
            if isOneOfMany { trip.blockID = nil }
            trips.append((route, trip))
        }
        let storedRoutes = try schedule.routes.all(among: feed.keys)
        for route in storedRoutes {
            let id = ExactText(route.row.id)
            let stored = Dictionary(try self.trips(ofRoute: id).map { ($0.id, $0) }) { first, _ in first }
            for pattern in try schedule.patterns.patterns(of: route) {
                try timetable.forEachRun(of: pattern, on: date) {
                    try add($0, like: stored[ExactText($0.trip.id)], to: id)
                }
            }
            routes.append(id)
        }
        // These come last, so that a stored trip keeps its id.
        for (route, id) in zip(storedRoutes, routes) {
            for run in added[route.key] ?? [] { try add(run, like: nil, to: id) }
        }
        for block in trips.indices.filter({ trips[$0].trip.blockID != nil }).grouped(by: { trips[$0].trip.blockID }) {
            // One vehicle cannot make a trip that left before its last one had ended.
            var (id, free) = (trips[block[0]].trip.blockID, Int.min)
            for index in block.ordered(by: { trips[$0].trip.departure < trips[$1].trip.departure }) {
                let trip = trips[index].trip
                if trip.start + Int(trip.timing.arrivals[0]) < free {
                    id = try newBlockID(like: "\(trip.blockID?.string ?? "")-\(trip.id.string)")
                }
                trips[index].trip.blockID = id
                free = trip.start + Int(trip.timing.departures[trip.calls.count - 1])
            }
        }
        let byRoute = Dictionary(grouping: trips, by: \.route)
        for route in routes { setTrips(byRoute[route, default: []].map(\.trip), ofRoute: route) }
    }

    /// Nil for a run that serves too few stops to take anyone anywhere.
    private func trip(making run: Run, like stored: DraftTrip?, on route: ExactText) throws -> DraftTrip? {
        guard run.calls.count(where: { !$0.isSkipped }) > 1 else { return nil }
        var trip = try stored ?? newTrip(ofRoute: route, describing: run)
        (trip.start, trip.frequencies) = (0, [])
        trip.timing = Timing(
            arrivals: run.calls.map { Int32(clamping: $0.arrival.expected - run.day.origin) },
            departures: run.calls.map { Int32(clamping: $0.departure.expected - run.day.origin) })
        for (position, call) in run.calls.enumerated() where call.departure.predicted != nil {
            trip.spellsOutTimes = true
            trip.calls[position].isExact = !call.isEstimated
            guard let key = call.stopKey, let listed = call.listed, key != listed.stopKey else { continue }
            let stop = DraftStop(try schedule.stops[key])
            trip.calls[position].stop = stop
            trip.calls[position].row["stop_id"] = stop.id.value
        }
        let skipped = Set(run.calls.filter(\.isSkipped).map(\.sequence))
        if !skipped.isEmpty { trip.removeCalls { $0.row.integer("stop_sequence").map(skipped.contains) == true } }
        return trip
    }

    private func newTrip(ofRoute route: ExactText, describing run: Run) throws -> DraftTrip {
        let stops = try run.calls.compactMap(\.stopKey).map {
            (stop: DraftStop(try schedule.stops[$0]), offset: Int32(0))
        }
        var trip = newTrip(ofRoute: route, direction: 0, calls: stops)
        trip.row["direction_id"] = run.trip.direction.map(SQLiteValue.integer) ?? .null
        trip.row["trip_headsign"] = run.trip.headsign.map(SQLiteValue.text) ?? .null
        trip.row["trip_short_name"] = run.trip.shortName.map(SQLiteValue.text) ?? .null
        for (position, call) in run.calls.enumerated() {
            trip.calls[position].row["stop_sequence"] = .integer(call.sequence)
            trip.calls[position].row["pickup_type"] = .integer(call.pickupType)
            trip.calls[position].row["drop_off_type"] = .integer(call.dropOffType)
        }
        return trip
    }
}
