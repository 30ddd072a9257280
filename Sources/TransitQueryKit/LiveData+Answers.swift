import TransitBoards
import TransitFares
import TransitRealtime
import TransitRouting

// Realtime knows no other feature, and none knows it. Here an answer gets its report, and the alerts on its rows.
extension LiveData {
    package var journeys: JourneyQueries { JourneyQueries(schedule, changedBy: self, pricedBy: Fares(schedule)) }
    var departureList: DepartureList { DepartureList(schedule, changedBy: self, pricedBy: Fares(schedule)) }

    func departures(_ query: DepartureQuery) throws -> (answer: RealtimeAnswer<Live<Departure>>, subject: BoardSubject?)
    {
        let (answer, board) = try departureList.liveAnswer(query)
        guard let board, hasAlerts else { return (RealtimeAnswer(answer, report: report), board) }
        let departures = answer.rows.map { $0.scheduled }.map {
            ShownDeparture(
                feed: $0.feed, tripID: $0.tripID, date: $0.serviceDate, stopID: $0.stopID, time: $0.departsAt.unixTime)
        }
        let alerts = try alerts(
            at: board.stops, filter: board.filter, showing: departures,
            times: answer.rows.map { ($0.expectedAt ?? $0.scheduled.departsAt).unixTime },
            opening: board.opensAt?.unixTime, feed: query.feed)
        return (RealtimeAnswer(answer, alerts: alerts, report: report), board)
    }

    func trip(_ query: TripQuery) throws -> RealtimeAnswer<Live<TripStop>> {
        let answer = try TripFinder(schedule).answer(query, changedBy: self) { $1.applied(to: $0) }
        let rides = Self.ride(along: answer.rows).map { [$0] } ?? []
        return RealtimeAnswer(answer, alerts: try alerts(on: rides, feed: query.feed), report: report)
    }

    /// Nil for a trip with no times.
    private static func ride(along rows: [Live<TripStop>]) -> TripRide? {
        let times = rows.compactMap { ($0.expectedAt ?? $0.departsAt)?.unixTime }
        let departures = rows.lazy.map(\.scheduled).compactMap { row -> ShownDeparture? in
            guard let date = row.serviceDate, let stopID = row.stopID, let time = row.departsAt else { return nil }
            return ShownDeparture(feed: row.feed, tripID: row.tripID, date: date, stopID: stopID, time: time.unixTime)
        }
        guard let first = times.min(), let last = times.max(), let departure = departures.first else { return nil }
        return TripRide(
            departure: departure, routeID: rows[0].routeID, direction: rows[0].directionID,
            stopIDs: rows.compactMap(\.scheduled.stopID), times: first..<last + 1)
    }

    /// Walks have no alerts, and the stops that a rider only passes do not matter.
    func plan(_ query: PlanQuery) throws -> RealtimeAnswer<Journey> {
        let answer = try journeys.plan(query)
        let rides = answer.rows.flatMap { $0.legs }.compactMap { leg -> TripRide? in
            guard let ride = leg.ride, let stop = leg.from.stop else { return nil }
            let start = leg.departsAt.unixTime
            let departure = ShownDeparture(
                feed: ride.feed, tripID: ride.tripID, date: ride.serviceDate, stopID: stop.id,
                time: start - (ride.departureDelaySeconds ?? 0))
            return TripRide(
                departure: departure, routeID: ride.routeID, direction: nil,
                stopIDs: [leg.from, leg.to].compactMap { $0.stop?.id },
                times: start..<start + max(0, leg.durationSeconds) + 1)
        }
        return RealtimeAnswer(answer, alerts: try alerts(on: rides, feed: query.options.feed), report: report)
    }
}
