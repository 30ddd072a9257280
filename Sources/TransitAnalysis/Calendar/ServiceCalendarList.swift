import TransitModel
import TransitQuery
import TransitStore

/// Answers a `CalendarQuery`. Runs are summed once for each service, and services once for each kind of week.
package struct ServiceCalendarList {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: CalendarQuery) throws -> Answer<CalendarDay> {
        let limit = try QueryLimits.rows(query.limit)
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try TripFilter(
            agencies: query.agencies, routes: query.routes, modes: query.modes, direction: query.direction, in: scope,
            of: schedule)
        var rows: [CalendarDay] = []
        var hints: [String] = []
        var caveats: [String] = []
        for feed in scope.feeds {
            let asked = try schedule.dates(from: query.firstDate, through: query.lastDate, for: feed)
            guard let all = feed.serviceDates, let dates = all.overlap(with: asked) else {
                let date = try asked?.lowerBound ?? schedule.date(of: .today, for: feed)
                if let hint = feed.hint(ifOutOfServiceOn: date) { hints.append(hint) }
                continue
            }
            // One more than the limit shows whether any were cut off.
            let dayNumbers = (dates.lowerBound.dayNumber...dates.upperBound.dayNumber).prefix(
                limit.map { $0 + 1 } ?? .max)
            let listed = try days(dayNumbers.map(CivilDate.init(dayNumber:)), of: feed, among: scope, filter: filter)
            rows += listed
            if let caveat = try caveat(onValidityOf: listed, in: feed) { caveats.append(caveat) }
            hints.append("feed \"\(feed.name)\" has no trip of those asked for")
        }
        var answer = Answer(rows, limit: limit) { hints.joined(separator: "; ") }
        if !caveats.isEmpty { answer.hint = caveats.joined(separator: "; ") }
        return answer
    }

    /// Apps may show no trips on the dates for which feed_info.txt does not vouch.
    private func caveat(onValidityOf days: [CalendarDay], in feed: StoredFeed) throws -> String? {
        let served = days.filter { $0.trips > 0 }.map(\.serviceDate)
        guard let first = served.first, let last = served.last, let all = feed.serviceDates,
            let vouched = try schedule.tables.feeds.vouchedDates(of: feed.key)
        else { return nil }
        let bounds: [String] = [
            first < vouched.lowerBound ? "from \(vouched.lowerBound)" : nil,
            last > vouched.upperBound ? "until \(vouched.upperBound)" : nil,
        ].compactMap { $0 }
        guard !bounds.isEmpty else { return nil }
        return "by its feed_info.txt, \"\(feed.name)\" is valid only \(bounds.joined(separator: " ")), "
            + "but its service runs from \(all.lowerBound) to \(all.upperBound)"
    }

    /// Empty where the filter leaves no trip on any date of the feed.
    private func days(
        _ dates: [CivilDate], of feed: StoredFeed, among scope: FeedScope, filter: TripFilter
    ) throws -> [CalendarDay] {
        var sums: [ServiceKey: (trips: Int, seconds: Int)] = [:]
        try schedule.forEachServedPattern(in: feed, on: nil) { pattern in
            for run in pattern.narrowed(by: filter)?.runs ?? [] {
                guard let service = run.stored?.serviceKey else { continue }
                let sum = sums[service] ?? (0, 0)
                sums[service] = (sum.trips + 1, sum.seconds + run.seconds)
            }
        }
        let trips = DailyTotals(try sums.map { (try schedule.calendars[$0.key], $0.value.trips) })
        let seconds = DailyTotals(try sums.map { (try schedule.calendars[$0.key], $0.value.seconds) })
        let everRuns = try sums.keys.contains { try schedule.calendars[$0].firstRunningDay != nil }
        guard everRuns, let picked = try schedule.typicalWeek(of: feed, among: scope) else { return [] }
        let usual = picked.narrowed(to: trips)
        return dates.map { date in
            var day = CalendarDay(feed: feed.name, serviceDate: date)
            day.trips = trips[date]
            day.revenueHours = Double(hoursIn: seconds[date])
            day.isTypical = usual.isUsual(trips: day.trips, on: date)
            day.pickedAs = TypicalDay.allCases.first { picked[$0] == date }?.rawValue
            return day
        }
    }
}

extension Schedule {
    /// The dates from one day to another, either of which may be open. Nil where both are.
    func dates(from firstDay: Day?, through lastDay: Day?, for feed: StoredFeed) throws -> ClosedRange<CivilDate>? {
        guard firstDay != nil || lastDay != nil else { return nil }
        let first = try firstDay.map { try date(of: $0, for: feed) } ?? CivilDate(dayNumber: .min)
        let last = try lastDay.map { try date(of: $0, for: feed) } ?? CivilDate(dayNumber: .max)
        guard first <= last else {
            throw TransitError(.invalidArgument, "the first date, \(first), is after the last, \(last)")
        }
        return first...last
    }
}
