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
        /// Places in `day.routes`.
        var routes: [Int] = []
        var travelSeconds: [Int] = []
        /// The course that most trips take.
        var way: (trips: Int, length: Course.Length?, path: [Coordinate]?) = (0, nil, nil)
    }

    let day: DayOfService

    /// The busiest first.
    func segments() throws -> [SegmentStats] {
        var totals: [Ends: SegmentTotals] = [:]
        for (number, route) in day.routes.enumerated() {
            try route.forEachCourse(in: day.schedule, position: day.position) { course, pattern in
                for index in pattern.calls.indices.dropLast() {
                    try day.schedule.checkCancellation()
                    let (start, end) = (pattern.calls[index], pattern.calls[index + 1])
                    let ends = Ends(from: try day.countedStop(start.stopKey), to: try day.countedStop(end.stopKey))
                    guard ends.from != ends.to, day.isAsked(start.stopKey) || day.isAsked(end.stopKey) else { continue }
                    try add(
                        index, of: pattern, on: course, route: number, to: &totals[ends, default: SegmentTotals()])
                }
            }
        }
        return try totals.compactMap { try stats(of: $0.key, from: $0.value) }
            .sorted(byKey: { (-$0.headways.departures, ExactText($0.from.id), ExactText($0.to.id)) }, using: <)
    }

    /// Adds the runs from the pattern's call at `index` to its next.
    private func add(
        _ index: Int, of pattern: ServedPattern, on course: Course, route: Int, to totals: inout SegmentTotals
    ) throws {
        let (start, end) = (pattern.calls[index], pattern.calls[index + 1])
        let clock = try day.clock(at: pattern.calls[index].stopKey)
        let earlierCount = totals.times.count
        for run in pattern.runs where clock.holds(run.departure(from: start)) {
            totals.times.append(run.departure(from: start))
            totals.travelSeconds.append(max(0, run.seconds(at: end).arrival - run.seconds(at: start).departure))
        }
        let trips = totals.times.count - earlierCount
        guard trips > 0 else { return }
        // All trips of one route are added before those of the next.
        if totals.routes.last != route { totals.routes.append(route) }
        guard trips > totals.way.trips else { return }
        let calls = index..<index + 2
        let path = day.query.includesPaths ? course.points(calls) : []
        totals.way = (trips, day.length(of: calls, of: pattern, on: course), path.count > 1 ? path : nil)
    }

    private func stats(of ends: Ends, from totals: SegmentTotals) throws -> SegmentStats? {
        let headways = Headways(times: totals.times.sorted(), on: try day.clock(at: ends.from))
        guard let travelSeconds = totals.travelSeconds.median, day.isOftenEnough(headways) else { return nil }
        var stats = SegmentStats(
            from: try day.stop(ends.from).row, to: try day.stop(ends.to).row, serviceDate: day.date)
        stats.routes = totals.routes.map { day.routes[$0].row }
        stats.headways = headways
        stats.distance = totals.way.length?.meters.rounded(toOneIn: 10)
        stats.straightDistance = totals.way.length?.straightMeters.rounded(toOneIn: 10)
        stats.travelSeconds = travelSeconds
        stats.path = totals.way.path
        return stats
    }
}
