/// The days on which one service runs: its `calendar` row, plus and minus its `calendar_dates`.
///
/// Days are numbered from 1970-01-01. The range is never expanded, since feeds end in the year 3000.
package struct ServiceCalendar: Sendable, Equatable {
    package let firstDay: Int
    package let lastDay: Int
    /// Bit 0 is Monday and bit 6 is Sunday. Zero where the service has no `calendar` row.
    package let weekdays: Int
    /// In ascending order, each `dayNumber << 1`, plus 1 if the day is added and not removed.
    package let exceptions: [Int32]

    package init(firstDay: Int, lastDay: Int, weekdays: Int, exceptions: [Int32]) {
        self.firstDay = firstDay.clamped(to: CivilDate.dayNumbers)
        self.lastDay = lastDay.clamped(to: CivilDate.dayNumbers)
        self.weekdays = weekdays & 0x7F
        self.exceptions = exceptions
    }

    package func runs(on date: CivilDate) -> Bool {
        runs(on: date.dayNumber)
    }

    package func runs(on day: Int) -> Bool {
        let index = exceptions.partitionPoint { $0 >> 1 >= day }
        if index < exceptions.count, exceptions[index] >> 1 == day { return exceptions[index] & 1 == 1 }
        return runsRegularly(on: day)
    }

    /// By its `calendar` row alone.
    package func runsRegularly(on day: Int) -> Bool {
        firstDay <= day && day <= lastDay && weekdays >> Gregorian.weekday(ofDay: day) & 1 == 1
    }

    package var exceptionDays: LazyMapSequence<[Int32], Int> { exceptions.lazy.map { Int($0 >> 1) } }

    package var firstRunningDay: Int? { firstRunningDay(from: CivilDate.dayNumbers.lowerBound) }

    package var lastRunningDay: Int? {
        let added = exceptions.last { $0 & 1 == 1 }.map { Int($0 >> 1) }
        return [added, firstRunning(among: stride(from: lastDay, through: firstDay, by: -1))].compactMap { $0 }.max()
    }

    /// The first running day that is not before `start`.
    package func firstRunningDay(from start: Int) -> Int? {
        let coming = exceptions[exceptions.partitionPoint { $0 >> 1 >= start }...]
        let added = coming.first { $0 & 1 == 1 }.map { Int($0 >> 1) }
        let regular = firstRunning(among: stride(from: max(start, firstDay), through: lastDay, by: 1))
        return [added, regular].compactMap { $0 }.min()
    }

    /// This ends soon in any range, since a week can pass without a running day only if an exception removes one.
    private func firstRunning(among days: StrideThrough<Int>) -> Int? {
        weekdays == 0 ? nil : days.first { runs(on: $0) }
    }
}
