import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service by route, and for the whole feed.
struct RouteReport {
    /// A route that has a trip in the window, and is served often enough.
    private struct Entry {
        let route: ServedRoute
        var stats: RouteStats
        var meters: Double = 0
        /// Of the trips that take time.
        var timedMeters: Double = 0
    }

    private let day: DayOfService
    private let blocks: Blocks

    init(_ day: DayOfService) {
        self.day = day
        blocks = Blocks(day.allPatterns)
    }

    func routes() throws -> [RouteStats] {
        try entries().map { entry in
            var stats = entry.stats
            stats.totals = totals(of: [entry])
            return stats
        }
    }

    /// Nil where no route is left.
    func network() throws -> NetworkStats? {
        let entries = try entries()
        guard !entries.isEmpty else { return nil }
        let stops = try StopReport(day).departures(of: entries.map(\.route))
        var stats = NetworkStats(feed: day.feed.name, serviceDate: day.date)
        stats.routeCount = entries.count
        stats.stopCount = stops.count
        stats.departures = stops.values.reduce(0) { $0 + $1.times.count }
        stats.totals = totals(of: entries)
        return stats
    }

    private func entries() throws -> [Entry] {
        try day.routes.compactMap { route in
            guard route.runs.contains(where: day.isInWindow) else { return nil }
            let headways = try RouteDirections(day.schedule).patternsByDirection(of: route).map(headways(of:))
            let served = headways.compactMap { $0 }
            guard day.query.maxHeadway == nil || (!served.isEmpty && served.allSatisfy(day.isOftenEnough)) else {
                return nil
            }
            var entry = Entry(route: route, stats: RouteStats(route: route.row, serviceDate: day.date))
            (entry.stats.direction0, entry.stats.direction1) = (headways[0], headways[1])
            var paths: [[Coordinate]] = []
            try route.forEachCourse(in: day.schedule) { course, pattern in
                let count = pattern.runs.count(where: day.isInWindow)
                let timedCount = pattern.runs.count { $0.seconds > 0 && day.isInWindow($0) }
                let length = course.meters(pattern.calls.indices)
                if length == nil, count > 0, pattern.calls.count > 1 {
                    day.schedule.settings.onNote(
                        "Kilometres leave out trips of route \(route.row.name) whose stops have no positions.")
                }
                let meters = length ?? 0
                entry.meters += Double(count) * meters
                entry.timedMeters += Double(timedCount) * meters
                if day.query.includesPaths, count > 0 { paths.append(course.points(pattern.calls.indices)) }
            }
            if day.query.includesPaths { entry.stats.route.paths = paths.filter { $0.count > 1 }.uniqued() }
            return entry
        }
    }

    /// At the station that most of the trips leave, and of several the earliest. Their starts would not do: branches
    /// and short trips start in different places.
    private func headways(of patterns: [ServedPattern]) throws -> Headways? {
        var stations: [StopKey: (trips: Int, position: Int, calls: [(pattern: Int, call: PatternStop)])] = [:]
        for (index, pattern) in patterns.enumerated() {
            for (call, stop) in pattern.calls where call.canBoard && day.isAsked(stop) {
                let key = try day.schedule.stops[stop].stationKey
                var station = stations.removeValue(forKey: key) ?? (0, call.position, [])
                // A loop that passes twice is still one trip.
                if station.calls.last?.pattern != index {
                    station.trips += pattern.runs.count
                    station.position = min(station.position, call.position)
                    station.calls.append((index, call))
                }
                stations[key] = station
            }
        }
        let ranked = try stations.map { key, station in
            (rank: (-station.trips, station.position, ExactText(try day.schedule.stops[key].row.id)), station.calls)
        }
        guard let (_, calls) = ranked.min(by: { $0.rank < $1.rank }) else { return nil }
        let times = try calls.flatMap { try day.departures(of: patterns[$0.pattern].runs, from: $0.call) }
        return Headways(times: times, window: day.window)
    }

    /// Trips that start before the window count towards its peaks, and nothing else.
    private func totals(of entries: [Entry]) -> ServiceTotals {
        let runs: [TripRun] = entries.flatMap { $0.route.runs }
        let meters: Double = entries.reduce(0) { $0 + $1.meters }
        let timedMeters: Double = entries.reduce(0) { $0 + $1.timedMeters }
        let counted = runs.filter(day.isInWindow)
        let spans = counted.compactMap(\.span)
        let seconds = spans.reduce(0) { $0 + $1.count }
        var totals = ServiceTotals()
        totals.trips = counted.count
        totals.firstDepartureTime = spans.map(\.lowerBound).min().map(ServiceTime.text(seconds:))
        totals.lastDepartureTime = spans.map(\.lowerBound).max().map(ServiceTime.text(seconds:))
        totals.lastArrivalTime = spans.map(\.upperBound).max().map(ServiceTime.text(seconds:))
        totals.revenueHours = Double(hoursIn: seconds)
        totals.revenueKilometers = (meters / 1000).rounded(toOneIn: 100)
        totals.tripsTakingNoTime = spans.count { $0.isEmpty }
        if seconds > 0, timedMeters > 0 { totals.speed = (timedMeters / Double(seconds) * 3.6).rounded(toOneIn: 100) }
        totals.peakTrips = peak(of: runs.compactMap(\.span))
        if runs.contains(where: { $0.trip.blockID != nil }) {
            totals.peakVehicles = peak(of: runs.compactMap(blocks.occupation(by:)))
        }
        return totals
    }

    /// The most spans that overlap at any time within the window.
    private func peak(of spans: [Range<Int>]) -> Int {
        let spans = spans.map { $0.clamped(to: day.window ?? $0) }.filter { !$0.isEmpty }
        let ends = spans.map(\.upperBound).sorted()
        var (peak, ended) = (0, 0)
        for (started, start) in zip(1..., spans.map(\.lowerBound).sorted()) {
            while ends[ended] <= start { ended += 1 }
            peak = max(peak, started - ended)
        }
        return peak
    }
}
