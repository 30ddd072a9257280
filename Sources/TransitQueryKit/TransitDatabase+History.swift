import TransitHistory
import TransitLists
import TransitQuery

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

    /// A replay has the day that is asked about and the next, so a longer board would pass the timetable off as that.
    func validateReplay(of query: DepartureQuery) throws {
        guard replay != nil, query.within ?? .zero > .seconds(Gregorian.secondsPerDay) else { return }
        throw TransitError(.invalidArgument, "\(setting: .within) can be at most 24 hours on recorded days")
    }
}

extension HistoryTables: OutsideTables {}
