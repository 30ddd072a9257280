import TransitModel
import TransitStore

/// Finds stops by position.
package struct AreaSearch {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The stops and stations of an area, in no order.
    package func stops(in area: StopArea, scope: FeedScope) throws -> [StoredStop] {
        try schedule.tables.stopBoxes.stops(in: area, among: scope.keys, feeds: schedule.feeds)
            .map { try schedule.translations?.translated($0) ?? $0 }
    }

    /// Those that have a departure in a window of Unix time, with `nextDepartsAt` set. A station has its platforms'.
    package func stops(in area: StopArea, servedIn window: Range<Int>, scope: FeedScope) throws -> [StoredStop] {
        let running = try schedule.zones.all(in: scope).filter { key, _ in
            try !schedule.feeds.feed(of: key).serviceDays(touching: window, in: schedule.zones[key]).isEmpty
        }
        let ownTimes: KeyCache<StopsTable, Int?> = KeyCache()
        return try stops(in: area, scope: scope).compactMap { stop in
            guard running.contains(where: { $0.key.feed == stop.key.feed }) else { return nil }
            let times = try ([stop.key] + schedule.tables.stops.platformKeys(of: stop.key)).compactMap { key in
                try ownTimes.value(for: key) { try firstDeparture(from: key, in: window) }
            }
            guard let first = times.min() else { return nil }
            var served = stop
            served.row.nextDepartsAt = Timestamp(unixTime: first, in: try schedule.zones[stop.zoneKey])
            return served
        }
    }

    private func firstDeparture(from stop: StopKey, in window: Range<Int>) throws -> Int? {
        let calls = try schedule.patterns.calls(atStop: stop).filter(\.canBoard)
        let scanner = EventScanner(schedule)
        // Most stops are served within a day. The others are looked at run by run, whatever the window's length.
        let firstDay = window.prefix(Gregorian.secondsPerDay)
        if let soon = try scanner.events(at: [(calls, .window(firstDay))], first: 1).first { return soon.time }
        guard firstDay != window, let later = try scanner.firstEvent(at: calls, from: window.lowerBound) else {
            return nil
        }
        return window.contains(later.time) ? later.time : nil
    }

    /// The stations and lone stops that a board for a position covers. Where there are none it throws, with `advice`.
    func stations(around position: Coordinate, in scope: FeedScope, advice: @autoclosure () -> String) throws
        -> [StoredStop]
    {
        let radius = QueryLimits.defaultRadius
        let near = try stops(in: .circle(center: position, radius: radius), scope: scope)
        guard !near.isEmpty else {
            throw TransitError(.notFound, try hintForNoStops(within: radius, of: position, in: scope), advice: advice())
        }
        return try schedule.stops.foldingPlatforms(near)
    }

    /// Nil where no stop has a position.
    package func nearestStop(to point: Coordinate, in scope: FeedScope) throws -> (stop: StoredStop, meters: Double)? {
        // Each circle is four times as wide as the last, and the tenth covers the Earth.
        for radius in sequence(first: 100.0, next: { $0 * 4 }).prefix(10) {
            if let nearest = try schedule.tables.stopBoxes.nearest(to: point, within: radius, among: scope.keys) {
                return (try schedule.stops[nearest.key], nearest.meters)
            }
        }
        return nil
    }

    /// The zone that a local time is read in at a point: that of the nearest stop, else of the first feed.
    package func zone(near point: Coordinate?, in scope: FeedScope) throws -> TimeZoneRules {
        if let point, Set(try schedule.zones.all(in: scope).map(\.name)).count > 1,
            let nearest = try nearestStop(to: point, in: scope)
        {
            return try schedule.zones[nearest.stop.zoneKey]
        }
        return try schedule.zones.zone(of: scope.feeds[0])
    }

    package func hintForNoStops(within radius: Double, of center: Coordinate, in scope: FeedScope) throws -> String {
        "no stop is within \(Notation.text(meters: radius)); \(try describeNearestStop(to: center, in: scope))"
    }

    package func describeNearestStop(to point: Coordinate, in scope: FeedScope) throws -> String {
        guard let (stop, meters) = try nearestStop(to: point, in: scope) else { return "none has a position" }
        return "the nearest is \(stop.row.name ?? stop.row.id), \(Notation.text(meters: meters)) away"
    }
}
