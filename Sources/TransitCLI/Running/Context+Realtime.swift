import TransitKit
import TransitLayouts
import TransitRendering
import TransitServer

extension Context {
    /// Answers a question with the messages of any realtime sources: once, or for as long as a watch lasts.
    ///
    /// `ask` gets the whole seconds since the first round. In a table, alerts stand above the rows.
    func answer<Row>(
        from sources: RealtimeSources?, watch: Watch? = nil,
        ask: (TransitDatabase, [RealtimeMessage], _ elapsed: Int) throws -> (RealtimeAnswer<Row>, Layout<Row>)
    ) throws {
        func captioned(_ layout: Layout<Row>, given report: RealtimeReport) -> Layout<Row> {
            var layout = layout
            layout.caveat = sources?.freshness(given: report).caveat
            return layout
        }
        guard let watch else {
            let (answer, layout) = try ask(database, sources.map(read) ?? [], 0)
            exchange?.liveReport = sources.map {
                LiveReport($0.freshness(given: answer.report), ageSeconds: $0.ageSeconds, alerts: answer.alerts)
            }
            if format == .table { try show(answer.alerts.banner(on: terminal)) }
            try write(answer.rows, as: captioned(layout, given: answer.report))
            try report(answer.report)
            for note in alertNotes(answer.alerts) { try self.note(note) }
            return try conclude(answer.withoutReport.summary)
        }
        let database = cancellableDatabase()
        try watch.run { elapsed in
            let warnings = try sources?.refresh(cancellation: deferSignals()) ?? []
            let (answer, layout) = try ask(database, sources?.reading.messages ?? [], elapsed)
            return Watch.Round(
                rows: answer.rows, layout: captioned(layout, given: answer.report), heading: answer.alerts.banner,
                warnings: warnings.map(\.message) + answer.report.warnings,
                notes: alertNotes(answer.alerts) + Wording.hints(answer.hint), status: answer.report.tally)
        }
    }

    /// Reads the sources once, and warns of those that failed.
    func read(_ sources: RealtimeSources) throws -> [RealtimeMessage] {
        for warning in try sources.refresh(in: exchange) { Console.warning(warning.message, advice: warning.advice) }
        return sources.reading.messages
    }

    /// Says how well the messages fitted, after the output so far.
    func report(_ report: RealtimeReport) throws {
        try output.flush()
        if let tally = report.tally { Console.note(tally) }
        for warning in report.warnings { Console.warning(warning) }
    }

    /// A table shows the alerts above its rows. Other formats only say that there are some.
    private func alertNotes(_ alerts: [Alert]) -> [String] {
        guard format != .table, !alerts.isEmpty else { return [] }
        return ["realtime: \(Wording.count(alerts.count, "alert")) for these rows; see transit alerts"]
    }
}

extension RealtimeReport {
    fileprivate var tally: String? {
        guard updateCount > 0 else { return nil }
        return "realtime: \(Wording.number(matchedCount)) of \(Wording.count(updateCount, "trip update")) matched"
    }
}

extension Freshness {
    /// What a status bar must add, lest scheduled or old times pass for live ones.
    fileprivate var caveat: String? {
        switch self {
        case .live: nil
        case .old: "old live data"
        case .partial: "some live data missing"
        case .missing: "no live data"
        }
    }
}
