import TransitModel
import TransitQuery
import TransitStore

/// Answers a `DepartureQuery` with predictions.
package struct LiveDepartureList {
    private let schedule: Schedule
    private let messages: [FeedMessage]

    package init(_ schedule: Schedule, realtime messages: [FeedMessage]) {
        self.schedule = schedule
        self.messages = messages
    }

    /// The rows, and unless they are from all stops, what they are about.
    package func answer(_ query: DepartureQuery, language: String?) throws
        -> (answer: RealtimeAnswer<Live<Departure>>, subject: BoardSubject?)
    {
        guard query.origin != .allStops else {
            var rows: [Live<Departure>] = []
            let (summary, report) = try forEach(ofAllStops: query) { rows.append($0) }
            let answer = Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint)
            return (RealtimeAnswer(answer, report: report), nil)
        }
        let board = try DepartureBoard(query, in: schedule)
        let scope = try schedule.feeds.scope(named: query.feed)
        let start =
            try board.windowStart
            ?? schedule.unixTime(of: query.at, in: scope) { try schedule.zones.zone(of: scope.feeds[0]) }
        let overlay = try RealtimeOverlay(messages, at: start, on: query.serviceDate, scope: scope, in: schedule)
        let answer = try LiveBoard(board, overlay: overlay).answer()

        // Alerts count for as long as the board reaches, and a service date reaches over its own rows.
        let times = answer.rows.map { ($0.expectedAt ?? $0.departsAt).unixTime }
        let first = query.serviceDate == nil ? start : times.min() ?? start
        let last = max(first, times.max() ?? first)
        let subject = AlertSubject(
            stops: board.stops.map(\.stop), filter: board.filter,
            departures: answer.rows.map { ShownDeparture($0.scheduled) }, in: schedule)
        let alerts = try AlertFinder(messages, language: language, scope: scope, in: schedule)
            .alerts(during: first..<last + 1, about: subject)
        return (RealtimeAnswer(answer, alerts: alerts, report: overlay.report), try BoardSubject(board))
    }

    /// Streams a whole service date trip by trip, with each feed's added trips after its own.
    package func forEach(ofAllStops query: DepartureQuery, _ body: (Live<Departure>) throws -> Void) throws
        -> (summary: AnswerSummary, report: RealtimeReport)
    {
        let scope = try schedule.feeds.scope(named: query.feed)
        let overlay = try RealtimeOverlay(messages, at: schedule.now, on: query.serviceDate, scope: scope, in: schedule)
        var day = try WholeDay(query, in: schedule)
        day.ignoresBoardingRules = true
        let builder = LiveRowBuilder(schedule)
        let isArrival = query.listsArrivals
        var current: (id: RunID, run: LiveRun?)?
        func row(for event: StopEvent, of trip: StoredTrip) throws -> Live<Departure>? {
            let id = RunID(event.run, on: event.day.date)
            if current?.id != id { current = (id, try overlay.liveRun(id)) }
            guard let run = current?.run else {
                guard event.call.isListed(asArrival: isArrival) else { return nil }
                return Live(try RowBuilder(schedule).departure(for: event, trip: trip))
            }
            let prediction = run.predictions[event.call.position]
            guard run.state != .deleted, prediction.isListed(event.call, asArrival: isArrival) else { return nil }
            return try builder.departure(
                for: event, of: run, trip: trip, prediction: prediction,
                forecast: Forecast(of: run, at: event.call, isArrival: isArrival))
        }
        func addedRows(in feed: StoredFeed, on date: CivilDate) throws -> [Live<Departure>] {
            try overlay.addedTrips.filter { $0.feed.key == feed.key && $0.day.date == date }.flatMap { trip in
                try trip.calls(passing: day.filter, listsArrivals: isArrival).map {
                    try builder.departure(at: $0, of: trip, isArrival: isArrival)
                }
            }
        }
        let summary = try day.forEach(row: row, extraRows: addedRows, body)
        return (summary, overlay.report)
    }
}
