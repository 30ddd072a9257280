import TransitModel

/// Answers a `DepartureQuery`: from a board of some stops in time order, or from a whole service date trip by trip.
package struct DepartureList {
    private let schedule: Schedule
    private let source: (any ChangeSource)?

    package init(_ schedule: Schedule, changedBy source: (any ChangeSource)? = nil) {
        self.schedule = schedule
        self.source = source
    }

    /// The rows, and unless they are from all stops, what they are about.
    package func answer(_ query: DepartureQuery) throws -> (answer: Answer<Departure>, subject: BoardSubject?) {
        try answer(query) { row, _ in row }
    }

    package func answer<Row>(_ query: DepartureQuery, row: (Departure, Forecast) -> Row) throws -> (
        answer: Answer<Row>, subject: BoardSubject?
    ) {
        var rows: [Row] = []
        var subject: BoardSubject?
        let summary = try forEach(query, onBoard: { subject = try BoardSubject($0) }) { rows.append(row($0, $1)) }
        return (Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint), subject)
    }

    /// The one way to the rows. `onBoard` sees the board of some stops before the first of them.
    package func forEach(
        _ query: DepartureQuery, onBoard: (DepartureBoard) throws -> Void = { _ in },
        _ body: (Departure, Forecast) throws -> Void
    ) throws -> AnswerSummary {
        if query.origin == .allStops { return try WholeDay(query, changedBy: source, in: schedule).forEachRow(body) }
        let board = try DepartureBoard(query, changedBy: source, in: schedule)
        try onBoard(board)
        return try board.forEachRow(body)
    }
}
