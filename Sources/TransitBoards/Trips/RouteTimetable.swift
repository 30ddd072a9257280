import TransitModel
import TransitQuery
import TransitStore

/// Answers a `TimetableQuery`: the runs of a route, or those that leave a stop.
package struct RouteTimetable {
    private let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.source = source
        self.schedule = schedule
    }

    package func answer(_ query: TimetableQuery) throws -> Answer<TripStop> {
        try answer(query, listsAbsences: false) { row, _ in row }
    }

    /// The rows with their forecasts, among them those of cancelled runs and skipped stops.
    package func liveAnswer(_ query: TimetableQuery) throws -> Answer<Live<TripStop>> {
        try answer(query, listsAbsences: true) { try $1().applied(to: $0) }
    }

    private func answer<Row>(
        _ query: TimetableQuery, listsAbsences: Bool, row: (TripStop, () throws -> Forecast) throws -> Row
    ) throws -> Answer<Row> {
        var subject = try TimetableSubject(query, in: schedule)
        subject.listsAbsences = listsAbsences
        let dates = try subject.feeds.map { feed in
            (feed: feed, date: try schedule.date(of: query.serviceDate, for: feed, among: subject.scope))
        }
        let timetable = try Timetable(
            schedule, changedBy: source, at: schedule.now, on: query.serviceDate, in: subject.scope)
        let rows = try dates.flatMap { try subject.entries(in: $0.feed, on: $0.date, of: timetable) }.flatMap { entry in
            let (run, builder) = (entry.run, RowBuilder(schedule: schedule))
            let positions = query.stop == nil ? run.calls.indices : entry.position..<entry.position + 1
            return try zip(positions, builder.tripStops(of: run, at: positions)).map { position, stop in
                try row(stop) {
                    try builder.forecast(at: run.calls[position], of: run, isArrival: position == run.calls.count - 1)
                }
            }
        }
        return try Answer(rows, limit: nil) { try hint(forNoRowsOf: query, about: subject) }
    }

    /// For each feed that has the route or the stop: the week of the query's date, and the dates for which it holds.
    package func weeks(_ query: TimetableQuery) throws -> Answer<WeekTimetable> {
        let subject = try TimetableSubject(query, in: schedule)
        let weeks = try subject.feeds.compactMap { feed in
            try WeekFinder(DatedEntries(of: subject, in: feed, changedBy: source), around: query.serviceDate)?.week()
        }
        return try Answer(weeks, limit: nil) { try hint(forNoRowsOf: query, about: subject) }
    }

    private func hint(forNoRowsOf query: TimetableQuery, about subject: TimetableSubject) throws -> String {
        if let window = query.window {
            var wholeDay = query
            wholeDay.window = nil
            return try answer(wholeDay).hint ?? "none of the day's trips is within \(window)"
        }
        if let stop = query.stop {
            var board = DepartureQuery(stop: stop, limit: 1)
            (board.serviceDate, board.direction, board.feed) = (query.serviceDate, query.direction, query.feed)
            board.routes = query.route.isEmpty ? [] : [query.route]
            return try DepartureList(schedule, changedBy: source).answer(board).hint ?? "nothing leaves from there"
        }
        // Routes of one name are one route to a rider.
        return try subject.routes.grouped { [$0.row.feed, $0.row.label] }.map { namesakes in
            let feed = try schedule.feeds.feed(of: namesakes[0].key)
            let date = try schedule.date(of: query.serviceDate, for: feed, among: subject.scope)
            return try feed.hint(ifOutOfServiceOn: date)
                ?? hint(forNoRunsOf: namesakes, on: date, direction: query.direction)
        }.uniqued().joined(separator: "; ")
    }

    private func hint(forNoRunsOf routes: [StoredRoute], on date: CivilDate, direction: Int?) throws -> String {
        let keys = try routes.flatMap { try schedule.tables.runs.serviceKeys(ofRoute: $0.key, direction: direction) }
        let calendars = try keys.map { try schedule.calendars[$0] }
        let subject = "route \(routes[0].row.label)" + (direction.map { " in direction \($0)" } ?? "")
        return "\(subject) does not run on \(date); \(calendars.hint(forDateNearest: date))"
    }
}
