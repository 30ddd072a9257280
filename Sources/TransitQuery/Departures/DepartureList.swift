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
        let board = query.origin == .allStops ? nil : try DepartureBoard(query, changedBy: source, in: schedule)
        let summary = try board?.forEachRow { rows.append(row($0, $1)) } ?? forEach(query) { rows.append(row($0, $1)) }
        return (
            Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint), try board.map(BoardSubject.init)
        )
    }

    package func forEach(_ query: DepartureQuery, _ body: (Departure, Forecast) throws -> Void) throws -> AnswerSummary
    {
        if query.origin == .allStops { return try WholeDay(query, changedBy: source, in: schedule).forEachRow(body) }
        return try DepartureBoard(query, changedBy: source, in: schedule).forEachRow(body)
    }
}
