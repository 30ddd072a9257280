import TransitModel
import TransitQuery
import TransitStore

/// Measures one direction of a route at the station where it is busiest within the window.
///
/// The trips' starts would not do, since branches and short trips start in different places.
struct RouteHeadways {
    private struct Station {
        var times: [Int] = []
        /// The earliest that it has in any pattern.
        var position: Int = .max

        mutating func add(_ departures: [Int], at position: Int) {
            times += departures
            self.position = min(self.position, position)
        }
    }

    private let day: DayOfService

    init(_ day: DayOfService) {
        self.day = day
    }

    /// Nil where riders can board nowhere.
    func headways(of patterns: [ServedPattern]) throws -> Headways? {
        var stations: [StopKey: Station] = [:]
        for pattern in patterns {
            var passed: Set<StopKey> = []
            for (index, times) in try day.departures(of: pattern) {
                let (call, stop) = pattern.calls[index]
                let key = try day.schedule.stops[stop].stationKey
                // A loop that passes twice is still one trip.
                guard passed.insert(key).inserted else { continue }
                stations[key, default: Station()].add(times, at: call.position)
            }
        }
        let ranked = try stations.map { key, station in
            (stop: try day.schedule.stops[key], station: station, departures: Set(station.times).count)
        }.sorted(byKey: { (-$0.departures, $0.station.position, ExactText($0.stop.row.id)) }, using: <)
        guard let most = ranked.first?.departures else { return nil }
        var ofBusiest: Headways?
        // An edge of the window falls between two stops of a trip, so one departure fewer is as busy.
        for (stop, station, departures) in ranked where departures >= most - (day.hasWindow ? 1 : 0) {
            let headways = Headways(times: station.times, on: try day.clock(at: stop.key))
            if day.isOftenEnough(headways) { return headways }
            ofBusiest = ofBusiest ?? headways
        }
        return ofBusiest
    }
}
