import TransitModel
import TransitQuery

/// Answers a `DepartureQuery`: from a board of some stops in time order, or from a whole service date trip by trip.
package struct DepartureList {
    private let schedule: Schedule
    private let source: (any ChangeSource)?
    private let fares: (any FareSource)?

    package init(
        _ schedule: Schedule, changedBy source: (any ChangeSource)? = nil, pricedBy fares: (any FareSource)? = nil
    ) {
        self.fares = fares
        self.schedule = schedule
        self.source = source
    }

    package func answer(_ query: DepartureQuery) throws -> Answer<Departure> {
        var rows: [Departure] = []
        let summary = try forEach(query) { row, _ in rows.append(row) }
        return Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint)
    }

    /// The rows with their predictions, and unless they are from all stops, what they are about.
    package func liveAnswer(_ query: DepartureQuery) throws -> (answer: Answer<Live<Departure>>, subject: BoardSubject?)
    {
        var rows: [Live<Departure>] = []
        var subject: BoardSubject?
        let summary = try forEach(query, onBoard: { subject = $0 }) { rows.append($1.applied(to: $0)) }
        return (Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint), subject)
    }

    /// The feeds that have a board's stops.
    package func feedNames(of query: DepartureQuery) throws -> Set<String> {
        Set(try DepartureBoard(query, in: schedule).stops.map(\.stop.row.feed))
    }

    /// The one way to the rows. `onBoard` hears what a board of some stops is about, before the first of them.
    package func forEach(
        _ query: DepartureQuery, onBoard: ((BoardSubject) -> Void)? = nil, _ body: (Departure, Forecast) throws -> Void
    ) throws -> AnswerSummary {
        if query.origin == .allStops { return try WholeDay(query, changedBy: source, in: schedule).forEachRow(body) }
        var board = try DepartureBoard(query, changedBy: source, in: schedule)
        if let fares, board.destination != nil {
            try fares.validate(query.fareOptions, in: schedule.feeds.scope(named: query.feed))
            board.destination?.price = { try fares.fare(of: [$0], for: query.fareOptions) }
        }
        try onBoard?(BoardSubject(board))
        return try board.forEachRow(body)
    }
}
