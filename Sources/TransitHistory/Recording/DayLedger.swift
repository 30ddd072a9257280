import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// The runs of one recorded day, and which of them a message means.
///
/// A feed may be imported in the middle of a day, with other ids and other times. The runs that have begun or been
/// heard of then stay, and those ahead give way to the new ones.
final class DayLedger {
    private struct Entry {
        let key: Int
        let startsAt: Int
        let isAdded: Bool
        let timingKey: Int
        let givenStart: Int?
    }

    /// A trip whose start a new edition moves by up to this many seconds is still the same run.
    private static let longestRetiming: Int = 1800

    /// Where the day was recorded with another edition of the feed, that stands for messages before this Unix time.
    private(set) var otherEditionEnd: Int?
    let dayKey: Int
    private let schedule: Schedule
    private let copier: TimetableCopier
    private let reader: HistoryReader
    private var byTripID: [ExactText: [Entry]] = [:]
    private var byStart: [Int: [Entry]] = [:]

    private var database: Database { reader.file.database }

    /// Copies the date's timetable, if that is not there as it applies from a Unix time on.
    init(
        of feed: StoredFeed, on date: CivilDate, at time: Int, in schedule: Schedule, copier: TimetableCopier,
        reader: HistoryReader
    ) throws {
        (self.schedule, self.copier, self.reader) = (schedule, copier, reader)
        let (feedKey, edition) = try (copier.key(of: feed), Self.edition(of: feed, in: schedule))
        guard let day = try reader.days(where: "feed_key = ? AND service_date = ?", [feedKey, date.gtfs]).first else {
            dayKey = try reader.file.database.insert(
                "INSERT INTO recorded_days(feed_key, service_date, timezone, edition) VALUES (?, ?, ?, ?)",
                [feedKey, date.gtfs, feed.zoneName, edition])
            try copyRuns(of: feed, on: date, from: .min)
            return
        }
        dayKey = day.key
        if day.edition != edition {
            // Old messages that are given again must not bring a later timetable with them. A message that was wrongly
            // dated years ahead does not make all others old.
            let latest = try reader.periods(ofFeed: feedKey).all.last { $0.lowerBound <= max(time, schedule.now) }
            if let end = latest?.upperBound, time < end { otherEditionEnd = end }
        }
        let isOutdated = day.edition != edition && otherEditionEnd == nil
        if isOutdated {
            try database.executeUpdate("UPDATE recorded_days SET edition = ? WHERE day_key = ?", [edition, dayKey])
            try database.executeUpdate(
                """
                DELETE FROM recorded_runs
                WHERE day_key = ? AND starts_at >= ? AND kind <> ? AND observations IS NULL AND cancelled_at IS NULL
                """, [dayKey, time, RecordedRun.Kind.added.rawValue])
        }
        let sql =
            "SELECT trip_id, run_key, starts_at, kind, timing_key, given_start FROM recorded_runs WHERE day_key = ?"
        try database.forEachRow(sql, [dayKey]) { row in
            let entry = Entry(
                key: row.int(at: 1), startsAt: try reader.time(row, 2),
                isAdded: row.int(at: 3) == RecordedRun.Kind.added.rawValue, timingKey: row.int(at: 4),
                givenStart: row.optionalInt(at: 5))
            list(entry, as: row.string(at: 0))
        }
        if isOutdated { try copyRuns(of: feed, on: date, from: time) }
    }

    /// The key of the row for a run of the schedule. Nil where the day's timetable does not have it.
    func key(ofScheduled run: Run) throws -> Int? {
        if let known = try knownKey(of: run) { return known }
        return try otherEditionEnd == nil ? copier.copy(of: run).map(insert) : nil
    }

    func key(ofAdded tripID: String, givenStart: Int?) -> Int? {
        byTripID[ExactText(tripID)]?.first { $0.isAdded && $0.givenStart == givenStart }?.key
    }

    /// Returns its key.
    func insert(_ run: RecordedRun) throws -> Int {
        let entry = try write(run)
        list(entry, as: run.tripID)
        return entry.key
    }

    private static func edition(of feed: StoredFeed, in schedule: Schedule) throws -> String {
        let feeds = schedule.tables.feeds
        let fingerprint = try feeds.importRecord(of: feed.key, format: schedule.format).fingerprint
        return "\(try feeds.details(of: feed.key).importedAt ?? 0) \(fingerprint ?? "")"
    }

