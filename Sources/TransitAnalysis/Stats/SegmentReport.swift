import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service by pairs of stops that follow each other.
struct SegmentReport {
    private struct Ends: Hashable {
        let from: StopKey
        let to: StopKey
    }

    private struct SegmentTotals {
        var times: [Int] = []
        var routes: [Route] = []
        var travelSeconds: [Int] = []
        /// The course that most trips take.
        var way: (trips: Int, length: Course.Length?, path: [Coordinate]?) = (0, nil, nil)
    }

    private let day: DayOfService

    init(_ day: DayOfService) {
        self.day = day
    }

    /// The busiest first.
    func segments() throws -> [SegmentStats] {
        var tallies: [Ends: SegmentTotals] = [:]
        for route in day.routes {
            try route.forEachCourse(in: day.schedule) { course, pattern in
                for index in pattern.calls.indices.dropLast() {
                    try day.schedule.checkCancellation()
                    let (start, end) = (pattern.calls[index], pattern.calls[index + 1])
                    let ends = Ends(from: try day.countedStop(start.stopKey), to: try day.countedStop(end.stopKey))
                    guard ends.from != ends.to, day.isAsked(start.stopKey) || day.isAsked(end.stopKey) else { continue }
                    try add(
                        index, of: pattern, on: course, route: route.row, to: &tallies[ends, default: SegmentTotals()])
                }
            }
        }
        return try tallies.compactMap { try stats(of: $0.key, from: $0.value) }
            .sorted(byKey: { (-$0.headways.departures, ExactText($0.from.id), ExactText($0.to.id)) }, using: <)
    }

    /// Adds the runs from the pattern's call at `index` to its next.
    private func add(
        _ index: Int, of pattern: ServedPattern, on course: Course, route: Route, to tally: inout SegmentTotals
    )
        throws
    {
        let (start, end) = (pattern.calls[index].call, pattern.calls[index + 1].call)
        let clock = try day.clock(at: pattern.calls[index].stopKey)
        var times: [Int] = []
        for run in pattern.runs where clock.holds(run.departure(from: start)) {
            times.append(run.departure(from: start))
            tally.travelSeconds.append(
                max(0, run.timed.seconds(at: end).arrival - run.timed.seconds(at: start).departure))
        }
        guard !times.isEmpty else { return }
        tally.times += times
        // All trips of one route are added before those of the next.
        if tally.routes.last?.id != route.id { tally.routes.append(route) }
        guard times.count > tally.way.trips else { return }
        let calls = index..<index + 2
        let path = day.query.includesPaths ? course.points(calls) : []
        tally.way = (times.count, day.length(of: calls, of: pattern, on: course), path.count > 1 ? path : nil)
    }

    private func stats(of ends: Ends, from tally: SegmentTotals) throws -> SegmentStats? {
        let headways = Headways(times: tally.times, on: try day.clock(at: ends.from))
        guard let travelSeconds = tally.travelSeconds.median, day.isOftenEnough(headways) else { return nil }
        var stats = SegmentStats(
            from: try day.schedule.stops[ends.from].row, to: try day.schedule.stops[ends.to].row, serviceDate: day.date)
        stats.routes = tally.routes
        stats.headways = headways
        stats.distance = tally.way.length?.meters.rounded(toOneIn: 10)
        stats.straightDistance = tally.way.length?.straightMeters.rounded(toOneIn: 10)
        stats.travelSeconds = travelSeconds
        stats.path = tally.way.path
        return stats
    }
}
