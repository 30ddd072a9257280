import TransitExport
import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore
import TransitSystem

/// One of a new line's stops, as it is typed.
struct TypedStop: Sendable {
    /// A name or a position.
    let text: String
    /// For a new stop.
    let name: String?

    /// Reads `"Main Street"`, `"52.51,13.44"` or `{"name": "Zoo", "at": "52.51,13.44"}`.
    init(_ node: JSONNode) throws {
        guard node.isObject else {
            (text, name) = (try node.typedText(), nil)
            return
        }
        let values = try EditValues(node, keys: ["name", "at"])
        guard let position = try values.text("at") else { throw EditValues.missing("at", as: "\"52.51,13.44\"") }
        guard Notation.coordinate(position) != nil else {
            throw TransitError(.invalidInput, "\"at\": \"\(position)\" is not a position such as 52.51,13.44")
        }
        (text, name) = (position, try values.text("name"))
    }
}

/// Where a new line calls: at one of the stops that a name means, or at a new one.
struct StopSite {
    /// In metres. A position that is further from all stops, and is nearer with its numbers swapped, is a mistake.
    private static let furthestFromStops: Double = 50_000
    private static let modesOfTheKerb: [Mode] = [.bus, .trolleybus, .coach]

    private let position: Coordinate
    private let name: String?
    /// Stops or stations. A position has none.
    private var stored: [StoredStop] = []

    init(_ typed: TypedStop, in network: DraftNetwork) throws {
        let (schedule, scope) = (network.schedule, try network.scope(ofFeed: nil))
        if let added = network.addedStop(named: typed.text, in: scope), let position = added.stop.position {
            (self.position, name) = (position, added.stop.name)
        } else if let position = Notation.coordinate(typed.text) {
            try Self.validate(position, in: scope, of: schedule)
            (self.position, name) = (position, typed.name)
        } else {
            switch try StopFinder(schedule).whereabouts(of: typed.text, in: scope) {
            case .position(let place, let placeName):
                (position, name) = (place, placeName)
            case .stops(let stops):
                guard let known = try schedule.stops.withPlatforms(stops).compactMap(\.row.coordinate).first else {
                    throw TransitError(
                        .invalidInput, "\"\(typed.text)\" has no position", advice: "Give it as LAT,LON.")
                }
                (position, name, stored) = (known, stops[0].ownName, stops)
            }
        }
    }

    var feeds: [FeedKey] { stored.map(\.key.feed) }

    /// The stops of one direction, in its order.
    static func stops(at sites: [StopSite], reversed: Bool, of route: DraftRoute, in network: DraftNetwork) throws
        -> [DraftStop]
    {
        let order = reversed ? Array(sites.indices.reversed()) : Array(sites.indices)
        return try order.enumerated().map { place, index in
            let heading = Heading(through: order.map { sites[$0].position }, at: place)
            return try sites[index].storedStop(for: route, going: heading, in: network.schedule).map(DraftStop.init)
                ?? sites[index].newStop(number: index + 1, for: route, in: network)
        }
    }

