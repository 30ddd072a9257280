import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service by route, and for the whole feed.
struct RouteReport {
    /// A route that has a trip in the window, and is served often enough.
    private struct MeasuredRoute {
        let route: ServedRoute
        var stats: RouteStats
        var distance: Distance = Distance()
    }

    /// What the lengths of some trips add up to.
    private struct Distance {
        var meters: Double = 0
        var straightMeters: Double = 0
        /// Whether every trip could be measured.
        var isKnown: Bool = true
        /// Of the trips that take time and could be measured.
        var timedMeters: Double = 0
        var timedSeconds: Int = 0

        mutating func add(_ runs: [TripRun], each length: Course.Length?) {
            guard let length else { return isKnown = false }
            meters += Double(runs.count) * length.meters
            straightMeters += Double(runs.count) * length.straightMeters
            timedMeters += Double(runs.count { $0.seconds > 0 }) * length.meters
            timedSeconds += runs.reduce(0) { $0 + $1.seconds }
        }

        static func + (left: Distance, right: Distance) -> Distance {
            Distance(
                meters: left.meters + right.meters, straightMeters: left.straightMeters + right.straightMeters,
                isKnown: left.isKnown && right.isKnown, timedMeters: left.timedMeters + right.timedMeters,
                timedSeconds: left.timedSeconds + right.timedSeconds)
        }
    }

    let day: DayOfService

    func routes() throws -> [RouteStats] {
        try entries(withHeadways: true).map { entry in
            var stats = entry.stats
            stats.totals = try totals(of: [entry])
            return stats
        }
    }

    /// Nil where no route is left.
    func network() throws -> NetworkStats? {
        let entries = try entries(withHeadways: day.query.maxHeadway != nil)
        guard !entries.isEmpty else { return nil }
        var stats = NetworkStats(feed: day.feed.name, serviceDate: day.date)
        var stops: Set<StopKey> = []
        for pattern in entries.flatMap({ $0.route.patterns }) {
            for (call, times) in try day.departures(of: pattern) {
                stops.insert(try day.countedStop(pattern.calls[call].stopKey))
                stats.departures += times.count
            }
        }
        stats.routeCount = entries.count
        stats.stopCount = stops.count
        stats.totals = try totals(of: entries)
        return stats
    }

    private func entries(withHeadways: Bool) throws -> [MeasuredRoute] {
        try day.routes.compactMap { route in
            guard try route.patterns.contains(where: { try !day.runsInWindow(of: $0).isEmpty }) else { return nil }
            var entry = MeasuredRoute(route: route, stats: RouteStats(route: route.row, serviceDate: day.date))
            if withHeadways {
                let headways = try RouteDirections(day: day).patternsByDirection(of: route)
                    .map(RouteHeadways(day: day).headways(of:))
                let served = headways.compactMap { $0 }
                guard day.query.maxHeadway == nil || (!served.isEmpty && served.allSatisfy(day.isOftenEnough)) else {
                    return nil
                }
                (entry.stats.direction0, entry.stats.direction1) = (headways[0], headways[1])
            }
            var paths: [[Coordinate]] = []
            try route.forEachCourse(on: day) { course, pattern in
                let runs = try day.runsInWindow(of: pattern)
                guard !runs.isEmpty else { return }
                entry.distance.add(runs, each: day.length(of: pattern.calls.indices, of: pattern, on: course))
                if day.query.includesPaths { paths.append(course.points(pattern.calls.indices)) }
            }
            if day.query.includesPaths { entry.stats.route.paths = paths.filter { $0.count > 1 }.uniqued() }
            return entry
        }
    }

    /// Trips that start before the window count towards its peaks, and nothing else.
    private func totals(of entries: [MeasuredRoute]) throws -> ServiceTotals {
        var totals = ServiceTotals()
        var (starts, ends, seconds): ([Int], [Int], Int) = ([], [], 0)
        var (underWay, occupied): ([Range<Int>], [Range<Int>]) = ([], [])
        let patterns = entries.flatMap { $0.route.patterns }
        for pattern in patterns {
            try day.schedule.checkCancellation()
            let runs = try day.runsInWindow(of: pattern)
            totals.trips += runs.count
            guard let first = pattern.calls.first, let last = pattern.calls.last else { continue }
            let (startClock, endClock) = (try day.clock(at: first.stopKey), try day.clock(at: last.stopKey))
            for span in runs.compactMap(\.span) {
                starts.append(startClock.reading(at: span.lowerBound))
                ends.append(endClock.reading(at: span.upperBound))
                seconds += span.count
                if span.isEmpty { totals.tripsTakingNoTime += 1 }
            }
            func inWindow(_ span: Range<Int>) -> Range<Int> { span.clamped(to: startClock.window ?? span) }
            underWay += pattern.runs.compactMap(\.span).map(inWindow)
            occupied += pattern.runs.compactMap(day.blocks.occupation(by:)).map(inWindow)
        }
        totals.firstDepartureTime = starts.min().map(ServiceTime.text(seconds:))
        totals.lastDepartureTime = starts.max().map(ServiceTime.text(seconds:))
        totals.lastArrivalTime = ends.max().map(ServiceTime.text(seconds:))
        totals.revenueHours = Double(hoursIn: seconds)
        totals.peakTrips = Self.peak(of: underWay)
        if patterns.contains(where: { $0.runs.contains { $0.trip.blockID != nil } }) {
            totals.peakVehicles = Self.peak(of: occupied)
        }
        let distance = entries.map(\.distance).reduce(Distance(), +)
        if distance.isKnown {
            totals.revenueKilometers = (distance.meters / 1000).rounded(toOneIn: 100)
            totals.straightKilometers = (distance.straightMeters / 1000).rounded(toOneIn: 100)
        }
        if distance.timedMeters > 0 {
            totals.speed = (distance.timedMeters / Double(distance.timedSeconds) * 3.6).rounded(toOneIn: 100)
        }
        return totals
    }

    /// The most spans that overlap at any time.
    private static func peak(of spans: [Range<Int>]) -> Int {
        let spans = spans.filter { !$0.isEmpty }
        let ends = spans.map(\.upperBound).sorted()
        var (peak, ended) = (0, 0)
        for (started, start) in zip(1..., spans.map(\.lowerBound).sorted()) {
            while ends[ended] <= start { ended += 1 }
            peak = max(peak, started - ended)
        }
        return peak
    }
}
