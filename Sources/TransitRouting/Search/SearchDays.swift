import TransitQuery

/// The service dates that one search can touch.
struct SearchDays {
    struct Day {
        let day: ServiceDay
        /// Bounds on the times of its runs, in the search's time.
        let times: ClosedRange<Int>
    }

    private let schedule: Schedule
    private let direction: Direction
    /// In Unix time.
    private let window: Range<Int>
    private let byZone: KeyCache<[Day]> = KeyCache()

    init(window: Range<Int>, going direction: Direction, in schedule: Schedule) {
        self.schedule = schedule
        self.direction = direction
        self.window = window
    }

    /// In the order that the search meets them.
    func days(of line: Line) throws -> [Day] {
        switch line.source {
        case .scheduled(let runs): try days(inZone: runs.pattern.zoneKey)
        case .live(let run, let lane): [Day(day: run.day, times: times(of: lane.span, on: run.day))]
        case .added(let trip, let lane): [Day(day: trip.day, times: times(of: lane.span, on: trip.day))]
        }
    }

    /// Seconds from a date's origin, in the search's time.
    func times(of seconds: ClosedRange<Int>, on day: ServiceDay) -> ClosedRange<Int> {
        let (first, last) = (day.origin + seconds.lowerBound, day.origin + seconds.upperBound)
        return direction == .forward ? first...last : -last ... -first
    }

    private func days(inZone key: Int) throws -> [Day] {
        try byZone.value(for: key) {
            let feed = try schedule.feed(of: key)
            let seconds = feed.earliestSeconds...max(feed.earliestSeconds, feed.latestSeconds)
            let days = feed.serviceDays(touching: window, in: try schedule.zone(key)).map {
                Day(day: $0, times: times(of: seconds, on: $0))
            }
            return direction == .forward ? days : days.reversed()
        }
    }
}
