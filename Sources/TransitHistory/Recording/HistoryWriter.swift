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
/// turns.
package final class HistoryWriter {
    private struct DayID: Hashable {
        let feed: FeedKey
        let date: CivilDate
    }

    /// A run that messages are changing, and what its row has.
    private final class OpenRun {
        var run: RecordedRun
        let stored: RecordedRun

        init(_ run: RecordedRun) {
            (self.run, stored) = (run, run)
        }
    }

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
        var claims: [(open: OpenRun, sighting: VehicleSighting)] = []
        for sighting in sightings.vehicles {
            guard isSane(sighting.time, for: sighting.subject.run),
                let open = try open(sighting.subject, at: sightings.time)
            else { continue }
            claims.append((open, sighting))
        }
        // Of several vehicles that claim one run, the one that has been making it keeps it.
        for rivals in claims.grouped(by: { $0.open.run.key }) {
            let (open, sighting) = rivals.first { $0.sighting.subject.vehicleID == $0.open.run.vehicleID } ?? rivals[0]
            guard let id = sighting.subject.run.id, sighting.time > open.run.news.lastPlace?.time ?? .min else {
                continue
            }
            let track = try schedule.catalog(TrackCatalog.init)
                .track(of: sighting.subject.run, along: id.patternKey, in: schedule)
            guard track.zones.count == open.run.observations.count else { continue }
            open.run.follow(sighting, along: track)
            if open.run.news.lastPlace?.time == sighting.time {
                open.run.news.vehicleID = sighting.subject.vehicleID ?? open.run.vehicleID
            }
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
        for key in openRuns.keys.sorted() {
            guard let open = openRuns[key] else { continue }
            let (run, news) = (open.run, open.run.news)
            guard news != open.stored.news || run.timing !== open.stored.timing else { continue }
            departureGain += run.timedDepartureCount - open.stored.timedDepartureCount
            try database.executeUpdate(
                """
                UPDATE recorded_runs SET timing_key = ?, given_start = ?, vehicle_id = ?, updated_at = ?,
                    cancelled_at = ?, seen_at = ?, seen_meters = ?, observations = ?
                WHERE run_key = ?
                """,
                [
                    run.timing.key, news.givenStart, news.vehicleID, news.updatedAt, news.cancelledAt,
                    news.lastPlace?.time, news.lastPlace?.meters, news.observations.packed(from: run.startsAt), key,
                ])
        }
        (ledgers, keys, openRuns) = ([:], [:], [:])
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
        let isLatest = time > open.run.news.updatedAt ?? .min
        guard isLatest || !run.isAdded else { return }
        let positions =
            run.isAdded ? try copier.place(callsOf: run, in: &open.run) : Array(open.run.observations.indices)
        if isLatest, open.run.news.lastPlace == nil {
            open.run.news.vehicleID = forecast.subject.vehicleID ?? open.run.vehicleID
        }
        for (call, position) in zip(run.calls, positions) where call.isTimed && run.state == .running {
            guard open.run.take(call, at: position, of: forecast, reportedAt: time) else { continue }
            let otherStop = call.listed == nil || call.stopKey == call.listed?.stopKey ? nil : call.stopKey
            open.run.news.observations[position].otherStopKey = try otherStop.map { try copier.stop($0).key }
        }
        open.run.take(state: run.state, at: time)
    }

    private func isSane(_ time: Int, for run: Run) -> Bool {
        abs(time - run.day.origin) < Self.longestSpan
    }

    /// Nil for a run that the day's timetable does not have.
    private func open(_ named: NamedRun, at time: Int) throws -> OpenRun? {
        let run = named.run
        let ledger = try ledger(of: run.feed, on: run.day.date, at: time)
        guard let id = run.id else { return try openAdded(named, in: ledger, at: time) { try copier.copy(of: run) } }
        if keys[id] == nil { keys[id] = .some(try ledger.key(ofScheduled: run)) }
        guard case let key?? = keys[id] else { return nil }
        let nominal = try open(key)
        guard let start = named.givenStart, start != nominal.run.news.givenStart else { return nominal }

        // The first vehicle that is near a nominal run of a headway stands for it to the end. Any other is added.
        if nominal.run.news.givenStart == nil, abs(start - nominal.run.startSeconds) <= NamedRun.longestShift,
            ledger.key(ofAdded: run.trip.id, givenStart: start) == nil
        {
            nominal.run.news.givenStart = start
            return nominal
        }
        return try openAdded(named, in: ledger, at: time) {
            guard var extra = try copier.copy(of: run) else { return nil }
            (extra.kind, extra.startSeconds, extra.startsAt) = (.added, start, run.day.origin + start)
            return extra
        }
    }

    private func openAdded(
        _ named: NamedRun, in ledger: DayLedger, at time: Int, orMake make: () throws -> RecordedRun?
    )
        throws -> OpenRun?
    {
        let (tripID, start) = (named.run.trip.id, named.givenStart)
        if let key = ledger.key(ofAdded: tripID, givenStart: start) { return try open(key) }
        // One that gives no date is dated by its next stop, so it seems to change its date at midnight.
        let sql = """
            SELECT run_key FROM recorded_days JOIN recorded_runs USING (day_key)
            WHERE feed_key = ? AND service_date = ? AND kind = ? AND trip_id = ? AND given_start IS ?
            """
        let (feedKey, dayBefore) = (try copier.key(of: named.run.feed), named.run.day.date.adding(days: -1))
        if let key = try database.fetchInt(
            sql, [feedKey, dayBefore.gtfs, RecordedRun.Kind.added.rawValue, tripID, start]),
            case let earlier = try open(key), time - (earlier.run.news.updatedAt ?? 0) <= RecordedPeriods.longestGap
        {
            return earlier
        }
        guard var run = try make() else { return nil }
        run.news.givenStart = start
        return try open(ledger.insert(run))
    }

    private func open(_ key: Int) throws -> OpenRun {
        let open = try openRuns[key] ?? OpenRun(reader.run(withKey: key))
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