    /// Adds the runs that start at or after a Unix time, but for those that stay from an earlier edition.
    private func copyRuns(of feed: StoredFeed, on date: CivilDate, from time: Int) throws {
        let timetable = Timetable(schedule)
        var staying: Set<Int> = []
        var added: [(entry: Entry, tripID: String)] = []
        for key in try schedule.tables.patterns.keys(among: feed.keys) {
            try timetable.forEachRun(of: schedule.patterns[key], on: date) { run in
                guard let start = run.startSeconds, run.day.origin + start >= time else { return }
                if let known = try knownKey(of: run), staying.insert(known).inserted { return }
                if let copy = try copier.copy(of: run) { added.append((try write(copy), copy.tripID)) }
            }
        }
        for (entry, tripID) in added { list(entry, as: tripID) }
    }

    /// By its id and start, else by its route and start, else by its id alone. It has to go the same way.
    private func knownKey(of run: Run) throws -> Int? {
        guard let startsAt = run.startSeconds.map({ run.day.origin + $0 }) else { return nil }
        let ofTrip = byTripID[ExactText(run.trip.id)] ?? []
        if let same = try ofTrip.first(where: { try $0.startsAt == startsAt && goesSameWay($0, as: run) }) {
            return same.key
        }
        let renamed = try byStart[startsAt]?.first {
            try reader.timing($0.timingKey).pattern.route.row.name == run.trip.route?.row.name
                && goesSameWay($0, as: run)
        }
        guard renamed == nil, run.id?.stored.kind == .listed else { return renamed?.key }
        return try ofTrip.first { entry in
            let gap = abs(entry.startsAt - startsAt)
            return try gap <= Self.longestRetiming && goesSameWay(entry, as: run)
                && !hasRun(like: entry, nearerThan: gap, onRouteOf: run)
        }?.key
    }

    private func goesSameWay(_ entry: Entry, as run: Run) throws -> Bool {
        let calls = try reader.timing(entry.timingKey).pattern.calls
        guard !entry.isAdded, calls.count == run.calls.count else { return false }
        return try [0, calls.count / 2, calls.count - 1].allSatisfy { position in
            guard let old = calls[position].stop, let key = run.calls[position].stopKey else { return true }
            return try old.row.isSamePlace(as: copier.stop(key).row)
        }
    }

    /// Whether the schedule has a better claim to a recorded run. Where trips are numbered anew, its id may have passed
    /// to the next one.
    private func hasRun(like entry: Entry, nearerThan seconds: Int, onRouteOf run: Run) throws -> Bool {
        guard let route = run.trip.route else { return false }
        let timetable = Timetable(schedule)
        var isFound = false
        for key in try schedule.tables.patterns.keys(ofRoute: route.key) where !isFound {
            try timetable.forEachRun(of: schedule.patterns[key], on: run.day.date) { other in
                guard let start = other.startSeconds, abs(other.day.origin + start - entry.startsAt) < seconds else {
                    return
                }
                if try goesSameWay(entry, as: other) { isFound = true }
            }
        }
        return isFound
    }

    private func write(_ run: RecordedRun) throws -> Entry {
        let key = try database.insert(
            """
            INSERT INTO recorded_runs(
                day_key, timing_key, trip_id, trip_short_name, kind, starts_at, start_seconds, given_start)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            """,
            [
                dayKey, run.timing.key, run.tripID, run.tripShortName, run.kind.rawValue, run.startsAt,
                run.startSeconds, run.news.givenStart,
            ])
        return Entry(
            key: key, startsAt: run.startsAt, isAdded: run.kind == .added, timingKey: run.timing.key,
            givenStart: run.news.givenStart)
    }

    private func list(_ entry: Entry, as tripID: String) {
        byTripID[ExactText(tripID), default: []].append(entry)
        byStart[entry.startsAt, default: []].append(entry)
    }
}

extension Stop {
    /// Stops of two editions that are further apart than this, in metres, are not the same.
    static let longestMove: Double = 150

    /// Ids may change from one edition to the next, and may pass to other stops.
    func isSamePlace(as other: Stop) -> Bool {
        guard let here = coordinate, let there = other.coordinate else { return id == other.id || name == other.name }
        return here.distance(to: there) <= Self.longestMove
    }
}
