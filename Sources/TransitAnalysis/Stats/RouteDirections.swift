import TransitModel
import TransitQuery
import TransitStore

/// Tells a route's two directions apart, in a feed without `direction_id` too.
struct RouteDirections {
    let day: DayOfService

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

    private func opposes(_ pattern: ServedPattern, _ main: ServedPattern) throws -> Bool {
        guard pattern.pattern == nil || pattern.pattern !== main.pattern else { return false }
        try day.schedule.checkCancellation()
        func way(of served: ServedPattern) throws -> StationSequence<StopKey> {
            StationSequence(
                try served.calls.map { try day.stop($0.stopKey) }.map { ($0.stationKey, $0.row.coordinate) })
        }
        return try way(of: pattern).opposes(way(of: main))
    }
}

/// Measures one direction of a route at the station where it is busiest within the window.
///
/// The trips' starts would not do, since branches and short trips start in different places.
struct RouteHeadways {
    private struct Station {
        let stop: SharedStop
        var calls: [(pattern: ServedPattern, index: Int)] = []
        /// Of the whole date, so it has no more departures than this.
        var runCount: Int = 0
        /// The earliest that it has in any pattern.
        var position: Int = .max

        mutating func add(call index: Int, of pattern: ServedPattern) {
            calls.append((pattern, index))
            runCount += pattern.runs.count
            position = min(position, pattern.calls[index].position)
        }
    }

    let day: DayOfService

    /// Nil where riders can board nowhere.
    func headways(of patterns: [ServedPattern]) throws -> Headways? {
        var measured: [(station: Station, times: [Int], departures: Int)] = []
        var most = 0
        for station in try stations(of: patterns) {
            // With no window, the first station settles it unless some of its runs leave together or lead nowhere.
            if !day.hasWindow, let best = measured.first, most == best.station.runCount { break }
            let times = try station.calls.flatMap { try day.departures(of: $0.pattern, from: $0.index) }.sorted()
            let departures = times.distinctCount
            measured.append((station, times, departures))
            most = max(most, departures)
        }
        let ranked = measured.sorted(byKey: { (-$0.departures, $0.station.position) }, using: <)
        var ofBusiest: Headways?
        // An edge of the window falls between two stops of a trip, so one departure fewer is as busy.
        for (station, times, departures) in ranked where departures >= most - (day.hasWindow ? 1 : 0) {
            let headways = Headways(times: times, on: try day.clock(at: station.stop.key))
            if day.isOftenEnough(headways) { return headways }
            ofBusiest = ofBusiest ?? headways
        }
        return ofBusiest
    }

    /// Those with the most runs first, and of equals the earliest.
    private func stations(of patterns: [ServedPattern]) throws -> [Station] {
        var stations: [StopKey: Station] = [:]
        for pattern in patterns {
            var passed: Set<StopKey> = []
            for index in day.boardings(of: pattern) {
                let key = try day.stop(pattern.calls[index].stopKey).stationKey
                // A loop that passes twice is still one trip.
                guard passed.insert(key).inserted else { continue }
                let stop = try day.stop(key)
                stations[key, default: Station(stop: stop)].add(call: index, of: pattern)
            }
        }
        return stations.values.sorted(byKey: { (-$0.runCount, $0.position, ExactText($0.stop.row.id)) }, using: <)
    }
}

extension DayOfService {
    /// Of direction 0, and of direction 1.
    func headways(of route: ServedRoute) throws -> [Headways?] {
        try RouteDirections(day: self).patternsByDirection(of: route).map(RouteHeadways(day: self).headways(of:))
    }
}
