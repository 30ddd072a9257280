import TransitModel

extension Schedule {
    package func departures(_ query: DepartureQuery) throws -> Answer<Departure> {
        var rows: [Departure] = []
        let summary = try forEachDeparture(query) { rows.append($0) }
        return Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint)
    }

    package func forEachDeparture(_ query: DepartureQuery, _ body: (Departure) throws -> Void) throws -> AnswerSummary {
        guard query.origin == .allStops else { return try DepartureBoard(query, in: self).forEach(body) }
        return try forEachRow(ofAllStops: query, row: { try departure(for: $0, trip: $1) }, body)
    }

    /// Streams a query for all stops. `row` may leave an event out, and `extraRows` follow each feed's own.
    package func forEachRow<Row>(
        ofAllStops query: DepartureQuery, row: (StopEvent, StoredTrip) throws -> Row?,
        extraRows: (StoredFeed, CivilDate, TripFilter) throws -> [Row] = { _, _, _ in [] }, _ body: (Row) throws -> Void
    ) throws -> AnswerSummary {
        _ = try query.windowLength()
        let scope = try scope(feed: query.feed)
        let filter = try TripFilter(query, in: scope, of: self)
        let limit = try query.rowLimit()
        let dates = try scope.feeds.map { ($0, (query.serviceDate ?? .today).date(in: try zone(of: $0), now: now)) }

        var count = 0
        func emit(_ row: Row) throws {
            guard count != limit else { throw LimitReached() }
            count += 1
            try body(row)
        }
        do {
            for (feed, date) in dates {
                try forEachEvent(in: feed, on: date, filter: filter, listsArrivals: query.listsArrivals) {
                    if let row = try row($0, $1) { try emit(row) }
                }
                try extraRows(feed, date, filter).forEach(emit)
            }
        } catch is LimitReached {
            return AnswerSummary(rowCount: count, isTruncated: true, hint: nil)
        }
        let reasons = dates.map { $0.lapse(on: $1) ?? "feed \"\($0.name)\" has no such trip on \($1)" }
        return AnswerSummary(
            rowCount: count, isTruncated: false, hint: count == 0 ? reasons.joined(separator: "; ") : nil)
    }

    /// Goes through a whole service date trip by trip, holding one trip at a time.
    private func forEachEvent(
        in feed: StoredFeed, on date: CivilDate, filter: TripFilter, listsArrivals: Bool,
        _ body: (StopEvent, StoredTrip) throws -> Void
    ) throws {
        let keys = try database.fetchAll(
            "SELECT pattern_key FROM _patterns WHERE pattern_key BETWEEN ? AND ?",
            [feed.keys.lowerBound, feed.keys.upperBound]
        ) { $0.int(at: 0) }
        for key in keys {
            let pattern = try pattern(key)
            guard filter.allows(pattern.route) else { continue }
            let day = ServiceDay(date, in: try zone(pattern.zoneKey))
            let calls = try calls(of: pattern).filter { listsArrivals ? $0.canAlight : $0.canBoard }
            try forEachRun(of: pattern, on: date) { timed in
                try checkCancellation()
                let trip = try trip(timed.run.tripKey)
                guard filter.allows(direction: trip.direction) else { return }
                for call in calls { try body(timed.event(at: call, on: day), trip) }
            }
        }
    }
}

private struct LimitReached: Error {}
