import TransitModel

/// For every date, the sum of an amount, such as trips, over the services that run then.
///
/// Equal weeks are kept as one stretch, so that a calendar of centuries costs no more than one of a month.
package struct DailyTotals: Sendable {
    /// Weeks in a row that are all alike.
    struct AlikeWeeks: Sendable {
        /// The day numbers from its first Monday up to the Monday after it.
        let days: Range<Int>
        /// From Monday to Sunday.
        let totals: [Int]

        /// Whether a day from Monday to Friday has a tenth less than the middle one of those.
        func isHoliday(_ weekday: Int) -> Bool {
            weekday < 5 && totals[weekday] * 10 < totals[..<5].sorted()[2] * 9
        }
    }

    /// In order, with no gaps.
    private(set) var stretches: [AlikeWeeks] = []

    package init(_ services: [(calendar: ServiceCalendar, amount: Int)]) {
        var totals = [Int](repeating: 0, count: 7)
        // By a week's Monday: how the total of each of its days differs from the week before.
        var steps: [Int: [Int]] = [:]
        func add(_ amount: Int, from day: Int, weeks: Int) {
            let weekday = CivilDate(dayNumber: day).weekday
            steps[day - weekday, default: totals][weekday] += amount
            steps[day - weekday + 7 * weeks, default: totals][weekday] -= amount
        }
        for (calendar, amount) in services {
            for day in calendar.firstDay..<calendar.firstDay + 7 where calendar.runsRegularly(on: day) {
                add(amount, from: day, weeks: (calendar.lastDay - day) / 7 + 1)
            }
            for day in calendar.exceptionDays where calendar.runs(on: day) != calendar.runsRegularly(on: day) {
                add(calendar.runsRegularly(on: day) ? -amount : amount, from: day, weeks: 1)
            }
        }
        let changes = steps.ordered { $0.key < $1.key }
        for (change, next) in zip(changes, changes.dropFirst()) {
            totals = zip(totals, change.value).map { $0 + $1 }
            stretches.append(AlikeWeeks(days: change.key..<next.key, totals: totals))
        }
    }

    package subscript(date: CivilDate) -> Int {
        stretch(holding: date)?.totals[date.weekday] ?? 0
    }

    func isHoliday(_ date: CivilDate) -> Bool {
        stretch(holding: date)?.isHoliday(date.weekday) ?? false
    }

    private func stretch(holding date: CivilDate) -> AlikeWeeks? {
        let index = stretches.partitionPoint { $0.days.upperBound > date.dayNumber }
        return index < stretches.count && stretches[index].days.contains(date.dayNumber) ? stretches[index] : nil
    }
}
