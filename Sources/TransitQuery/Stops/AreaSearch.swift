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
        try schedule.tables.stopBoxes.stops(in: area, among: scope.keys, feeds: schedule.feeds).map(translated)
    }

    /// Those that have a departure in a window of Unix time, with `nextDepartsAt` set.
    func stops(in area: StopArea, servedIn window: Range<Int>, scope: FeedScope) throws -> [StoredStop] {
        // Most stops are served within a day. The others are looked at run by run, whatever the window's length.
        let firstDay = window.prefix(Gregorian.secondsPerDay)
        var served = try schedule.tables.stopBoxes.stops(
            in: area, servedIn: firstDay, on: serviceDays(touching: firstDay, in: scope), among: scope.keys,
            feeds: schedule.feeds
        ).map { (stop: try translated($0.stop), departsAt: $0.departsAt) }
        if firstDay != window {
            let known = Set(served.map(\.stop.key))
            let running = Set(try serviceDays(touching: window, in: scope).map(\.zone.feed))
            let others = try stops(in: area, scope: scope).filter {
                !known.contains($0.key) && running.contains($0.key.feed)
            }
            served += try others.compactMap { stop in try firstDeparture(from: stop, in: window).map { (stop, $0) } }
        }
        return try served.map { stop, departsAt in
            var stop = stop
            stop.row.nextDepartsAt = Timestamp(unixTime: departsAt, in: try schedule.zones[stop.zoneKey])
            return stop
        }
    }

    private func serviceDays(touching window: Range<Int>, in scope: FeedScope) throws -> [(
        zone: ZoneKey, day: ServiceDay
    )] {
        try schedule.zones.all(in: scope).flatMap { key, _ in
            try schedule.feeds.feed(of: key).serviceDays(touching: window, in: schedule.zones[key]).map { (key, $0) }
        }
    }

    private func firstDeparture(from stop: StoredStop, in window: Range<Int>) throws -> Int? {
        let calls = try schedule.stops.withPlatforms([stop]).flatMap { try schedule.patterns.calls(atStop: $0.key) }
        let scanner = EventScanner(schedule: schedule, filter: TripFilter(), listsArrivals: false)
        let time = try scanner.firstEvent(at: calls.filter(\.canBoard), from: window.lowerBound)?.time(isArrival: false)
        return time.flatMap { window.contains($0) ? $0 : nil }
    }

    private func translated(_ stop: StoredStop) throws -> StoredStop {
        try schedule.translations?.translated(stop) ?? stop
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

    func describeNearestStop(to point: Coordinate, in scope: FeedScope) throws -> String {
        guard let (stop, meters) = try nearestStop(to: point, in: scope) else { return "none has a position" }
        return "the nearest is \(stop.row.name ?? stop.row.id), \(Notation.text(meters: meters)) away"
    }
}
