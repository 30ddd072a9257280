import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// The scheduled run that a message names.
struct RunMatch {
    /// A vehicle of a headway trip stands for a nominal run only if it set out within this many seconds of it.
    static let longestShift: Int = 1800

    let run: Run
    let patternKey: Int
    let date: CivilDate
    /// How much later than `run` the vehicle set out. Only a trip that keeps a headway may start at any time.
    var shift: Int = 0

    var id: RunID { RunID(run, on: date) }
}

/// Finds the runs that trip descriptors name.
final class RunFinder {
    /// One row of `_runs`, without its running times, which most matches do not need.
    private struct Candidate {
        let run: Run
        let patternKey: Int
    }

    /// A run on a day, and how many seconds lie between the snapshot and its time on the road.
    private struct Choice {
        let timed: TimedRun
        let day: ServiceDay
        let distance: Int
    }

    private static let columnsSQL: String = "\(Run.columnsSQL), g.pattern_key"
    private static let tripSQL: String = """
        SELECT \(columnsSQL) FROM _trips t CROSS JOIN _runs r ON r.trip_key = t.trip_key
        CROSS JOIN _timings g ON g.timing_key = r.timing_key
        WHERE t.trip_id = ? AND +t.trip_key BETWEEN ? AND ? AND r.service_key IS NOT NULL
        """
    /// The `start_seconds` of a run that leaves its first stop at `?4`.
    private static let startSQL: String = "(?4 - \(Timing.departureSQL(timing: "g", stop: "p")))"
    private static let routeSQL: String = """
        SELECT \(columnsSQL) FROM _routes o CROSS JOIN _patterns n ON n.route_key = o.route_key
        CROSS JOIN _pattern_stops p ON p.pattern_key = n.pattern_key AND p.position = 0
        CROSS JOIN _timings g ON g.pattern_key = n.pattern_key
        CROSS JOIN _runs r ON r.timing_key = g.timing_key
            AND r.start_seconds BETWEEN \(startSQL) - \(RunMatch.longestShift) AND \(startSQL) + \(RunMatch.longestShift)
            AND (+r.kind = \(RunKind.headway.rawValue) OR +r.start_seconds = \(startSQL))
        WHERE o.route_id = ?1 AND +o.route_key BETWEEN ?2 AND ?3 AND r.service_key IS NOT NULL
            AND (?5 IS NULL OR ?5 = (SELECT coalesce(direction_id, ?5) FROM _trips WHERE trip_key = r.trip_key))
        """

    private let lookup: FeedLookup
    private let schedule: Schedule

    init(lookup: FeedLookup) {
        self.lookup = lookup
        schedule = lookup.schedule
    }

    /// One match for each trip that fits: several are a tie. With no date, the run nearest `time` is taken.
    /// Where that leaves a choice, the times that `source` predicts settle it.
    func matches(for trip: TripDescriptor, near time: Int, source: SourcedUpdate? = nil) throws -> [RunMatch] {
        let candidates = try candidates(for: trip)
        if candidates.count == 1, let only = candidates.first, only.run.kind == .listed, let date = trip.start.date {
            let isMade = try schedule.isMade(only.run, on: date)
            return isMade ? [RunMatch(run: only.run, patternKey: only.patternKey, date: date)] : []
        }
        let matches = try candidates.uniqued(by: \.run.tripKey).compactMap {
            try match(in: $0, trip.start, near: time, source: source)
        }
        guard matches.count > 1, let routeID = trip.routeID else { return matches }
        guard trip.tripID != nil else {
            let least = matches.map { abs($0.shift) }.min()
            return matches.filter { abs($0.shift) == least }
        }
        let onRoute = try matches.filter { routeID.isSameID(as: try schedule.pattern($0.patternKey).route?.row.id) }
        return onRoute.isEmpty ? matches : onRoute
    }

    func timedRun(for match: RunMatch) throws -> TimedRun {
        guard let timed = try schedule.runs(ofTrip: match.run.tripKey).first(where: { $0.run == match.run }) else {
            throw TransitError.damaged("a run is missing")
        }
        return timed
    }

    private func candidates(for trip: TripDescriptor) throws -> [Candidate] {
        let keys = lookup.scope.keys
        let query: (sql: String, arguments: Arguments)
        if let id = trip.tripID {
            query = (Self.tripSQL, .positional([.text(id), .integer(keys.lowerBound), .integer(keys.upperBound)]))
        } else if let route = trip.routeID, let start = trip.start.seconds {
            query = (Self.routeSQL, [route, keys.lowerBound, keys.upperBound, start, trip.direction])
        } else {
            return []
        }
        return try schedule.database.fetchAll(query.sql, query.arguments) {
            Candidate(run: try Run(row: $0), patternKey: $0.int(at: 4))
        }
    }

    /// Picks the run and the date within one trip.
    private func match(in trip: Candidate, _ start: TripStart, near time: Int, source: SourcedUpdate?) throws
        -> RunMatch?
    {
        let zone = try schedule.zone(schedule.pattern(trip.patternKey).zoneKey)
        let window = time - Gregorian.secondsPerDay..<time + Gregorian.secondsPerDay
        let feed = try schedule.feed(of: trip.run.tripKey)
        let days = try (start.date.map { [ServiceDay($0, in: zone)] } ?? feed.serviceDays(touching: window, in: zone))
            .filter { try schedule.isMade(trip.run, on: $0.date) }
        var runs = try schedule.runs(ofTrip: trip.run.tripKey).filter { $0.run.serviceKey != nil }
            .map { (timed: $0, span: try lookup.span(of: $0)) }
        var shift = 0
        if trip.run.kind != .listed, let seconds = start.seconds {
            let nearest = runs.filter { $0.span.first == seconds || $0.timed.run.kind == .headway }
                .min { abs($0.span.first - seconds) < abs($1.span.first - seconds) }
            guard let nearest else { return nil }
            shift = seconds - nearest.span.first
            runs = [nearest]
        }
        let choices = days.flatMap { day in
            runs.map { timed, span in
                let elapsed = time - day.origin - shift
                return Choice(timed: timed, day: day, distance: max(0, span.first - elapsed, elapsed - span.last))
            }
        }
        guard var best = choices.min(by: { $0.distance < $1.distance }) else { return nil }
        // The snapshot's time tells days apart, but not the vehicles of one frequency.
        let rivals = runs.count > 1 ? choices : choices.filter { $0.distance == best.distance }
        if rivals.count > 1, let (position, update) = try source.flatMap({ try firstTime(in: $0, on: best.timed) }) {
            func misfit(_ choice: Choice) -> Int {
                let start = choice.day.origin + shift + choice.timed.run.startSeconds
                return update.misfit(scheduled: start + Int(choice.timed.timing.departures[position]))
            }
            best = rivals.min { misfit($0) < misfit($1) } ?? best
        }
        return RunMatch(run: best.timed.run, patternKey: trip.patternKey, date: best.day.date, shift: shift)
    }

    /// The first stop update that gives a time for a timed call of a run, with that call's position.
    private func firstTime(in source: SourcedUpdate, on timed: TimedRun) throws -> (Int, StopUpdate)? {
        let (updates, pattern) = (try source.stops(), try lookup.calls(of: timed.pattern))
        let finder = CallFinder(
            updates: updates, pattern: pattern, bytes: source.message.bytes, departure: { _ in nil },
            station: { _ in nil })
        for case (let position, let index?) in try finder.place().indexes.enumerated()
        where pattern.calls[position].isTimed && updates[index].time != nil {
            return (position, updates[index])
        }
        return nil
    }
}
