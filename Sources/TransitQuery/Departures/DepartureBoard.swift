import TransitModel

/// A departure query with its stops, routes and times worked out.
package struct DepartureBoard {
    package enum Period: Hashable {
        /// In Unix time.
        case window(Range<Int>)
        case serviceDate(CivilDate)
    }

    package let schedule: Schedule
    /// Stations and their platforms, each once. Stops in different zones read a local time differently.
    package let stops: [(stop: StoredStop, period: Period)]
    package let filter: TripFilter
    package let listsArrivals: Bool
    /// Nil means all rows.
    package let limit: Int?
    /// Says why there are no stops.
    var hintForNoStops: () throws -> String = { "no stop was asked about" }

    var scanner: EventScanner {
        EventScanner(schedule: schedule, direction: filter.direction, listsArrivals: listsArrivals)
    }

    /// The Unix time at which the first stop's window opens. Nil for a service date, and where there are no stops.
    package var windowStart: Int? {
        guard case .window(let window)? = stops.first?.period else { return nil }
        return window.lowerBound
    }

    /// The calls at a stop that the board lists.
    package func calls(atStop key: Int) throws -> [Call] {
        try schedule.calls(atStop: key).filter {
            (listsArrivals ? $0.canAlight : $0.canBoard) && filter.allows($0.pattern.route)
        }
    }

    /// Hands over the rows in order, making each only when its turn comes.
    package func forEach(_ body: (Departure) throws -> Void) throws -> AnswerSummary {
        let events = try events(atLeast: limit.map { $0 + 1 })
        let count = min(events.count, limit ?? .max)
        let scanner = scanner
        var start = 0
        while start < count {
            try schedule.checkCancellation()
            let time = scanner.time(of: events[start])
            let tied = try events[start...].prefix { scanner.time(of: $0) == time }.map {
                try schedule.departure(for: $0)
            }
            for row in tied.sorted(by: Departure.breaksTie).prefix(count - start) { try body(row) }
            start += tied.count
        }
        return AnswerSummary(rowCount: count, isTruncated: events.count > count, hint: count == 0 ? try hint() : nil)
    }
}

extension DepartureBoard {
    /// Works out a query. One for all stops is better served by `Schedule.forEachDeparture`, which streams.
    package init(_ query: DepartureQuery, in schedule: Schedule) throws {
        let length = try query.windowLength()
        let scope = try schedule.scope(feed: query.feed)
        let filter = try TripFilter(query, in: scope, of: schedule)
        func period(zone: () throws -> TimeZoneRules) throws -> Period {
            if let day = query.serviceDate { return .serviceDate(day.date(in: try zone(), now: schedule.now)) }
            let start = try query.at.unixTime(now: schedule.now, zone: zone)
            return .window(start..<start + length)
        }

        var stops: [(stop: StoredStop, period: Period)] = []
        switch query.origin {
        case .stops(let names):
            let named = try names.flatMap { try schedule.stops(named: $0, in: scope, servedBy: filter) }
            stops = try schedule.withPlatforms(named).map { stop in
                (stop, try period { try schedule.zone(stop.zoneKey) })
            }
        case .circle(let center, let radius):
            try QueryLimits.validate(center: center, radius: radius)
            let period = try period { try schedule.zone(near: center, in: scope) }
            let near = try schedule.stops(near: center, radius: radius, in: scope)
            // A platform with no position is where its station is.
            let unplaced = try schedule.withPlatforms(near.filter { $0.row.locationType == 1 }).filter {
                $0.row.coordinate == nil
            }
            stops = (near + unplaced).map { ($0, period) }
            hintForNoStops = { try schedule.hintForNoStops(within: radius, of: center, in: scope) }
        case .allStops:
            stops = try schedule.stops(in: .everywhere, scope: scope).map { stop in
                (stop, try period { try schedule.zone(of: schedule.feed(of: stop.key)) })
            }
        }
        self.schedule = schedule
        self.stops = stops
        self.filter = filter
        listsArrivals = query.listsArrivals
        limit = try query.rowLimit()
    }
}
