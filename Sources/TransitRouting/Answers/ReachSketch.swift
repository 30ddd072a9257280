import TransitModel
import TransitQuery
import TransitStore

/// What a map of all that is in reach shows besides: where and when the rider sets out, and the lines that get there.
package struct ReachSketch: Sendable {
    /// The stretches of one route on which some quickest journey rides.
    package struct RiddenRoute: Sendable {
        package let route: Route
        package let paths: [[Coordinate]]
    }

    package let origin: Coordinate?
    /// Nil for a bare position.
    package let originName: String?
    package let start: Timestamp
    /// The one that brings riders to most stops comes first.
    package let routes: [RiddenRoute]
}

extension Router {
    /// `quickest` are the arrivals of `search` that nothing beats.
    func sketch(
        from origin: JourneyEnd, named placeName: String?, at start: Int, by search: Search, quickest: [Arrival]
    ) throws -> ReachSketch {
        // Each line's rides are widened into one.
        var rides: [LineIndex: (leg: Itinerary.Leg, count: Int)] = [:]
        var order: [LineIndex] = []
        for leg in quickest.flatMap({ search.itinerary(endingWith: $0).legs }) {
            if rides[leg.line.index] == nil { order.append(leg.line.index) }
            var (widest, count) = rides[leg.line.index] ?? (leg, 0)
            (widest.from, widest.to) = (min(widest.from, leg.from), max(widest.to, leg.to))
            rides[leg.line.index] = (widest, count + 1)
        }
        let ridden = try order.compactMap { rides[$0] }.compactMap { leg, count in
            try schedule.checkCancellation()
            let stopToStop = (leg.from..<leg.to.advanced(by: 1)).compactMap { stops[leg.line.stops[$0].stop].position }
            return try run(leg.run).trip.route.map { (route: $0, path: try track(of: leg) ?? stopToStop, count: count) }
        }
        let routes = ridden.grouped { $0.route.key }.sorted(byKey: { $0.reduce(0) { $0 + $1.count } }, using: >)
        let place = origin.locations[0]
        var name = placeName
        if case .stop(let index) = place { name = try schedule.stops.station(of: stop(index)).row.name }
        return ReachSketch(
            origin: stops.position(of: place), originName: name, start: try timestamp(start, at: place),
            routes: routes.map { ReachSketch.RiddenRoute(route: $0[0].route.row, paths: $0.map(\.path)) })
    }
}
