import TransitModel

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
