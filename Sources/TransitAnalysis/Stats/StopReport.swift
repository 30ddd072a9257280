import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Sums up a day of service by stop.
struct StopReport {
    private typealias Flow = (passage: StopPassage, times: [Int])

    let day: DayOfService

    /// The busiest first.
    func stops() throws -> [StopStats] {
        try keyedStops().map(\.stats).sorted(byKey: { (-$0.headways.departures, ExactText($0.stop.id)) }, using: <)
    }

    /// In no order.
    func keyedStops() throws -> [(key: StopKey, stats: StopStats)] {
        var flows: [StopKey: [Flow]] = [:]
        for (index, route) in day.routes.enumerated() {
            for (direction, patterns) in try RouteDirections(day: day).patternsByDirection(of: route).enumerated() {
                for pattern in patterns {
                    let stations = try pattern.calls.map { try day.stop($0.stopKey).stationKey }
                    let previous = Self.predecessors(in: stations)
                    let next = Array(Self.predecessors(in: stations.reversed()).reversed())
                    for (call, times) in try day.departures(of: pattern) {
                        let passage = StopPassage(
                            route: index, direction: direction, previous: previous[call], next: next[call])
                        flows[try day.countedStop(pattern.calls[call].stopKey), default: []].append((passage, times))
                    }
                }
            }
        }
        return try flows.compactMap { key, flows in try stats(of: day.stop(key), from: flows).map { (key, $0) } }
    }

    /// It counts all departures, and has the headways of the busiest way that is served often enough.
    private func stats(of stop: SharedStop, from flows: [Flow]) throws -> StopStats? {
        try day.schedule.checkCancellation()
        let (ways, clock) = (try ways(from: stop, of: flows), try day.clock(at: stop.key))
        let ranked = ways.lazy.map { Headways(times: $0, on: clock) }
        guard let headways = ranked.first(where: day.isOftenEnough) else { return nil }
        var stats = StopStats(stop: stop.row, serviceDate: day.date)
        stats.routes = flows.map(\.passage.route).uniqued().map { day.routes[$0].row }
        stats.headways = headways
        if ways.count > 1 { stats.headways.count(flows.flatMap { $0.times }, on: clock) }
        return stats
    }

    /// The departures of each way of travel in order, with the busiest way first.
    private func ways(from stop: SharedStop, of flows: [Flow]) throws -> [[Int]] {
        guard flows.count > 1 else { return [flows[0].times.sorted()] }
        let busiestFirst = flows.grouped { $0.passage }
            .map { (passage: $0[0].passage, times: $0.flatMap { $0.times }) }
            .sorted(byKey: { (-$0.times.count, $0.passage.route, $0.times.min() ?? 0) }, using: <)
        var ways = WaysOfTravel()
        for (passage, times) in busiestFirst {
            let next = try passage.next.flatMap { try day.stop($0).row.coordinate }
            ways.add(times, by: passage, from: stop.row.coordinate, to: next)
        }
        let times = ways.times
        return times.count == 1 ? times : times.sorted(byKey: { $0.distinctCount }, using: >)
    }

    /// For each call, the last station before it that is another.
    private static func predecessors(in stations: [StopKey]) -> [StopKey?] {
        var before: StopKey?
        return stations.indices.map { index in
            if index > 0, stations[index - 1] != stations[index] { before = stations[index - 1] }
            return before
        }
    }
}

/// How the trips of a pattern pass through a stop.
private struct StopPassage: Hashable {
    /// The route's place among the day's routes, and which of its two directions.
    let route: Int
    let direction: Int
    /// The stations before and after.
    let previous: StopKey?
    let next: StopKey?
}

/// Sorts the departures from one place by the way that they go.
///
/// `direction_id` alone cannot tell, since one route's 0 may be another's 1.
private struct WaysOfTravel {
    private struct WayOfTravel {
        /// That of its busiest passage.
        let heading: Double?
        var directions: [Int: Int]
        var previous: Set<StopKey>
        var next: Set<StopKey>
        var times: [Int]

        func admits(_ other: WayOfTravel) -> Bool {
            // Both directions of a route may use one spur, and leave it by the same street.
            guard other.directions.allSatisfy({ directions[$0, default: $1] == $1 }) else { return false }
            if !other.next.isDisjoint(with: next) { return true }
            guard other.next.isDisjoint(with: previous), other.previous.isDisjoint(with: next) else { return false }
            if !other.previous.isDisjoint(with: previous) { return true }
            // An express shares neither neighbour with the trains that stop everywhere.
            guard let heading, let otherHeading = other.heading else { return true }
            return cos(heading - otherHeading) > cos(.pi / 4)
        }

        mutating func join(_ other: WayOfTravel) {
            directions.merge(other.directions) { own, _ in own }
            previous.formUnion(other.previous)
            next.formUnion(other.next)
            times += other.times
        }
    }

    private var ways: [WayOfTravel] = []

    /// The departures of each way, in order.
    var times: [[Int]] { ways.map { $0.times.sorted() } }

    /// Add the busiest passages first. `place` is where they leave, and `next` where this one calls next.
    mutating func add(_ times: [Int], by passage: StopPassage, from place: Coordinate?, to next: Coordinate?) {
        let way = WayOfTravel(
            heading: Self.heading(from: place, to: next), directions: [passage.route: passage.direction],
            previous: passage.previous.map { [$0] } ?? [], next: passage.next.map { [$0] } ?? [], times: times)
        guard let index = ways.firstIndex(where: { $0.admits(way) }) else { return ways.append(way) }
        ways[index].join(way)
        // It may come from where one way does and go where another does, which shows that those are one.
        while let linked = ways[(index + 1)...].firstIndex(where: ways[index].admits) {
            let other = ways.remove(at: linked)
            ways[index].join(other)
        }
    }

    /// In radians from north.
    private static func heading(from start: Coordinate?, to end: Coordinate?) -> Double? {
        guard let start, let end, start.isMappable, end.isMappable, start != end else { return nil }
        let east = sin((end.longitude - start.longitude) * Coordinate.radiansPerDegree)
        let north = sin((end.latitude - start.latitude) * Coordinate.radiansPerDegree)
        return atan2(east * cos(end.latitude * Coordinate.radiansPerDegree), north)
    }
}
