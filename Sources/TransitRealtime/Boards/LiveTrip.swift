import TransitModel
import TransitQuery
import TransitStore

/// One trip with predictions laid over it.
package struct LiveTrip {
    /// A run that the messages speak of.
    private struct Candidate {
        let feed: StoredFeed
        let date: CivilDate
        let startSeconds: Int
        let rows: [Live<TripStop>]
    }

    private let query: TripQuery
    /// The Unix time asked about.
    private let time: Int
    private let messages: [FeedMessage]
    private let overlay: RealtimeOverlay
    private let scope: FeedScope
    private let schedule: Schedule

    package init(_ query: TripQuery, realtime messages: [FeedMessage], in schedule: Schedule) throws {
        self.query = query
        self.messages = messages
        self.schedule = schedule
        scope = try schedule.feeds.scope(named: query.feed)
        time = try TripFinder(schedule).time(of: query)
        overlay = try RealtimeOverlay(messages, at: time, on: query.serviceDate, scope: scope, in: schedule)
    }

    package func answer(language: String?) throws -> RealtimeAnswer<Live<TripStop>> {
        let whole = try allRows()
        let answer = try Answer(whole.rows, limit: QueryLimits.rows(query.limit)) {
            whole.hint ?? "the trip has no stops"
        }
        let alerts = try AlertFinder(messages, language: language, scope: scope, in: schedule)
            .alerts(on: TripRide(answer.rows).map { [$0] } ?? [])
        return RealtimeAnswer(answer, alerts: alerts, report: overlay.report)
    }

    /// With neither a date nor a start time, a run that the messages speak of outranks the schedule's next one.
    private func allRows() throws -> Answer<Live<TripStop>> {
        let added = try addedCandidates().filter(isAsked)
        if let onlyAdded = best(of: added), try TripFinder(schedule).keys(withID: query.id, in: scope).isEmpty {
            return Answer(rows: onlyAdded.rows)
        }
        let choice = try TripFinder(schedule).run(for: query)
        guard case .found(let scheduled) = choice else {
            if case .noRun(let hint) = choice, added.isEmpty { return Answer(rows: [], hint: hint) }
            return Answer(rows: best(of: added)?.rows ?? [])
        }
        let updated = try overlay.liveRuns(ofTrip: scheduled.trip.key)
            .filter { $0.state != .deleted && (query.startTime == nil || $0.timed.run == scheduled.timed.run) }
            .map { try candidate(for: $0, like: scheduled) }.filter(isAsked)
        if let best = best(of: updated + added) { return Answer(rows: best.rows) }
        if let day = scheduled.day, overlay.hasUpdate(for: RunID(scheduled.timed.run, on: day.date)) {
            return Answer(rows: [], hint: "the agency has withdrawn the trip on \(day.date)")
        }
        return Answer(rows: try RowBuilder(schedule).tripStops(of: scheduled).map { Live($0) })
    }

    private func addedCandidates() throws -> [Candidate] {
        try overlay.addedTrips
            .filter {
                query.id.isSameID(as: $0.description.id)
                    || query.id.isSameID(as: "\($0.feed.name):\($0.description.id)")
            }
            .map {
                Candidate(
                    feed: $0.feed, date: $0.day.date, startSeconds: $0.startSeconds,
                    rows: try LiveRowBuilder(schedule).tripStops(of: $0))
            }
    }

    private func candidate(for run: LiveRun, like scheduled: DatedRun) throws -> Candidate {
        let dated = DatedRun(trip: scheduled.trip, timed: run.timed, calls: scheduled.calls, day: run.day)
        return Candidate(
            feed: try schedule.feeds.feed(of: scheduled.trip.key), date: run.day.date,
            startSeconds: dated.startSeconds ?? 0,
            rows: try LiveRowBuilder(schedule).tripStops(of: dated, with: run))
    }

    private func isAsked(_ candidate: Candidate) throws -> Bool {
        let scope = try schedule.feeds.scope(named: query.feed)
        let date = try query.serviceDate.map { try schedule.date(of: $0, for: candidate.feed, among: scope) }
        let start = query.startTime.flatMap(ServiceTime.seconds)
        return agreeWhereGiven(date, candidate.date) && candidate.startSeconds >= (start ?? .min)
    }

    /// The earliest run that has not ended, or else the earliest of all.
    private func best(of candidates: [Candidate]) -> Candidate? {
        let ordered = candidates.sorted { ($0.date, $0.startSeconds) < ($1.date, $1.startSeconds) }
        guard query.startTime == nil else { return ordered.first }
        return ordered.first { candidate in
            candidate.rows.contains { (($0.expectedAt ?? $0.departsAt)?.unixTime ?? .min) >= time }
        } ?? ordered.first
    }
}
