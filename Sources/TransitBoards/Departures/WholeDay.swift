import TransitModel
import TransitQuery
import TransitStore

/// The departures from all stops on one service date. They are streamed, with one trip in memory at a time.
struct WholeDay {
    private struct LimitReached: Error {}

    private let filter: TripFilter
    private let timetable: Timetable
    private let dates: [(feed: StoredFeed, date: CivilDate)]
    private let listsArrivals: Bool
    private let limit: Int?

    init(_ query: DepartureQuery, changedBy source: (any ChangeSource)?, in schedule: Schedule) throws {
        try query.validate()
        let scope = try schedule.feeds.scope(named: query.feed)
        timetable = try Timetable(schedule, changedBy: source, at: schedule.now, on: query.serviceDate, in: scope)
        filter = try query.filter(in: scope, of: schedule)
        limit = try query.rowLimit()
        listsArrivals = query.listsArrivals
        dates = try scope.feeds.map { feed in
            (feed, try schedule.date(of: query.serviceDate ?? .today, for: feed, among: scope))
        }
    }

    /// A feed's added runs follow its own.
    func forEachRow(_ body: (Departure, Forecast) throws -> Void) throws -> AnswerSummary {
        let schedule = timetable.schedule
        let (rule, rows) = (DepartureRule(schedule), RowBuilder(schedule: schedule))
        var count = 0
        func emit(_ run: Run) throws {
            guard filter.allows(run.trip.route), filter.allows(direction: run.trip.direction) else { return }
            for (position, call) in run.calls.enumerated()
            where try rule.lists(run, at: position, asArrival: listsArrivals) {
                guard count != limit else { throw LimitReached() }
                count += 1
                try body(
                    rows.departure(at: call, of: run.trip, on: run.day),
                    rows.forecast(at: call, of: run, isArrival: listsArrivals))
            }
        }
        do {
            for (feed, date) in dates {
                for key in try schedule.tables.patterns.keys(among: feed.keys) {
                    let pattern = try schedule.patterns[key]
                    if filter.allows(pattern.route) { try timetable.forEachRun(of: pattern, on: date, emit) }
                }
                try timetable.addedRuns.filter { $0.feed.key == feed.key && $0.day.date == date }.forEach(emit)
            }
        } catch is LimitReached {
            return AnswerSummary(rowCount: count, isTruncated: true, hint: nil)
        }
        return AnswerSummary(rowCount: count, isTruncated: false, hint: count == 0 ? hint : nil)
    }

    private var hint: String {
        dates.map { feed, date in
            feed.hint(ifOutOfServiceOn: date) ?? "feed \"\(feed.name)\" has no such trip on \(date)"
        }.joined(separator: "; ")
    }
}
