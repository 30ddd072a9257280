import TransitHistory
import TransitLists
import TransitQuery
import TransitRouting

extension TransitDatabase {
    /// The file that a `Recorder` writes, and that `punctuality` reads. See `QuerySettings.historyPath`.
    public var historyPath: String { HistoryFile.path(forDatabaseAt: path, settings: settings) }

    /// Sums up how the recorded departures kept to their timetable.
    public func punctuality(_ query: PunctualityQuery = PunctualityQuery()) throws -> Answer<Punctuality> {
        try report(on: query) { try $0.summaries() }
    }

    /// Lists every departure of the recorded dates, whether it was observed or not.
    public func recordedCalls(_ query: PunctualityQuery) throws -> Answer<RecordedCall> {
        var rows: [RecordedCall] = []
        let summary = try forEachRecordedCall(query) { rows.append($0) }
        return Answer(rows: rows, isTruncated: summary.isTruncated, hint: summary.hint)
    }

    /// Hands over the same departures one at a time. A slow `body` holds up no recorder.
    @discardableResult
    public func forEachRecordedCall(_ query: PunctualityQuery, _ body: (RecordedCall) throws -> Void) throws
        -> AnswerSummary
    {
        try report(on: query) { try $0.forEachCall(body) }
    }

    /// Sums up how the recorded departures kept to their timetable.
    public func punctuality(_ query: PunctualityQuery = PunctualityQuery()) async throws -> Answer<Punctuality> {
        try await perform { try $0.punctuality(query) }
    }

    /// Lists every departure of the recorded dates, whether it was observed or not.
    public func recordedCalls(_ query: PunctualityQuery) async throws -> Answer<RecordedCall> {
        try await perform { try $0.recordedCalls(query) }
    }

    /// A history has the feed's own names, and compares them with the schedule's.
    package var untranslated: TransitDatabase {
        var settings = settings
        settings.language = nil
        return with(settings: settings)
    }

    /// A user's SQL sees the history's tables beside the database's.
    func userSQL(in schedule: Schedule) -> UserSQL {
        UserSQL(schedule, with: HistoryTables(at: historyPath, beside: schedule, cancellation: cancellation))
    }

    private func report<Value>(on query: PunctualityQuery, _ body: (PunctualityReport) throws -> Value) throws -> Value
    {
        try untranslated.read { try body(PunctualityReport(query, from: history(), in: $0)) }
    }

    func history() throws -> HistoryFile {
        guard let file = try HistoryFile.forReading(at: historyPath, cancellation: cancellation) else {
            throw TransitError(
                .notFound, "there is no history at \(historyPath)",
                advice: "Record some realtime data first: \(action: .record)")
        }
        return file
    }

    /// Plans with the changes of any replay. A search may go on for a week past its horizon, but nearly every journey
    /// lies within a day, so the other days are read only when that is not enough.
    func readReplaying<Value>(
        for query: PlanQuery, journeys: (Value) -> [Journey], _ plan: (Schedule, RecordedService?) throws -> Value
    ) throws -> Value {
        try readReplaying { schedule, recorded in
            guard let recorded else { return try plan(schedule, nil) }
            let (day, sign) = (Duration.seconds(Gregorian.secondsPerDay), query.arrivesByTime ? -1 : 1)
            recorded.reach = (day + (query.leaveWithin ?? .zero)) * sign
            var answer = try plan(schedule, recorded)
            let ends = journeys(answer).flatMap { [$0.departsAt.unixTime, $0.arrivesAt.unixTime] }
            if ends.isEmpty || !ends.allSatisfy(recorded.coveredTimes.contains) {
                recorded.reach = ((query.options.horizon ?? day) + .seconds(QueryLimits.lookAhead)) * sign
                answer = try plan(schedule, recorded)
            }
            for ride in journeys(answer).flatMap(\.legs).compactMap(\.ride) {
                recorded.note([ride.serviceDate], ofFeed: ride.feed)
            }
            return answer
        }
    }
}

extension HistoryTables: OutsideTables {}
