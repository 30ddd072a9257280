import TransitExport
import TransitQuery

extension TransitDatabase {
    /// Writes what ran on a recorded date as a feed of that one date, by the rules of `with(replay:)`.
    ///
    /// Cancelled trips and skipped stops are left out, and each run of a frequency becomes a trip. A time that is
    /// estimated has a `timepoint` of 0.
    @discardableResult
    public func export(_ options: ExportOptions = ExportOptions(), observedOn day: Day, to path: String) throws
        -> ExportSummary
    {
        try with(replay: .observed).untranslated.copying { schedule, source in
            let names: [String?] = options.feeds.isEmpty ? [nil] : options.feeds.uniqued()
            return try names.map { name in
                let feed = try schedule.feeds.one(named: name)
                let date = try schedule.date(of: day, for: feed)
                let draft = try FeedDraft(feed, in: schedule)
                try draft.keep(
                    only: date,
                    of: Timetable(schedule, changedBy: source, at: schedule.now, on: .date(date), in: FeedScope(feed)))
                return draft
            }
        }.export(options, to: path)
    }

    /// Writes what ran on a recorded date as a feed of that one date, by the rules of `with(replay:)`.
    @discardableResult
    public func export(_ options: ExportOptions = ExportOptions(), observedOn day: Day, to path: String) async throws
        -> ExportSummary
    {
        try await perform { try $0.export(options, observedOn: day, to: path) }
    }
}
