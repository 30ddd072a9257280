import TransitModel
import TransitQuery

// Each gives an answer the report, and the alerts that bear on its rows.
extension LiveData {
    package func departures(_ query: DepartureQuery) throws
        -> (answer: RealtimeAnswer<Live<Departure>>, subject: BoardSubject?)
    {
        let (answer, board) = try DepartureList(schedule, changedBy: self).answer(query) { $1.applied(to: $0) }
        guard let board else { return (RealtimeAnswer(answer, report: report), nil) }
        // Alerts count for as long as the board reaches, and a service date reaches over its own rows.
        let times = answer.rows.map { ($0.expectedAt ?? $0.scheduled.departsAt).unixTime }
        let first = board.opensAt?.unixTime ?? times.min() ?? askedTimes.lowerBound
        let subject = AlertSubject(
            stops: board.stops, filter: board.filter, departures: answer.rows.map { ShownDeparture($0.scheduled) },
            in: schedule)
        let alerts = try alertFinder(feed: query.feed)
            .alerts(during: first..<max(first, times.max() ?? first) + 1, about: subject)
        return (RealtimeAnswer(answer, alerts: alerts, report: report), board)
    }

    package func trip(_ query: TripQuery) throws -> RealtimeAnswer<Live<TripStop>> {
        let answer = try TripFinder(schedule).answer(query, changedBy: self) { $1.applied(to: $0) }
        let rides = TripRide(answer.rows).map { [$0] } ?? []
        return RealtimeAnswer(
            answer, alerts: try alertFinder(feed: query.feed).alerts(on: rides), report: report)
    }

    /// For journeys that were found with these changes, and are made of these rides.
    package func completed<Row>(_ answer: Answer<Row>, rides: [TripRide], feed: String?) throws
        -> RealtimeAnswer<Row>
    {
        RealtimeAnswer(
            answer, alerts: try alertFinder(feed: feed).alerts(on: rides), report: report)
    }

    private func alertFinder(feed: String?) throws -> AlertFinder {
        AlertFinder(messages, language: nil, scope: try schedule.feeds.scope(named: feed), in: schedule)
    }
}
