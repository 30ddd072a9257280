import TransitModel
import TransitQuery
import TransitStore

/// A rider's time on one run: a whole trip, or a leg of a journey.
package struct TripRide {
    let departure: ShownDeparture
    let routeID: String?
    /// Nil means that of the stored trip.
    let direction: Int?
    /// The stops that matter to the rider.
    let stopIDs: [String]
    /// In Unix time.
    let times: Range<Int>

    package init(departure: ShownDeparture, routeID: String?, direction: Int?, stopIDs: [String], times: Range<Int>) {
        self.departure = departure
        self.routeID = routeID
        self.direction = direction
        self.stopIDs = stopIDs
        self.times = times
    }
}

extension AlertSubject {
    convenience init(_ ride: TripRide, lookup: FeedLookup) throws {
        let schedule = lookup.schedule
        let scope = try schedule.feeds.scope(named: ride.departure.feed)
        let feed = scope.feeds[0]
        let route = try ride.routeID.flatMap { try lookup.route(withID: $0, in: feed) }
        let direction = try ride.direction ?? lookup.trip(withID: ride.departure.tripID, in: feed)?.direction
        let filter = try TripFilter(
            routes: route.map { [$0.row.id] } ?? [], direction: direction == 0 || direction == 1 ? direction : nil,
            in: scope, of: schedule)
        try self.init(
            stops: ride.stopIDs.compactMap { try lookup.stop(withID: $0, in: feed) }, filter: filter,
            departures: [ride.departure], in: schedule)
    }
}

/// A departure that an answer shows, which is enough to tell its run from every other.
package struct ShownDeparture {
    let feed: String
    let tripID: String
    let date: CivilDate
    let stopID: String
    /// The scheduled Unix time.
    let time: Int

    package init(feed: String, tripID: String, date: CivilDate, stopID: String, time: Int) {
        self.feed = feed
        self.tripID = tripID
        self.date = date
        self.stopID = stopID
        self.time = time
    }

    /// Whether a run of its trip leaves its stop at its time. The runs of a frequency differ in nothing else.
    func isMade(by match: RunMatch, lookup: FeedLookup) throws -> Bool {
        let timed = try lookup.schedule.runs[match.id]
        let origin = try lookup.schedule.zones[timed.pattern.zoneKey].origin(of: date)
        // The row may have been moved to another platform.
        let station = try lookup.stop(withID: stopID, in: lookup.schedule.feeds.feed(of: match.run.tripKey))?.stationKey
        return try lookup.outline(of: timed.pattern).stops.enumerated().contains { position, stop in
            guard stop.isTimed, stop.stationKey == station else { return false }
            let nominal = origin + timed.run.startSeconds + Int(timed.timing.departures[position])
            // A vehicle of a headway trip is shown in a nominal run's place, or else as an extra at its own time.
            return time == nominal + match.shift || (time == nominal && abs(match.shift) <= NamedRun.longestShift)
        }
    }
}
