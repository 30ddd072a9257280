import TransitModel
import TransitQuery
import TransitStore

/// Measures one direction of a route at the station where it is busiest within the window.
///
/// The trips' starts would not do, since branches and short trips start in different places.
struct RouteHeadways {
    private struct Station {
        let stop: StoredStop
        var calls: [(pattern: ServedPattern, index: Int)] = []
        /// Of the whole date, so it has no more departures than this.
        var runCount: Int = 0
        /// The earliest that it has in any pattern.
        var position: Int = .max

        mutating func add(call index: Int, of pattern: ServedPattern) {
            calls.append((pattern, index))
            runCount += pattern.runs.count
            position = min(position, pattern.calls[index].call.position)
        }
    }

    private let day: DayOfService

    init(_ day: DayOfService) {
        self.day = day
    }

    /// Nil where riders can board nowhere.
    func headways(of patterns: [ServedPattern]) throws -> Headways? {
        var measured: [(station: Station, times: [Int], departures: Int)] = []
        var most = 0
        for station in try stations(of: patterns) {
            // With no window, the first station settles it unless some of its runs leave together or lead nowhere.
            if !day.hasWindow, let best = measured.first, most == best.station.runCount { break }
            let times = try station.calls.flatMap { try day.departures(of: $0.pattern, from: $0.index) }
            let departures = Set(times).count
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
                let key = try day.schedule.stops[pattern.calls[index].stopKey].stationKey
                // A loop that passes twice is still one trip.
                guard passed.insert(key).inserted else { continue }
                let stop = try day.schedule.stops[key]
                stations[key, default: Station(stop: stop)].add(call: index, of: pattern)
            }
        }
        return stations.values.sorted(byKey: { (-$0.runCount, $0.position, ExactText($0.stop.row.id)) }, using: <)
    }
}
