import TransitModel
import TransitQuery

extension Schedule {
    package func departures(_ query: DepartureQuery, realtime messages: [FeedMessage], language: String?) throws
        -> RealtimeAnswer<Live<Departure>>
    {
        guard query.origin != .allStops else {
            var rows: [Live<Departure>] = []
            let (summary, report) = try forEachDeparture(ofAllStops: query, realtime: messages) { rows.append($0) }
            return RealtimeAnswer(
                Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint), report: report)
        }
        let board = try DepartureBoard(query, in: self)
        let scope = try scope(feed: query.feed)
        let start = try board.windowStart ?? query.at.unixTime(now: now) { try zone(near: nil, in: scope) }
        let asked = try askedTimes(at: start, on: query.serviceDate, in: scope)
        let overlay = try RealtimeOverlay(messages, during: asked, scope: scope, in: self)
        let answer = try LiveBoard(board, overlay: overlay).answer()

        // Alerts count for as long as the board reaches, and a service date reaches over its own rows.
        let times = answer.rows.map { ($0.expectedAt ?? $0.departsAt).unixTime }
        let first = query.serviceDate == nil ? start : times.min() ?? start
        let alerts = try AlertFinder(messages, language: language, scope: scope, in: self).alerts(
            during: first..<max(first, times.max() ?? first) + 1,
            about: AlertSubject(
                stops: board.stops.map(\.stop), filter: board.filter,
                runs: answer.rows.map { AlertSubject.Run(tripID: $0.tripID, date: $0.serviceDate) }, in: self))
        return RealtimeAnswer(answer, alerts: alerts, report: overlay.report)
    }

    /// Streams a whole service date trip by trip, with each feed's added trips after its own.
    package func forEachDeparture(
        ofAllStops query: DepartureQuery, realtime messages: [FeedMessage], _ body: (Live<Departure>) throws -> Void
    ) throws -> (summary: AnswerSummary, report: RealtimeReport) {
        let scope = try scope(feed: query.feed)
        let asked = try askedTimes(at: now, on: query.serviceDate, in: scope)
        let overlay = try RealtimeOverlay(messages, during: asked, scope: scope, in: self)
        let isArrival = query.listsArrivals
        var current: (id: RunID, run: LiveRun?)?
        func row(for event: StopEvent, of trip: StoredTrip) throws -> Live<Departure>? {
            let id = RunID(event.run, on: event.day.date)
            if current?.id != id { current = (id, try overlay.liveRun(id)) }
            guard let run = current?.run else { return Live(try departure(for: event, trip: trip)) }
            guard run.state != .deleted else { return nil }
            return try departure(
                for: event, trip: trip, with: Forecast(of: run, at: event.call, isArrival: isArrival),
                movedTo: run.predictions[event.call.position].assignedStopKey)
        }
        func addedRows(in feed: StoredFeed, on date: CivilDate, filter: TripFilter) throws -> [Live<Departure>] {
            try overlay.addedTrips.filter { $0.feed.key == feed.key && $0.day.date == date }.flatMap { trip in
                try trip.calls(passing: filter, listsArrivals: isArrival).map {
                    try trip.departure(at: $0, isArrival: isArrival, in: self)
                }
            }
        }
        let summary = try forEachRow(ofAllStops: query, row: row, extraRows: addedRows, body)
        return (summary, overlay.report)
    }

    func departure(for event: StopEvent, trip: StoredTrip? = nil, with forecast: Forecast, movedTo: Int?) throws
        -> Live<Departure>
    {
        forecast.applied(
            to: try departure(for: event, trip: trip, movedTo: movedTo),
            in: try zone(at: event.call, movedTo: movedTo))
    }

    /// The zone that the times of a call are shown in.
    func zone(at call: Call, movedTo: Int?) throws -> TimeZoneRules {
        try zone((movedTo ?? call.stopKey).map { try stop($0).zoneKey } ?? call.pattern.zoneKey)
    }
}
