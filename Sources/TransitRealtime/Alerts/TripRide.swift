import TransitModel
import TransitQuery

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

extension TripRide {
    /// Nil for a trip with no times.
    init?(_ rows: [Live<TripStop>]) {
        let times = rows.compactMap { ($0.expectedAt ?? $0.departsAt)?.unixTime }
        guard let first = times.min(), let last = times.max(),
            let departure = rows.lazy.compactMap({ ShownDeparture($0.scheduled) }).first
        else { return nil }
        self.init(
            departure: departure, routeID: rows[0].routeID, direction: rows[0].directionID,
            stopIDs: rows.compactMap(\.scheduled.stopID), times: first..<last + 1)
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
