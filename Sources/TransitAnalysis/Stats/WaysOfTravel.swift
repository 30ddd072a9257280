import TransitModel
import TransitStore
import TransitSystem

/// How the trips of a pattern pass through a stop.
struct Passage: Hashable {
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
struct WaysOfTravel {
    private struct Way {
        /// That of its busiest passage.
        let heading: Double?
        var directions: [Int: Int] = [:]
        var previous: Set<StopKey> = []
        var next: Set<StopKey> = []
        var times: [Int] = []

        func admits(_ passage: Passage, heading other: Double?) -> Bool {
            // Both directions of a route may use one spur, and leave it by the same street.
            guard directions[passage.route, default: passage.direction] == passage.direction else { return false }
            if passage.next.map(next.contains) == true { return true }
            if passage.next.map(previous.contains) == true || passage.previous.map(next.contains) == true {
                return false
            }
            if passage.previous.map(previous.contains) == true { return true }
            // An express shares neither neighbour with the trains that stop everywhere.
            guard let heading, let other else { return true }
            return cos(heading - other) > cos(.pi / 4)
        }
    }

    private var ways: [Way] = []

    /// The departures of each way.
    var times: [[Int]] { ways.map(\.times) }

    /// Add the busiest passages first. `place` is where they leave, and `next` where this one calls next.
    mutating func add(_ times: [Int], by passage: Passage, from place: Coordinate?, to next: Coordinate?) {
        let heading = Self.heading(from: place, to: next)
        let index = ways.firstIndex { $0.admits(passage, heading: heading) } ?? ways.count
        if index == ways.count { ways.append(Way(heading: heading)) }
        ways[index].directions[passage.route] = passage.direction
        if let previous = passage.previous { ways[index].previous.insert(previous) }
        if let next = passage.next { ways[index].next.insert(next) }
        ways[index].times += times
    }

    /// In radians from north.
    private static func heading(from start: Coordinate?, to end: Coordinate?) -> Double? {
        guard let start, let end, start.isMappable, end.isMappable, start != end else { return nil }
        let east = sin((end.longitude - start.longitude) * Coordinate.radiansPerDegree)
        let north = sin((end.latitude - start.latitude) * Coordinate.radiansPerDegree)
        return atan2(east * cos(end.latitude * Coordinate.radiansPerDegree), north)
    }
}
