import TransitModel
import TransitQuery
import TransitStore

/// Tells a route's two directions apart, in a feed without `direction_id` too.
struct RouteDirections {
    private let schedule: Schedule

    init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The runs of direction 0, and those of direction 1. A trip with neither goes by the route's busiest pattern.
    func patternsByDirection(of route: ServedRoute) throws -> [[ServedPattern]] {
        func given(_ run: TripRun) -> Int? { run.trip.direction.flatMap { $0 == 0 || $0 == 1 ? $0 : nil } }
        let parts = route.patterns.flatMap { $0.split(by: given) }
        // Of equally busy patterns the earliest leads, so that the order of the feed's rows plays no part.
        let ranks = parts.map { (-$0.runs.count, $0.runs.compactMap(\.span?.lowerBound).min() ?? .max) }
        guard let main = parts.indices.min(by: { ranks[$0] < ranks[$1] }).map({ parts[$0] }) else { return [[], []] }
        let mainDirection = given(main.runs[0]) ?? 0
        var directions: [[ServedPattern]] = [[], []]
        for part in parts {
            let direction = try given(part.runs[0]) ?? (opposes(part, main) ? 1 - mainDirection : mainDirection)
            directions[direction].append(part)
        }
        return directions
    }

    /// Whether it mostly passes the main pattern's stops, or those across the street, in the reverse order.
    private func opposes(_ pattern: ServedPattern, _ main: ServedPattern) throws -> Bool {
        guard pattern.pattern == nil || pattern.pattern !== main.pattern else { return false }
        try schedule.checkCancellation()
        let mainStops = try main.calls.map { try schedule.stops[$0.stopKey] }
        // A hundred calls tell as much as thousands, each of which would be held against every main stop.
        let sample = stride(from: 0, to: pattern.calls.count, by: pattern.calls.count / 100 + 1)
        let nearest = try sample.compactMap { index -> Int? in
            let stop = try schedule.stops[pattern.calls[index].stopKey]
            if let same = mainStops.firstIndex(where: { $0.stationKey == stop.stationKey }) { return same }
            guard let position = stop.row.coordinate else { return nil }
            let distances = mainStops.map { $0.row.coordinate?.distance(to: position) ?? .infinity }
            return distances.indices.min { distances[$0] < distances[$1] }
        }
        return zip(nearest, nearest.dropFirst()).reduce(0) { $0 + ($1.1 - $1.0).signum() } < 0
    }
}
