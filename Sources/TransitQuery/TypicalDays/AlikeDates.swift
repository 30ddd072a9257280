import TransitModel

/// The dates of one stretch of equal weeks that fall on one day of the week. All have the same service.
struct AlikeDates: Sendable {
    /// The day numbers of the whole stretch.
    let stretch: Range<Int>
    let first: CivilDate
    /// How many dates it stands for.
    var count: Int
    let trips: Int

    var weekday: Int { first.weekday }

    /// A service that runs on just these dates.
    var calendar: ServiceCalendar {
        ServiceCalendar(
            firstDay: first.dayNumber, lastDay: first.dayNumber + 7 * (count - 1), weekdays: 1 << weekday,
            exceptions: [])
    }

    /// How many of the dates are among some day numbers.
    func count(within days: Range<Int>) -> Int {
        func countBefore(_ day: Int) -> Int { (day - first.dayNumber + 6).dividedDown(by: 7).clamped(to: 0...count) }
        return countBefore(days.upperBound) - countBefore(days.lowerBound)
    }
}

extension DailyTotals {
    /// By stretch, and then by day of the week.
    func alikeDates(within dates: ClosedRange<CivilDate>) -> [AlikeDates] {
        stretches.flatMap { stretch -> [AlikeDates] in
            let start = max(stretch.days.lowerBound, dates.lowerBound.dayNumber)
            let last = min(stretch.days.upperBound - 1, dates.upperBound.dayNumber)
            return (0..<7).compactMap { weekday in
                let first = start + (weekday - CivilDate(dayNumber: start).weekday + 7) % 7
                guard first <= last else { return nil }
                return AlikeDates(
                    stretch: stretch.days, first: CivilDate(dayNumber: first), count: (last - first) / 7 + 1,
                    trips: stretch.totals[weekday])
            }
        }
    }
}

extension [AlikeDates] {
    /// Those from Monday to Friday that have trips. For a feed that runs only at weekends, those.
    var mainDays: [AlikeDates] {
        let served = filter { $0.trips > 0 }
        let weekdays = served.filter { $0.weekday < 5 }
        return weekdays.isEmpty ? served : weekdays
    }

    /// The highest value that `dateCount` dates reach, or half of all dates if that is fewer.
    func level(reachedOn dateCount: Int, of value: (AlikeDates) -> Int) -> Int {
        var wanted = Swift.min(dateCount, (reduce(0) { $0 + $1.count } + 1) / 2)
        for dates in sorted(byKey: value, using: >) {
            wanted -= dates.count
            if wanted <= 0 { return value(dates) }
        }
        return 0
    }

    /// Those with the highest value.
    func highest(by value: (AlikeDates) -> Int) -> [AlikeDates] {
        let most = map(value).max()
        return filter { value($0) == most }
    }

    /// The commonest number of trips within the largest group of close ones. Of equals, the higher wins.
    var commonestTrips: Int? {
        let dateCounts = Dictionary(map { ($0.trips, $0.count) }, uniquingKeysWith: +)
            .map { (dates: $0.value, trips: $0.key) }
        func group(around trips: Int) -> [(dates: Int, trips: Int)] {
            dateCounts.filter { $0.trips.isClose(to: trips) }
        }
        let groups = dateCounts.map { (dates: group(around: $0.trips).reduce(0) { $0 + $1.dates }, trips: $0.trips) }
        return groups.max(by: <).flatMap { group(around: $0.trips).max(by: <)?.trips }
    }
}

extension Int {
    /// Within 2%, since a railway seldom runs exactly the same trains twice.
    func isClose(to usual: Int) -> Bool {
        abs(self - usual) * 50 <= usual
    }
}
