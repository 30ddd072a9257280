import TransitModel
import TransitQuery
import TransitStore

/// Sums up a day of service by stop.
struct StopReport {
    private typealias Flow = (passage: Passage, times: [Int])

    private let day: DayOfService

    init(_ day: DayOfService) {
        self.day = day
    }

    /// The busiest first.
    func stops() throws -> [StopStats] {
        var flows: [StopKey: [Flow]] = [:]
        for (index, route) in day.routes.enumerated() {
            for (direction, patterns) in try RouteDirections(day.schedule).patternsByDirection(of: route).enumerated() {
                for pattern in patterns {
                    let stations = try pattern.calls.map { try day.schedule.stops[$0.stopKey].stationKey }
                    let previous = Self.predecessors(in: stations)
                    let next = Array(Self.predecessors(in: stations.reversed()).reversed())
                    for (call, times) in try day.departures(of: pattern) {
                        let passage = Passage(
                            route: index, direction: direction, previous: previous[call], next: next[call])
                        flows[try day.countedStop(pattern.calls[call].stopKey), default: []].append((passage, times))
                    }
                }
            }
        }
        return try flows.compactMap { try stats(of: day.schedule.stops[$0.key], from: $0.value) }
            .sorted(byKey: { (-$0.headways.departures, ExactText($0.stop.id)) }, using: <)
    }

    /// It counts all departures, and has the headways of the busiest way that is served often enough.
    private func stats(of stop: StoredStop, from flows: [Flow]) throws -> StopStats? {
        try day.schedule.checkCancellation()
        let busiestFirst = flows.grouped { $0.passage }
            .map { (passage: $0[0].passage, times: $0.flatMap { $0.times }) }
            .sorted(byKey: { (-$0.times.count, $0.passage.route, $0.times.min() ?? 0) }, using: <)
        var ways = WaysOfTravel()
        for (passage, times) in busiestFirst {
            let next = try passage.next.flatMap { try day.schedule.stops[$0].row.coordinate }
            ways.add(times, by: passage, from: stop.row.coordinate, to: next)
        }
        let clock = try day.clock(at: stop.key)
        let ranked = ways.times.sorted(byKey: { Set($0).count }, using: >).lazy.map { Headways(times: $0, on: clock) }
        guard let headways = ranked.first(where: day.isOftenEnough) else { return nil }
        var stats = StopStats(stop: stop.row, serviceDate: day.date)
        stats.routes = flows.map(\.passage.route).uniqued().map { day.routes[$0].row }
        stats.headways = headways
        stats.headways.count(flows.flatMap { $0.times }, on: clock)
        return stats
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
