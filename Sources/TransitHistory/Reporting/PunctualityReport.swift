import TransitModel
import TransitQuery

/// Answers a `PunctualityQuery` from a history file. The schedule only says what its names mean.
package struct PunctualityReport {
    private let reader: HistoryReader
    private let selection: CallSelection
    private let limit: Int?

    package init(_ query: PunctualityQuery, from file: HistoryFile, in schedule: Schedule) throws {
        limit = try QueryLimits.rows(query.limit)
        reader = HistoryReader(file)
        selection = try CallSelection(query, from: reader, in: schedule)
    }

    package func summaries() throws -> Answer<Punctuality> {
        Answer(try PunctualitySummary(of: selection, in: reader).rows(), limit: limit) { selection.hint }
    }

    /// By feed and date, then by when each run starts.
    package func forEachCall(_ body: (RecordedCall) throws -> Void) throws -> AnswerSummary {
        var summary = AnswerSummary(rowCount: 0)
        for day in selection.days where !summary.isTruncated {
            try reader.forEachRun(on: day) { observed in
                for position in try selection.positions(in: observed.run.pattern) {
                    guard let stop = observed.run.pattern.calls[position].stop,
                        selection.isInWindow(observed.run.scheduledDeparture(at: position), at: stop, on: day)
                    else { continue }
                    guard summary.rowCount != limit else { return summary.isTruncated = true }
                    try body(RecordedCall(at: position, stop: stop, of: observed, on: day))
                    summary.rowCount += 1
                }
            }
        }
        if summary.rowCount == 0 { summary.hint = selection.hint }
        return summary
    }
}
