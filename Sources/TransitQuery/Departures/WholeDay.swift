import TransitModel
import TransitStore

/// The departures from all stops on one service date. They are streamed, with one trip in memory at a time.
package struct WholeDay {
    private struct LimitReached: Error {}

    package let filter: TripFilter
    /// For a caller that decides for itself where riders can get on and off.
    package var ignoresBoardingRules: Bool = false
    private let schedule: Schedule
    private let dates: [(feed: StoredFeed, date: CivilDate)]
    private let listsArrivals: Bool
    private let limit: Int?

    package init(_ query: DepartureQuery, in schedule: Schedule) throws {
        try query.validate()
        let scope = try schedule.feeds.scope(named: query.feed)
        self.schedule = schedule
        filter = try TripFilter(query, in: scope, of: schedule)
        limit = try query.rowLimit()
        listsArrivals = query.listsArrivals
        dates = try scope.feeds.map { feed in
            (feed, try schedule.date(of: query.serviceDate ?? .today, for: feed, among: scope))
        }
    }

    /// - Parameters:
    ///   - row: Makes the row for an event, or leaves the event out.
    ///   - extraRows: Rows that follow each feed's own.
    package func forEach<Row>(
        row: (StopEvent, StoredTrip) throws -> Row?,
        extraRows: (StoredFeed, CivilDate) throws -> [Row] = { _, _ in [] }, _ body: (Row) throws -> Void
    ) throws -> AnswerSummary {
        var count = 0
        func emit(_ row: Row) throws {
            guard count != limit else { throw LimitReached() }
            count += 1
            try body(row)
        }
        do {
            for (feed, date) in dates {
                try forEachEvent(in: feed, on: date) { event, trip in try row(event, trip).map(emit) }
                try extraRows(feed, date).forEach(emit)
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

    private func forEachEvent(in feed: StoredFeed, on date: CivilDate, _ body: (StopEvent, StoredTrip) throws -> Void)
        throws
    {
        let rule = DepartureRule(schedule)
        for key in try schedule.tables.patterns.keys(among: feed.keys) {
            let pattern = try schedule.patterns[key]
            guard filter.allows(pattern.route) else { continue }
            let day = ServiceDay(date, in: try schedule.zones[pattern.zoneKey])
            let calls = try schedule.patterns.calls(of: pattern).filter {
                ignoresBoardingRules ? $0.isTimed && $0.stopKey != nil : $0.isListed(asArrival: listsArrivals)
            }
            try schedule.runs.forEachRun(of: pattern, on: date) { timed in
                try schedule.checkCancellation()
                let trip = try schedule.trips.trip(timed.run.tripKey)
                guard filter.allows(direction: trip.direction) else { return }
                for call in calls where try listsArrivals || rule.leadsSomewhere(call, timed.run, on: date) {
                    try body(timed.event(at: call, on: day), trip)
                }
            }
        }
    }
}
