import TestSupport
import Testing
import TransitKit

extension TestDatabase {
    /// `edits` is what stands between the brackets of a scenario.
    func under(_ edits: String) throws -> TransitDatabase {
        try database.with(scenario: Scenario(json: "[\(edits)]"))
    }

    /// The message with which a scenario is refused.
    func refusal(of edits: String) -> String? {
        #expect(throws: TransitError.self) { try under(edits) }?.message
    }
}

extension TransitDatabase {
    /// Each run of a route on a date, as `A 08:00 B 08:10`, in order of those texts. Times show any seconds.
    func runs(of route: String = "1", on date: String = "2026-05-11") throws -> [String] {
        let stops = try timetable(TimetableQuery(route: route, serviceDate: Day(parsing: date))).rows
        var runs: [String] = []
        for (index, stop) in stops.enumerated() {
            let time = stop.departureTime ?? "-"
            let call = "\(stop.stopID ?? "") \(time.hasSuffix(":00") ? String(time.dropLast(3)) : time)"
            let goesOn =
                index > 0 && stops[index - 1].tripID == stop.tripID && stops[index - 1].stopSequence < stop.stopSequence
            if goesOn { runs[runs.count - 1] += " \(call)" } else { runs.append(call) }
        }
        return runs.sorted()
    }

    /// The texts that SQL selects, sorted.
    func texts(_ query: String) throws -> [String] {
        try sql(SQLQuery("SELECT CAST(c AS TEXT) FROM (WITH t(c) AS (\(query)) SELECT c FROM t) ORDER BY 1")).rows.map {
            $0.values[0].string ?? ""
        }
    }

    /// Its export, as whoever gets that would import it.
    func handedOn(feed: String? = nil) throws -> TestDatabase {
        let other = try TestDatabase()
        try export(feed: feed, to: other.folder["feed.zip"])
        try other.database.importFeed(from: other.folder["feed.zip"], options: ImportOptions(name: feed))
        return other
    }

    /// The codes of the errors that validation finds in its export.
    func errorsOfExport() throws -> [String] {
        let folder = try TemporaryFolder()
        try export(to: folder["feed.zip"])
        let report = try FeedValidator(options: .may11).validate(folder["feed.zip"])
        return withExtendedLifetime(folder) { report.findings.filter { $0.severity == .error }.map(\.code) }
    }
}
