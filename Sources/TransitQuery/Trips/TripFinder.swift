import TransitModel
import TransitStore

/// Finds the trip that a user means, and which of its runs on which date.
package struct TripFinder {
    package enum Outcome {
        case found(DatedRun)
        case noRun(hint: String)
    }

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: TripQuery) throws -> Answer<TripStop> {
        let limit = try QueryLimits.rows(query.limit)
        return switch try run(for: query) {
        case .found(let run):
            Answer(try RowBuilder(schedule).tripStops(of: run), limit: limit) { "the trip has no stops" }
        case .noRun(let hint): Answer(rows: [], hint: hint)
        }
    }

    /// The Unix time that a query is about.
    package func time(of query: TripQuery) throws -> Int {
        let scope = try schedule.feeds.scope(named: query.feed)
        return try schedule.unixTime(of: query.at, in: scope) {
            let feed = try keys(withID: query.id, in: scope).first.map(schedule.feeds.feed(of:)) ?? scope.feeds[0]
            return try schedule.zones.zone(of: feed)
        }
    }

    package func keys(withID id: String, in scope: FeedScope) throws -> [TripKey] {
        try scope.find(typedID: id, with: schedule.trips.keys(withID:among:))
    }

    /// The one trip that a user means.
    func trip(withID id: String, in scope: FeedScope) throws -> StoredTrip {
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

    /// Picks the run and the date that a query is about.
    package func run(for query: TripQuery) throws -> Outcome {
        let earliestStart = try query.startTime.map(Self.seconds(in:))
        let scope = try schedule.feeds.scope(named: query.feed)
        let all = try undatedRuns(of: trip(withID: query.id, in: scope))
        guard !all.isEmpty else { return .noRun(hint: "the trip has no stop times") }
        let runs = all.filter { ($0.startSeconds ?? .max) >= (earliestStart ?? .min) }
        guard let first = runs.first else { return .noRun(hint: "no run of the trip starts that late") }

        let zone = try schedule.zones[first.timed.pattern.zoneKey]
        let calendar = try first.timed.run.serviceKey.map { try schedule.calendars[$0] }
        if let day = query.serviceDate {
            let date = try schedule.date(of: day, for: schedule.feeds.feed(of: first.trip.key), among: scope, in: zone)
            if calendar?.runs(on: date) == true { return .found(first.on(ServiceDay(date, in: zone))) }
            let calendars = calendar.map { [$0] } ?? []
            return .noRun(hint: "the trip does not run on \(date); \(calendars.hint(forDateNearest: date))")
        }
        let time = try time(of: query)
        guard let calendar else { return .found(first) }
        let next = Self.firstUnfinished(of: earliestStart == nil ? runs : [first], at: time, on: calendar, in: zone)
        let lastDay = calendar.lastRunningDay.map { ServiceDay(CivilDate(dayNumber: $0), in: zone) }
        return .found(next ?? first.on(lastDay))
    }

    /// In order of start. Runs that are never made count only where the trip has no others.
    private func undatedRuns(of trip: StoredTrip) throws -> [DatedRun] {
        let all = try schedule.runs.runs(ofTrip: trip.key)
        guard let pattern = all.first?.pattern else { return [] }
        guard all.allSatisfy({ $0.pattern === pattern }) else { throw TransitError.damaged("a trip has two patterns") }
        let calls = try schedule.patterns.calls(of: pattern)
        let made = all.filter { $0.run.serviceKey != nil }
        return (made.isEmpty ? all : made).map { DatedRun(trip: trip, timed: $0, calls: calls, day: nil) }
    }

    /// The earliest run, on any date, that has not ended by a Unix time.
    private static func firstUnfinished(
        of runs: [DatedRun], at time: Int, on calendar: ServiceCalendar, in zone: TimeZoneRules
    ) -> DatedRun? {
        var next = calendar.firstRunningDay(from: zone.date(at: time - (runs.last?.endSeconds ?? 0)).dayNumber - 1)
        while let dayNumber = next, CivilDate.dayNumbers.contains(dayNumber) {
            let day = ServiceDay(CivilDate(dayNumber: dayNumber), in: zone)
            if let run = runs.first(where: { day.origin + ($0.endSeconds ?? 0) >= time }) { return run.on(day) }
            next = calendar.firstRunningDay(from: dayNumber + 1)
        }
        return nil
    }

    private static func seconds(in startTime: String) throws -> Int {
        guard let seconds = ServiceTime.seconds(in: startTime) else {
            throw TransitError(
                .invalidArgument, "\"\(startTime)\" is not a time", advice: "Write it as 08:30 or 25:10:00.")
        }
        return seconds
    }
}