    /// The platform or the side of the street from which vehicles go most nearly that way. Those of a station are only
    /// for their own kind of vehicle, unless one is named outright. A little-used namesake, as in a yard, comes last.
    private func storedStop(for route: DraftRoute, going heading: Heading, in schedule: Schedule) throws -> StoredStop?
    {
        let modes = Self.modesOfTheKerb.contains(route.row.mode) ? Self.modesOfTheKerb : [route.row.mode]
        let candidates = try schedule.stops.withPlatforms(stored).filter {
            $0.key.feed == route.feed.key && $0.row.locationType == 0 && $0.row.coordinate != nil
        }
        let ranked = try candidates.compactMap { stop -> (stop: StoredStop, fit: Int, runs: Int, agreement: Double)? in
            let calls = try schedule.patterns.calls(atStop: stop.key)
            let alike = calls.filter { modes.contains($0.pattern.route?.row.mode ?? .other) }
            guard !alike.isEmpty || stored.contains(where: { $0.key == stop.key }) else { return nil }
            let telling = alike.isEmpty ? calls : alike
            let agreements = try telling.map { call in
                let way = try schedule.patterns.calls(of: call.pattern).map {
                    try $0.stopKey.flatMap { try schedule.stops[$0].row.coordinate }
                }
                return Heading(through: way, at: call.position).agreement(with: heading)
            }
            let runs = try telling.map {
                try schedule.tables.runs.runs(of: $0.pattern.key, takingWheelchairs: false).count
            }
            let agreement = agreements.max() ?? 0
            return (stop, (alike.isEmpty ? 0 : 2) + (agreement > 0 ? 1 : 0), runs.reduce(0, +), agreement)
        }
        let bestFit = ranked.map(\.fit).max()
        let fitting = ranked.filter { $0.fit == bestFit }
        let mostRuns = fitting.map(\.runs).max() ?? 0
        return fitting.filter { $0.runs * 3 >= mostRuns }.max { $0.agreement < $1.agreement }?.stop
    }

    /// In a station it is a further platform. Where the station has pathways none would lead there, so it is outside.
    private func newStop(number: Int, for route: DraftRoute, in network: DraftNetwork) throws -> DraftStop {
        let (schedule, feed) = (network.schedule, route.feed.key)
        let origin = stored.first { $0.key.feed == feed } ?? stored.first
        let made = network.addedStops.first {
            $0.feed == feed && $0.origin == origin?.key && $0.stop.position == position
        }
        if let made { return made.stop }
        var row = Stop(
            feed: route.row.feed, id: "\(route.row.id)-\(number)", name: name ?? "\(route.row.name) stop \(number)")
        (row.latitude, row.longitude) = (position.latitude, position.longitude)
        if let origin, origin.key.feed == feed, origin.row.isStation {
            let ends = try schedule.tables.pathways.pathways(of: feed).flatMap {
                [$0.from.platformKey, $0.to.platformKey]
            }
            if try !ends.contains(where: { try schedule.stops[$0].stationKey == origin.key }) {
                row.parentStation = origin.row.id
            }
        }
        let nearest = try AreaSearch(schedule).nearestStop(to: position, in: FeedScope(route.feed))?.stop
        let neighbour = try schedule.stops.withPlatforms(nearest.map { [$0] } ?? []).first { !$0.row.isStation }
        let stop = try network.draft(of: route.feed).addStop(row, beside: neighbour)
        network.addedStops.append(AddedStop(feed: feed, stop: stop, origin: origin?.key))
        return stop
    }

    private static func validate(_ position: Coordinate, in scope: FeedScope, of schedule: Schedule) throws {
        try position.validate()
        func isNearStops(_ point: Coordinate) throws -> Bool {
            try point.isValid
                && AreaSearch(schedule).nearestStop(to: point, in: scope)?.meters ?? .infinity < furthestFromStops
        }
        guard try !isNearStops(position), try isNearStops(position.swapped) else { return }
        throw TransitError(
            .invalidInput, "\(position.latitude),\(position.longitude) is far from every stop",
            advice: "Give the latitude first, then the longitude.")
    }
}

/// The way in which a vehicle passes a stop: from the stop before it to the one after.
private struct Heading {
    private var east: Double = 0
    private var north: Double = 0

    init(through stops: [Coordinate?], at index: Int) {
        guard let from = stops[max(0, index - 1)], let to = stops[min(stops.count - 1, index + 1)] else { return }
        east = (to.longitude - from.longitude) * cos(from.latitude * Coordinate.radiansPerDegree)
        north = to.latitude - from.latitude
    }

    /// From -1 for the opposite way to 1 for the same.
    func agreement(with other: Heading) -> Double {
        let lengths = ((east * east + north * north) * (other.east * other.east + other.north * other.north))
            .squareRoot()
        return lengths > 0 ? (east * other.east + north * other.north) / lengths : 0
    }
}
