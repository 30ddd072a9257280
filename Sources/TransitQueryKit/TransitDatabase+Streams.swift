import TransitBoards
import TransitFares
import TransitLists
import TransitQuery
import TransitRealtime
import TransitRouting

// What hands over its rows one at a time, so that memory does not grow with them.
extension TransitDatabase {
    /// Hands over departures one at a time, so that a whole day of all stops takes little memory.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachDeparture(_ query: DepartureQuery, _ body: (Departure) throws -> Void) throws -> AnswerSummary {
        try readUnchanged { try DepartureList($0, pricedBy: Fares($0)).forEach(query) { row, _ in try body(row) } }
    }

    /// Hands over departures with their predictions, one at a time. `body` runs inside the query.
    @discardableResult
    public func forEachDeparture(
        _ query: DepartureQuery, realtime messages: [RealtimeMessage], _ body: (Live<Departure>) throws -> Void
    ) throws -> (summary: AnswerSummary, report: RealtimeReport) {
        try read(changedBy: messages, lasting: query.within) { live in
            (try live.departureList.forEach(query) { try body($1.applied(to: $0)) }, live.report)
        }
    }

    /// Hands over the rows of a SQL statement one at a time.
    ///
    /// `body` runs inside the query, so a write to the database waits until it has ended.
    @discardableResult
    public func forEachRow(of query: SQLQuery, _ body: (SQLRow) throws -> Void) throws -> AnswerSummary {
        try read { try userSQL(in: $0).forEachRow(of: query, body) }
    }

    /// Lends `body` a cursor, which knows the columns before the first row, and can be left before the last.
    public func withRows<Value>(of query: SQLQuery, _ body: (borrowing SQLCursor) throws -> Value) throws -> Value {
        try read { try userSQL(in: $0).withRows(of: query, body) }
    }

    /// Hands over the travel time of each pair that is in reach, in order of origin and then of destination.
    ///
    /// It searches on all cores, and its memory does not grow with the rows. `progress` and `body` are called on this
    /// thread, after the database has been read, or with fares while it is.
    @discardableResult
    public func matrix(
        _ query: MatrixQuery, realtime messages: [RealtimeMessage] = [],
        progress: (MatrixProgress) -> Void = { _ in }, each body: (TravelTime) throws -> Void
    ) throws -> MatrixSummary {
        try withMatrix(query, realtime: messages) {
            try $0.forEachTravelTime(cancellation: cancellation, progress: progress, body)
        }
    }

    /// Hands over a row for each origin: the sums of the destinations' opportunities, within each cutoff.
    ///
    /// The cutoffs take the place of the query's `within`.
    @discardableResult
    public func accessibility(
        _ query: MatrixQuery, to opportunities: [String], cutoffs: [Duration],
        realtime messages: [RealtimeMessage] = [], progress: (MatrixProgress) -> Void = { _ in },
        each body: (Accessibility) throws -> Void
    ) throws -> MatrixSummary {
        var query = query
        query.within = cutoffs.max() ?? .zero
        try query.options.validateHorizon(covers: query.within, setting: .cutoffs)
        return try withMatrix(query, realtime: messages) {
            try $0.forEachAccessibility(
                to: opportunities, cutoffs: cutoffs, cancellation: cancellation, progress: progress, body)
        }
    }

    /// Only fares need the database while the rows are handed over.
    private func withMatrix(
        _ query: MatrixQuery, realtime messages: [RealtimeMessage], _ body: (TravelTimeMatrix) throws -> MatrixSummary
    ) throws -> MatrixSummary {
        func prepare<Value>(then use: (TravelTimeMatrix) throws -> Value) throws -> Value {
            try read(changedBy: messages, lasting: query.within + (query.window ?? .zero)) { live in
                var (dated, warning): (MatrixQuery, String?) = (query, nil)
                if messages.isEmpty { (dated.at, warning) = try live.schedule.departure(of: query) }
                return try live.journeys.withMatrix(dated) { matrix in
                    var matrix = matrix
                    if let warning { matrix.summary.warnings.insert(warning, at: 0) }
                    matrix.summary.realtime = messages.isEmpty ? nil : live.report
                    return try use(matrix)
                }
            }
        }
        return try query.needsFares ? prepare(then: body) : body(prepare { $0 })
    }
}
