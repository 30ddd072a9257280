import TransitModel
import TransitQuery
import TransitStore

/// Finds the trip that a user means, and which of its runs on which date.
package struct TripFinder {
    private enum RunChoice {
        /// A trip that never runs is not dated.
        case found(Run, isDated: Bool = true)
        case noRun(hint: String)
    }

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: TripQuery) throws -> Answer<TripStop> {
        try answer(query, changedBy: nil) { row, _ in row }
    }

    /// The forecast of the last row is about the arrival, and those of the others about the departure.
    package func answer<Row>(
        _ query: TripQuery, changedBy source: (any ChangeSource)?, row: (TripStop, Forecast) -> Row
    ) throws -> Answer<Row> {
        let (limit, scope, time) = try (
            QueryLimits.rows(query.limit), schedule.feeds.scope(named: query.feed), time(of: query)
        )
        let timetable = try Timetable(schedule, changedBy: source, at: time, on: query.serviceDate, in: scope)
        switch try run(for: query, at: time, scope: scope, in: timetable) {
        case .noRun(let hint):
            return Answer(rows: [], hint: hint)
        case .found(let run, let isDated):
            let builder = RowBuilder(schedule: schedule)
            let rows = try builder.tripStops(of: run, isDated: isDated).enumerated().map { position, stop in
                row(
                    stop,
                    try builder.forecast(at: run.calls[position], of: run, isArrival: position == run.calls.count - 1))
            }
            return Answer(rows, limit: limit) { "the trip has no stops" }
        }
    }

    package func path(ofTrip id: String, feed: String?) throws -> [Coordinate] {
        let trip = try trip(withID: id, in: schedule.feeds.scope(named: feed))
        guard let pattern = try schedule.runs.pattern(ofTrip: trip.key) else { return [] }
        return try schedule.path(of: pattern, shapeID: trip.shapeID)
    }

    /// The Unix time that a query is about.
    private func time(of query: TripQuery) throws -> Int {
        let scope = try schedule.feeds.scope(named: query.feed)
        return try schedule.unixTime(of: query.at, in: scope) {
            let feed = try keys(withID: query.id, in: scope).first.map(schedule.feeds.feed(of:)) ?? scope.feeds[0]
            return try schedule.zones.zone(of: feed)
        }
    }

    private func keys(withID id: String, in scope: FeedScope) throws -> [TripKey] {
        try scope.find(typedID: id, with: schedule.trips.keys(withID:among:))
    }

    /// The one trip that a user means.
    private func trip(withID id: String, in scope: FeedScope) throws -> StoredTrip {
        let keys = try keys(withID: id, in: scope)
        guard let key = keys.first else {
            throw TransitError(
                .notFound, "no trip has the id \"\(id)\"",
                advice: "Rows of departures and timetable have it as \(action: .readTripID).")
        }
        guard keys.count == 1 else {
            let offers = try Candidates.lines(for: keys) { "\(try schedule.feeds.feed(of: $0).name):\(id)" }
            throw TransitError(
                .ambiguous, "\(keys.count) feeds have a trip with the id \"\(id)\"",
                advice: ["Give one of these:"] + offers)
        }
        return try schedule.trips.trip(key)
    }

    /// A run that has changed or is added outranks the schedule's next one.
    private func run(for query: TripQuery, at time: Int, scope: FeedScope, in timetable: Timetable) throws -> RunChoice
    {
        let earliestStart = try query.startTime.map(Self.seconds(in:))
        /// Of those asked for, the earliest that has not ended, or else the earliest of all.
        func best(of runs: [Run]) throws -> RunChoice? {
            let asked = try runs.filter { run in
                let date = try query.serviceDate.map { try schedule.date(of: $0, for: run.feed, among: scope) }
                return run.state != .withdrawn && date ?? run.day.date == run.day.date
                    && run.startSeconds ?? 0 >= earliestStart ?? .min
            }.ordered { ($0.day.date, $0.startSeconds ?? 0) < ($1.day.date, $1.startSeconds ?? 0) }
            let unfinished = asked.first { $0.calls.contains { $0.isTimed && $0.departure.expected >= time } }
            return ((earliestStart == nil ? unfinished : nil) ?? asked.first).map { .found($0) }
        }
        let added = timetable.addedRuns.filter {
            [$0.trip.id, "\($0.feed.name):\($0.trip.id)"].map(ExactText.init).contains(ExactText(query.id))
        }
        if let onlyAdded = try best(of: added), try keys(withID: query.id, in: scope).isEmpty { return onlyAdded }

        let trip = try trip(withID: query.id, in: scope).key
        let date = try query.serviceDate.map {
            try schedule.date(of: $0, for: schedule.feeds.feed(of: trip), among: scope)
        }
        let scheduled = try scheduledRun(of: trip, from: earliestStart, on: date, at: time, in: timetable)
        guard case .found(let run, _) = scheduled, let id = run.id else { return try best(of: added) ?? scheduled }
        let changed = try timetable.changedRuns(ofTrip: trip).filter {
            earliestStart == nil || $0.id?.stored == id.stored
        }
        if let news = try best(of: changed + added) { return news }
        return try timetable.isChanged(id) ? .noRun(hint: "the agency has withdrawn the trip on \(id.date)") : scheduled
    }

    /// The first run on the date given. With none given, the first that has not ended by a Unix time, or else the last.
    private func scheduledRun(
        of trip: TripKey, from earliestStart: Int?, on date: CivilDate?, at time: Int, in timetable: Timetable
    ) throws -> RunChoice {
        let all = try schedule.runs.runs(ofTrip: trip)
        guard let pattern = all.first?.pattern else { return .noRun(hint: "the trip has no stop times") }
        guard all.allSatisfy({ $0.pattern === pattern }) else { throw TransitError.damaged("a trip has two patterns") }
        let timedCalls = try schedule.patterns.calls(of: pattern).filter(\.isTimed)
        func departure(of run: TimedRun, at call: PatternStop?) -> Int? { call.map { run.seconds(at: $0).departure } }
        // Runs that are never made count only where the trip has no others.
        let made = all.filter { $0.run.serviceKey != nil }
        let runs = (made.isEmpty ? all : made).filter {
            departure(of: $0, at: timedCalls.first) ?? .max >= earliestStart ?? .min
        }
        guard let first = runs.first else { return .noRun(hint: "no run of the trip starts that late") }

        let zone = try schedule.zones[pattern.zoneKey]
        let calendar = try first.run.serviceKey.map { try schedule.calendars[$0] }
        if let date {
            if calendar?.runs(on: date) == true { return .found(try timetable.scheduledRun(first, on: date)) }
            let calendars = calendar.map { [$0] } ?? []
            return .noRun(hint: "the trip does not run on \(date); \(calendars.hint(forDateNearest: date))")
        }
        let ends = (earliestStart == nil ? runs : [first]).map { departure(of: $0, at: timedCalls.last) ?? 0 }
        var next = calendar?.firstRunningDay(from: zone.date(at: time - (ends.last ?? 0)).dayNumber - 1)
        while let dayNumber = next, CivilDate.dayNumbers.contains(dayNumber) {
            let date = CivilDate(dayNumber: dayNumber)
            if let index = ends.firstIndex(where: { zone.origin(of: date) + $0 >= time }) {
                return .found(try timetable.scheduledRun(runs[index], on: date))
            }
            next = calendar?.firstRunningDay(from: dayNumber + 1)
        }
        let last = calendar?.lastRunningDay
        return .found(try timetable.scheduledRun(first, on: CivilDate(dayNumber: last ?? 0)), isDated: last != nil)
    }

    private static func seconds(in startTime: String) throws -> Int {
        guard let seconds = ServiceTime.seconds(in: startTime) else {
            throw TransitError(
                .invalidArgument, "\"\(startTime)\" is not a time", advice: "Write it as 08:30 or 25:10:00.")
        }
        return seconds
    }
}
