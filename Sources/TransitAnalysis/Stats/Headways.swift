import TransitModel
import TransitQuery

/// How the times at a stop are read.
///
/// A window is a part of the date on the stop's own clocks, which trips of several service dates may touch. So with a
/// window, times are Unix times. With none, they are the feed's own, from the service date's origin.
struct StopClock {
    static let wholeDate: StopClock = StopClock(window: nil, date: CivilDate(dayNumber: 0), zone: .utc)

    let window: Range<Int>?
    private let date: CivilDate
    let zone: TimeZoneRules

    func holds(_ time: Int) -> Bool {
        window?.contains(time) ?? true
    }

    /// The same, with a window of only one hour of the date, or what its own has of that. Nil leaves it as it is.
    func narrowed(toHour hour: Int?) -> StopClock {
        guard let hour else { return self }
        let start = zone.instant(on: date, secondsOfDay: hour * 3600)
        let times = start..<max(start, zone.instant(on: date, secondsOfDay: (hour + 1) * 3600))
        return StopClock(window: times.clamped(to: window ?? times), date: date, zone: zone)
    }

    /// What the clocks show at a time, in seconds from the start of the date.
    func reading(at time: Int) -> Int {
        time + zone.offset(at: time) - date.dayNumber * Gregorian.secondsPerDay
    }
}

extension StopClock {
    init(_ window: TimeWindow, on date: CivilDate, in zone: TimeZoneRules) {
        let start = zone.instant(on: date, secondsOfDay: window.seconds.lowerBound)
        let end = zone.instant(on: date, secondsOfDay: window.seconds.upperBound)
        // The hour that is skipped in spring may hold the whole window.
        self.init(window: start..<max(start, end), date: date, zone: zone)
    }
}

extension Headways {
    /// `times` are departures in order, all within the clock's window. Those that leave together are one chance
    /// to travel, so there is no headway between them.
    init(times: [Int], on clock: StopClock) {
        self.init()
        let gaps = times.gaps
        count(times, on: clock)
        longestWaitSeconds = clock.window?.count
        guard let first = times.first, let last = times.last else { return }
        meanSeconds = gaps.isEmpty ? nil : (last - first + gaps.count / 2) / gaps.count
        medianSeconds = gaps.median
        let longest = gaps.max()
        longestSeconds = longest
        longestWaitSeconds = clock.window.map { max(first - $0.lowerBound, longest ?? 0, $0.upperBound - last) }
    }

    /// Sets the number of departures, the first and the last, and leaves the headways as they are.
    mutating func count(_ times: [Int], on clock: StopClock) {
        departures = times.count
        firstDepartureTime = times.min().map { ServiceTime.text(seconds: clock.reading(at: $0)) }
        lastDepartureTime = times.max().map { ServiceTime.text(seconds: clock.reading(at: $0)) }
    }
}

extension [Int] {
    /// Of an even number, the mean of the middle two, rounded down.
    var median: Int? {
        let sorted = sorted()
        return isEmpty ? nil : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2
    }

    /// How many different times there are among some that are in order.
    var distinctCount: Int { isEmpty ? 0 : gaps.count + 1 }

    /// From each of some times in order to the next that is later.
    fileprivate var gaps: [Int] { zip(self, dropFirst()).map { $1 - $0 }.filter { $0 > 0 } }
}
