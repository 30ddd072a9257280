import TransitModel
import TransitQuery

/// One trip with predictions laid over it.
struct LiveTrip {
    /// A run that the messages speak of.
    private struct Candidate {
        let feed: StoredFeed
        let date: CivilDate
        let startSeconds: Int
        let rows: [Live<TripStop>]
    }

    let query: TripQuery
    /// The Unix time asked about.
    let time: Int
    let overlay: RealtimeOverlay
    let scope: FeedScope
    let schedule: Schedule

    /// With neither a date nor a start time, a run that the messages speak of outranks the schedule's next one.
    func answer() throws -> Answer<Live<TripStop>> {
        let added = try addedCandidates().filter(isAsked)
        guard try added.isEmpty || !schedule.tripKeys(withID: query.id, in: scope).isEmpty else {
            return Answer(rows: best(of: added)?.rows ?? [])
        }
        let choice = try schedule.run(for: query)
        guard case .found(let scheduled) = choice else {
            if case .none(let hint) = choice, added.isEmpty { return Answer(rows: [], hint: hint) }
            return Answer(rows: best(of: added)?.rows ?? [])
        }
        let updated = try overlay.liveRuns(ofTrip: scheduled.trip.key)
            .filter { $0.state != .deleted && (query.startTime == nil || $0.timed.run == scheduled.timed.run) }
            .map { try candidate(for: $0, like: scheduled) }.filter(isAsked)
        if let best = best(of: updated + added) { return Answer(rows: best.rows) }
        if let day = scheduled.day, overlay.hasUpdate(for: RunID(scheduled.timed.run, on: day.date)) {
            return Answer(rows: [], hint: "the agency has withdrawn the trip on \(day.date)")
        }
        return Answer(rows: try schedule.rows(of: scheduled).map { Live($0) })
    }

    private func addedCandidates() throws -> [Candidate] {
        try overlay.addedTrips
            .filter { query.id.isSameID(as: $0.id) || query.id.isSameID(as: "\($0.feed.name):\($0.id)") }
            .map {
                Candidate(
                    feed: $0.feed, date: $0.day.date, startSeconds: $0.startSeconds, rows: try $0.stops(in: schedule))
            }
    }

    private func candidate(for run: LiveRun, like scheduled: DatedRun) throws -> Candidate {
        let dated = DatedRun(trip: scheduled.trip, timed: run.timed, calls: scheduled.calls, day: run.day)
        let rows = try schedule.rows(of: dated) { run.predictions[$0.position].assignedStopKey }
        return Candidate(
            feed: try schedule.feed(of: scheduled.trip.key), date: run.day.date, startSeconds: dated.startSeconds ?? 0,
            rows: try zip(dated.calls, rows).map { call, row in
                Forecast(of: run, at: call, isArrival: call.position == rows.count - 1).applied(
                    to: row, in: try schedule.zone(at: call, movedTo: run.predictions[call.position].assignedStopKey))
            })
    }

    private func isAsked(_ candidate: Candidate) throws -> Bool {
        let date = try query.serviceDate?.date(in: schedule.zone(of: candidate.feed), now: schedule.now)
        let start = query.startTime.flatMap(ServiceTime.seconds)
        return candidate.date == date ?? candidate.date && candidate.startSeconds >= start ?? .min
    }

    /// The earliest run that has not ended, or else the earliest of all.
    private func best(of candidates: [Candidate]) -> Candidate? {
        let ordered = candidates.sorted { ($0.date, $0.startSeconds) < ($1.date, $1.startSeconds) }
        guard query.startTime == nil else { return ordered.first }
        return ordered.first { candidate in
            candidate.rows.contains { ($0.expectedAt ?? $0.departsAt)?.unixTime ?? .min >= time }
        } ?? ordered.first
    }
}

extension Schedule {
    package func trip(_ query: TripQuery, realtime messages: [FeedMessage], language: String?) throws
        -> RealtimeAnswer<Live<TripStop>>
    {
        let scope = try scope(feed: query.feed)
        let time = try time(of: query)
        let asked = try askedTimes(at: time, on: query.serviceDate, in: scope)
        let overlay = try RealtimeOverlay(messages, during: asked, scope: scope, in: self)
        let whole = try LiveTrip(query: query, time: time, overlay: overlay, scope: scope, schedule: self).answer()
        let answer = try Answer(whole.rows, limit: QueryLimits.rows(query.limit)) {
            whole.hint ?? "the trip has no stops"
        }
        let alerts = try AlertFinder(messages, language: language, scope: scope, in: self)
            .alerts(on: Passage(answer.rows).map { [$0] } ?? [])
        return RealtimeAnswer(answer, alerts: alerts, report: overlay.report)
    }
}
