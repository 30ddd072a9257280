import TransitFeedIO
import TransitModel
import TransitStore

/// The rows of frequencies.txt, by trip.
struct Frequencies {
    struct Period {
        /// When its runs leave their first stop.
        let departures: StrideTo<Int>
        let kind: RunKind
    }

    /// A trip that is listed runs only in its periods, even if it has none.
    private(set) var periods: [Int: [Period]] = [:]

    init(trips: Trips, context: ImportContext) throws {
        let file = GTFSFile.frequencies
        let (trip, start, end) = (file.index(of: "trip_id"), file.index(of: "start_time"), file.index(of: "end_time"))
        let (headway, exact) = (file.index(of: "headway_secs"), file.index(of: "exact_times"))
        let fileName = context.contents.known[file.name]?.name ?? ""
        var runCount = 0
        try RowFileReader.read(file, context: context) { row, _ in
            guard let key = trips.ids.index(of: row[trip].bytes) else { return }
            if periods[key] == nil { periods[key] = [] }
            guard let start = row[start].int, let end = row[end].int, let headway = row[headway].int, headway > 0,
                start < end
            else {
                return context.report(
                    .noRuns, in: file, line: row.line, field: "trip_id", value: row[trip].bytes.string)
            }
            let count = (end - start - 1) / headway + 1
            runCount += count
            try Self.checkLimits(inRow: count, inAll: runCount, place: "\(fileName) line \(row.line)")
            let departures = stride(from: start, to: end, by: min(headway, end - start))
            periods[key]?.append(Period(departures: departures, kind: row[exact].int == 1 ? .exactFrequency : .headway))
        }
    }

    private static func checkLimits(inRow: Int, inAll: Int, place: @autoclosure () -> String) throws {
        let advice = "Check that headway_secs is in seconds."
        guard inRow <= FeedLimits.runsFromFrequency else {
            throw TransitError.pastLimit(
                "\(place()) gives \(inRow) runs", limit: "\(FeedLimits.runsFromFrequency) from one row",
                advice: advice)
        }
        guard inAll <= FeedLimits.runsFromAllFrequencies else {
            throw TransitError.pastLimit(
                "the rows up to \(place()) give \(inAll) runs",
                limit: "\(FeedLimits.runsFromAllFrequencies) in a feed",
                advice: advice)
        }
    }
}
