import TransitModel

/// The usual week of one feed, or of several together.
///
/// Of the dates that show the whole network, it takes those around today, or else the fullest. Their main period is the
/// weeks that have the commonest number of trips on a weekday.
package struct TypicalWeek: Sendable {
    /// A usual date for each day from Monday to Sunday. They are of one week, where a week has them all.
    package let dates: [CivilDate]
    /// The typical weekday, or for feeds that run only at weekends a day of those.
    let mainDate: CivilDate
    private var usualTrips: [Int]

    /// Nil where no trip runs within `range`. If no date shows all the feeds whole, it is one that shows the most.
    init?(of feeds: [FeedCoverage], within range: ClosedRange<CivilDate>, today: CivilDate) {
        let wholeDays = feeds.flatMap(\.wholeDays).map(\.calendar)
        let wholeFeeds = DailyTotals(wholeDays.map { ($0, 1) })
        let fullestFeeds = DailyTotals(feeds.flatMap(\.fullestDays).map { ($0.calendar, 1) })
        // The whole days add no trips, but end a stretch wherever they begin or end.
        let all = DailyTotals(feeds.flatMap(\.services) + wholeDays.map { ($0, 0) }).alikeDates(within: range)
        let whole = all.mainDays.highest { wholeFeeds[$0.first] }

        let monday = today.dayNumber - today.weekday
        let isCurrent = whole.contains { $0.count(within: monday..<monday + 14) > 0 }
        // Today's period has most of these five weeks, unless it is only a fortnight's holiday.
        func counted(_ dates: [AlikeDates]) -> [AlikeDates] {
            isCurrent ? Self.counting(dates, within: monday - 14..<monday + 21) : dates
        }
        let main = isCurrent ? counted(whole) : whole.highest { fullestFeeds[$0.first] }
        guard let mainTrips = main.commonestTrips else { return nil }
        let usualMain = main.filter { $0.trips.isClose(to: mainTrips) }
        let stretches = Set(usualMain.map(\.stretch))
        let period = counted(all).filter { stretches.contains($0.stretch) }

        let candidates: [[AlikeDates]] = (0..<7).map { weekday in
            let inPeriod = period.filter { $0.weekday == weekday }
            return inPeriod.isEmpty ? all.filter { $0.weekday == weekday } : inPeriod
        }
        // One more vote keeps a holiday from passing for the usual Monday of a feed that has only one.
        let vote = AlikeDates(stretch: 0..<0, first: today, count: 1, trips: mainTrips)
        let usual: [Int] = (0..<7).map { weekday in
            (candidates[weekday] + (usualMain[0].weekday < 5 && weekday < 5 ? [vote] : [])).commonestTrips ?? 0
        }
        let weeks = period.grouped { $0.stretch }.map { days in
            let start = days[0].stretch.lowerBound
            let distance = isCurrent ? max(0, start - monday, monday + 8 - days[0].stretch.upperBound) : 0
            return (unusualDays: 7 - days.count { $0.trips == usual[$0.weekday] }, distance: distance, start: start)
        }
        guard let start = weeks.min(by: <)?.start else { return nil }
        let week: [CivilDate] = (0..<7).map { weekday in
            let days = candidates[weekday].filter { $0.trips == usual[weekday] }.map(\.first.dayNumber)
            let target = start + weekday
            return CivilDate(dayNumber: days.min { abs($0 - target) < abs($1 - target) } ?? target)
        }
        // The middle of the week comes first, since Mondays and Fridays differ most often.
        let inWeek = [2, 1, 3, 0, 4, 5, 6].map { week[$0] }.first { date in usualMain.contains { $0.first == date } }
        // The first of some alike weeks keeps the pick from moving, but one of years ago would look like a mistake.
        func nearToday(_ date: CivilDate) -> CivilDate {
            guard isCurrent, let alike = all.first(where: { $0.first == date }), alike.stretch.lowerBound < monday - 364
            else { return date }
            return CivilDate(dayNumber: min(monday + date.weekday, alike.calendar.lastDay))
        }
        mainDate = nearToday(inWeek ?? usualMain[0].first)
        dates = week.map(nearToday)
        usualTrips = usual
    }

    package subscript(day: TypicalDay) -> CivilDate {
        switch day {
        case .weekday: mainDate.weekday < 5 ? mainDate : dates[2]
        case .saturday: dates[5]
        case .sunday: dates[6]
        }
    }

    /// The same week, for a part of its trips: what is usual is what that part has on these dates.
    package func narrowed(to trips: DailyTotals) -> TypicalWeek {
        var week = self
        week.usualTrips = dates.map { trips[$0] }
        return week
    }

    package func isUsual(trips: Int, on date: CivilDate) -> Bool {
        trips.isClose(to: usualTrips[date.weekday])
    }

    /// Only the dates among `days` have a say. Each keeps its first, so that the pick does not move every week.
    private static func counting(_ all: [AlikeDates], within days: Range<Int>) -> [AlikeDates] {
        all.compactMap { dates in
            var counted = dates
            counted.count = dates.count(within: days)
            return counted.count > 0 ? counted : nil
        }
    }
}
