import TransitStore

/// The service dates that one search can touch.
struct SearchDays {
    struct Day {
        let day: ServiceDay
        /// Bounds on the times of its runs, in the search's time.
        let times: ClosedRange<Int>
    }

    private let direction: Direction
    /// In Unix time.
    private let window: Range<Int>
    private var byZone: IndexMap<ServiceZone, [Day]?> = IndexMap(default: nil)

    init(window: Range<Int>, going direction: Direction) {
        self.direction = direction
        self.window = window
    }

    /// In the order that the search meets them.
    mutating func days(of line: Line, in lineTable: LineTable) -> [Day] {
        switch line.dates {
        case .only(let day, let span):
            return [Day(day: day, times: times(of: span, on: day))]
        case .inZone(let zone):
            if let known = byZone[zone] { return known }
            let days = days(in: lineTable.zones[zone])
            byZone[zone] = days
            return days
        }
    }

    /// Seconds from a date's origin, in the search's time.
    func times(of seconds: ClosedRange<Int>, on day: ServiceDay) -> ClosedRange<Int> {
        let (first, last) = (day.origin + seconds.lowerBound, day.origin + seconds.upperBound)
        return direction == .forward ? first...last : -last ... -first
    }

    private func days(in zone: ServiceZone) -> [Day] {
        let seconds = zone.feed.earliestSeconds...max(zone.feed.earliestSeconds, zone.feed.latestSeconds)
        let days = zone.feed.serviceDays(touching: window, in: zone.rules).map {
            Day(day: $0, times: times(of: seconds, on: $0))
        }
        return direction == .forward ? days : days.reversed()
    }
}
