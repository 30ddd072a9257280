import TransitModel
import TransitSQLite
import TransitStore

/// One start of a vehicle, made on every date of its service. A trip has one, or many if it has frequencies.
package struct Run: Sendable, Hashable {
    /// What `init(row:)` reads, for `_runs` under the alias `r`.
    package static let columnsSQL: String = "r.service_key, r.trip_key, r.kind, r.start_seconds"

    /// Nil for a run that is never made: its service is unknown, or it only gives a frequency its offsets.
    package let serviceKey: Int?
    package let tripKey: Int
    package let kind: RunKind
    /// What the offsets of its `Timing` count from, in seconds from the service date's origin.
    package let startSeconds: Int

    /// Reads a row that begins with `columnsSQL`.
    package init(row: ResultSet) throws {
        guard let kind = RunKind(rawValue: row.int(at: 2)) else { throw TransitError.damaged("a run has no kind") }
        serviceKey = row.optionalInt(at: 0)
        tripKey = row.int(at: 1)
        self.kind = kind
        startSeconds = try row.smallInt(at: 3)
    }

    package func timing(at call: Call) -> TimingKind {
        kind == .headway ? .headway : call.isInterpolated ? .interpolated : .scheduled
    }
}

/// A run with its times at every stop.
package struct TimedRun: Sendable {
    package let run: Run
    package let pattern: Pattern
    /// Has an offset for each position of the pattern.
    package let timing: Timing

    /// The times at one of the pattern's calls, from the service date's origin. They mean nothing unless it is timed.
    package func seconds(at call: Call) -> (arrival: Int, departure: Int) {
        (
            run.startSeconds + Int(timing.arrivals[call.position]),
            run.startSeconds + Int(timing.departures[call.position])
        )
    }

    package func event(at call: Call, on day: ServiceDay) -> StopEvent {
        let (arrival, departure) = seconds(at: call)
        return StopEvent(call: call, run: run, day: day, arrivalSeconds: arrival, departureSeconds: departure)
    }
}

extension Schedule {
    private static let timedRunColumnsSQL: String =
        "\(Run.columnsSQL), g.pattern_key, g.timing_key, \(Timing.columnsSQL(timing: "g"))"

    package func isMade(_ run: Run, on date: CivilDate) throws -> Bool {
        try run.serviceKey.map { try calendar($0).runs(on: date) } ?? false
    }

    /// A trip's runs in order of start, those never made included. Empty for a trip without stop times.
    package func runs(ofTrip key: Int) throws -> [TimedRun] {
        let sql = """
            SELECT \(Self.timedRunColumnsSQL) FROM _runs r CROSS JOIN _timings g ON g.timing_key = r.timing_key
            WHERE r.trip_key = ?
            """
        var runs: [TimedRun] = []
        try forEachRun(in: database.executeQuery(sql, [key]), on: nil) { runs.append($0) }
        return runs.sorted { $0.run.startSeconds < $1.run.startSeconds }
    }

    /// Hands over the runs of a pattern that are made on a date, in no promised order.
    package func forEachRun(of pattern: Pattern, on date: CivilDate, _ body: (TimedRun) throws -> Void) throws {
        let sql = """
            SELECT \(Self.timedRunColumnsSQL) FROM _timings g CROSS JOIN _runs r ON r.timing_key = g.timing_key
            WHERE g.pattern_key = ?
            """
        try forEachRun(in: database.executeQuery(sql, [pattern.key]), on: date, body)
    }

    private func forEachRun(in rows: ResultSet, on date: CivilDate?, _ body: (TimedRun) throws -> Void) throws {
        defer { rows.close() }
        var last: (key: Int, pattern: Pattern, timing: Timing)?
        while try rows.next() {
            let run = try Run(row: rows)
            if let date, try !isMade(run, on: date) { continue }
            if last?.key != rows.int(at: 5) {
                let pattern = try pattern(rows.int(at: 4))
                let timing = try Timing(rows, from: 6, stopCount: pattern.stopCount)
                last = (rows.int(at: 5), pattern, timing)
            }
            if let last { try body(TimedRun(run: run, pattern: last.pattern, timing: last.timing)) }
        }
    }
}
