import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Why a source gave nothing of use at a poll.
package enum OutageReason: String, Sendable {
    case down, garbled, stale, unmatched
}

/// Writes sightings into a history file, within one transaction.
///
/// All that it knows of a run is in the file. So a recorder that is killed can go on where it was, and two can take
/// turns. Messages may come in any order: see `RunEvidence`.
package final class HistoryWriter {
    private struct DayID: Hashable {
        let feed: FeedKey
        let date: CivilDate
    }

    /// A run that messages are changing, and what its rows have.
    private final class OpenRun {
        var run: RecordedRun
        var evidence: RunEvidence
        /// The run of the schedule whose way it takes. Nil for one that has a way of its own.
        var scheduled: Run?
        let stored: (run: RecordedRun, evidence: RunEvidence)

        init(_ run: RecordedRun, evidence: RunEvidence) {
            (self.run, self.evidence, stored) = (run, evidence, (run, evidence))
        }
    }

    /// Calls of one added trip that lie further apart than this, on two dates, are those of two runs.
    private static let longestPause: Int = 3 * 3600
    /// Times that lie further than this from a run's date are nonsense, and would not fit the file.
    private static let longestSpan: Int = 366 * Gregorian.secondsPerDay

    private let schedule: Schedule
    private let reader: HistoryReader
    private let copier: TimetableCopier
    private var ledgers: [DayID: DayLedger] = [:]
    private var keys: [RunID: Int?] = [:]
    private var openRuns: [Int: OpenRun] = [:]
    private var departureGain: Int = 0

    private var database: Database { reader.file.database }

    package init(to file: HistoryFile, from schedule: Schedule) {
        self.schedule = schedule
        reader = HistoryReader(file)
        copier = TimetableCopier(from: schedule, to: reader)
    }

    package func take(_ sightings: Sightings) throws {
        // A new edition takes over with the first new message, even where old ones came before it in the transaction.
        if ledgers.values.contains(where: { sightings.time >= $0.otherEditionEnd ?? .max }) { try closeRuns() }
        for forecast in sightings.forecasts { try take(forecast, reportedAt: sightings.time) }
        for sighting in sightings.vehicles where isSane(sighting.time, for: sighting.subject.run) {
            try open(sighting.subject, at: sightings.time)?.evidence.reports.append(VehicleReport(sighting))
        }
    }

    /// Notes that a feed was being recorded at a Unix time, so that its runs of that time count, seen or not.
    package func noteRecording(of feed: StoredFeed, at time: Int) throws {
        for day in feed.serviceDays(touching: time..<time + 1, in: try schedule.zones.zone(of: feed)) {
            _ = try ledger(of: feed, on: day.date, at: time)
        }
        let near = "feed_key = ?1 AND ends_at >= ?2 - ?3 AND starts_at <= ?2 + ?3"
        let key = try copier.key(of: feed)
        let arguments: Arguments = [key, time, RecordedPeriods.longestGap]
        let periods = try database.fetchAll("SELECT starts_at, ends_at FROM recorded_periods WHERE \(near)", arguments)
        {
            (start: $0.int(at: 0), end: $0.int(at: 1))
        }
        guard !periods.contains(where: { $0.start <= time && time <= $0.end }) else { return }
        try database.executeUpdate("DELETE FROM recorded_periods WHERE \(near)", arguments)
        try database.executeUpdate(
            "INSERT INTO recorded_periods VALUES (?, ?, ?)",
            [key, periods.reduce(time) { min($0, $1.start) }, periods.reduce(time) { max($0, $1.end) }])
    }

    /// Notes that a source has been failing for one reason between two Unix times.
    package func noteOutage(of source: String, reason: OutageReason, detail: String, from start: Int, to end: Int)
        throws
    {
        try database.executeUpdate(
            "INSERT INTO recorded_outages VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET ends_at = max(ends_at, ?4)",
            [source, reason.rawValue, start, end, detail])
    }

    /// Writes the runs that have changed. Returns how many more departures have a time than before.
    package func finish() throws -> Int {
        try closeRuns()
        return departureGain
    }

    /// Writes the runs that have changed, and forgets which rows are whose.
    private func closeRuns() throws {
        for open in openRuns.values.ordered(by: { $0.run.key < $1.run.key }) { try close(open) }
        (ledgers, keys, openRuns) = ([:], [:], [:])
    }

    private func close(_ open: OpenRun) throws {
        var track: Track?
        if !open.evidence.reports.isEmpty {
            // Without the way that they were on, the reports would lose their times.
            guard let way = open.scheduled, let id = way.id, way.calls.count == open.evidence.calls.count else {
                return
            }
            track = try schedule.catalog(TrackCatalog.init).track(of: way, along: id.patternKey, in: schedule)
        }
        if let track { open.evidence.thinReports(along: track) }
        let stored = open.stored
        guard open.evidence != stored.evidence || open.run.timing !== stored.run.timing else { return }
        open.run.conclude(from: open.evidence, along: track)
        let (run, news) = (open.run, open.run.news)
        departureGain += run.timedDepartureCount - stored.run.timedDepartureCount
        try database.executeUpdate(
            """
            UPDATE recorded_runs SET timing_key = ?, starts_at = ?, start_seconds = ?, given_start = ?, vehicle_id = ?,
                cancelled_at = ?, observations = ?
            WHERE run_key = ?
            """,
            [
                run.timing.key, run.startsAt, run.startSeconds, news.givenStart, news.vehicleID, news.cancelledAt,
                news.observations.packed(from: run.startsAt), run.key,
            ])
        try database.executeUpdate(
            "REPLACE INTO recorded_evidence VALUES (?, ?)", [run.key, open.evidence.packed(from: run.startsAt)])
    }

    /// Deletes the service dates of one feed, or of all for nil, that come before the date of a Unix time.
    package func deleteDays(before time: Int, ofFeed feed: String?) throws {
        let old = try reader.days().filter { $0.date < $0.zone.date(at: time) && $0.feed == feed ?? $0.feed }
        for day in old {
            try database.executeUpdate("DELETE FROM recorded_runs WHERE day_key = ?", [day.key])
            try database.executeUpdate("DELETE FROM recorded_days WHERE day_key = ?", [day.key])
            let end = day.zone.origin(of: day.date.adding(days: 1))
            try database.executeUpdate(
                "DELETE FROM recorded_periods WHERE feed_key = ? AND ends_at < ?", [day.feedKey, end])
            if feed == nil { try database.executeUpdate("DELETE FROM recorded_outages WHERE ends_at < ?", [end]) }
        }
        guard !old.isEmpty else { return }
        try database.executeStatements(
            """
            DELETE FROM recorded_timings WHERE timing_key NOT IN (SELECT timing_key FROM recorded_runs);
            DELETE FROM recorded_patterns WHERE pattern_key NOT IN (SELECT pattern_key FROM recorded_timings)
            """)
    }

    private func take(_ forecast: RunForecast, reportedAt time: Int) throws {
        let run = forecast.subject.run
        let hasSaneTimes =
            !run.isAdded
            || run.calls.allSatisfy {
                isSane($0.arrival.scheduled, for: run) && isSane($0.departure.scheduled, for: run)
            }
        guard hasSaneTimes, isSane(time, for: run), let open = try open(forecast.subject, at: time) else { return }
        let positions =
            run.isAdded
            ? try copier.place(callsOf: run, reportedAt: time, in: &open.run, evidence: &open.evidence.calls)
            : Array(open.evidence.calls.indices)
        open.evidence.take(forecast.subject, reportedAt: time)
        for (call, position) in zip(run.calls, positions) where call.isTimed && run.state == .running {
            open.evidence.calls[position].take(call, of: forecast, reportedAt: time)
            guard let listed = call.listed, let stop = call.stopKey, stop != listed.stopKey else { continue }
            let move = Reported(reportedAt: time, value: try copier.stop(stop).key)
            open.evidence.calls[position].lastMove.raise(to: move)
        }
    }

    private func isSane(_ time: Int, for run: Run) -> Bool {
        abs(time - run.day.origin) < Self.longestSpan
    }

    /// Nil for a run that the day's timetable does not have.
    private func open(_ named: NamedRun, at time: Int) throws -> OpenRun? {
        let run = named.run
        let ledger = try ledger(of: run.feed, on: run.day.date, at: time)
        guard let id = run.id else { return try openAdded(run, givenStart: named.givenStart, in: ledger) }
        if keys[id] == nil { keys[id] = .some(try ledger.key(ofScheduled: run)) }
        guard case let key?? = keys[id] else { return nil }
        let nominal = try open(key)
        nominal.scheduled = run
        guard let start = named.givenStart, start != nominal.run.news.givenStart else { return nominal }

        // Of the vehicles that set out near a nominal run of a headway, the first stands for it. Any other is added.
        let holder = nominal.run.news.givenStart
        guard start < holder ?? .max, abs(start - nominal.run.startSeconds) <= NamedRun.longestShift,
            [start, holder ?? start].allSatisfy({ ledger.key(ofAdded: run.trip.id, givenStart: $0) == nil })
        else { return try openAdded(run, givenStart: start, in: ledger) }
        if let holder {
            try openAdded(run, givenStart: holder, in: ledger)?.evidence = nominal.evidence
            nominal.evidence = RunEvidence(callCount: nominal.evidence.calls.count)
        }
        nominal.run.news.givenStart = start
        return nominal
    }

    /// A run that the schedule has is copied, for another vehicle of its headway. Nil for a run with no times.
    private func openAdded(_ run: Run, givenStart: Int?, in ledger: DayLedger) throws -> OpenRun? {
        var key =
            try ledger.key(ofAdded: run.trip.id, givenStart: givenStart)
            ?? (run.isAdded ? adoptAcrossMidnight(run, givenStart: givenStart, in: ledger) : nil)
        if key == nil, var copy = try copier.copy(of: run) {
            copy.news.givenStart = givenStart
            if let givenStart, !run.isAdded {
                (copy.kind, copy.startSeconds, copy.startsAt) = (.added, givenStart, run.day.origin + givenStart)
            }
            key = try ledger.insert(copy)
        }
        let added = try key.map(open)
        if !run.isAdded { added?.scheduled = run }
        return added
    }

    /// An added run that gives no date is dated by its next stop, so it seems to change its date at midnight. It
    /// belongs to the earlier one, and is moved there. Returns its key, or nil where it is not yet recorded.
    private func adoptAcrossMidnight(_ run: Run, givenStart: Int?, in ledger: DayLedger) throws -> Int? {
        let sql = """
            SELECT run_key FROM recorded_days JOIN recorded_runs USING (day_key)
            WHERE feed_key = ? AND service_date BETWEEN ? AND ? AND kind = ? AND trip_id = ? AND given_start IS ?
            """
        let (date, kind) = (run.day.date, RecordedRun.Kind.added.rawValue)
        let namesakes = try database.fetchAll(
            sql,
            [
                copier.key(of: run.feed), date.adding(days: -1).gtfs, date.adding(days: 1).gtfs, kind, run.trip.id,
                givenStart,
            ]
        ) { $0.int(at: 0) }
        let (first, last) = (run.calls[0].departure.scheduled, run.calls[run.calls.count - 1].departure.scheduled)
        for open in try namesakes.map(self.open) {
            let (start, end) = (open.run.startsAt, open.run.scheduledDeparture(at: open.run.timing.calls.count - 1))
            guard max(start - last, first - end) <= Self.longestPause else { continue }
            if start - open.run.startSeconds > run.day.origin {
                open.run.startSeconds = start - run.day.origin
                try database.executeUpdate(
                    "UPDATE recorded_runs SET day_key = ?, start_seconds = ? WHERE run_key = ?",
                    [ledger.dayKey, open.run.startSeconds, open.run.key])
            }
            return open.run.key
        }
        return nil
    }

    private func open(_ key: Int) throws -> OpenRun {
        if let known = openRuns[key] { return known }
        let run = try reader.run(withKey: key)
        let open = OpenRun(run, evidence: try reader.evidence(of: run))
        openRuns[key] = open
        return open
    }

    private func ledger(of feed: StoredFeed, on date: CivilDate, at time: Int) throws -> DayLedger {
        let id = DayID(feed: feed.key, date: date)
        if let known = ledgers[id] { return known }
        let ledger = try DayLedger(of: feed, on: date, at: time, in: schedule, copier: copier, reader: reader)
        ledgers[id] = ledger
        return ledger
    }
}

extension RecordedRun {
    fileprivate var timedDepartureCount: Int {
        zip(pattern.calls, observations).count { $0.traits.contains(.departure) && $1.departure != nil }
    }
}
