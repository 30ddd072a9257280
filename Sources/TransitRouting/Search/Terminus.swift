import TransitModel
import TransitQuery

/// One end of a journey: the stops or the point asked about, and the stops that are a walk from there.
struct Terminus {
    enum Anchor {
        case stop(Int)
        case point(Coordinate)
    }

    struct Access {
        let stop: Int
        let seconds: Int
        /// The nearest of those asked about.
        let anchor: Anchor
    }

    /// Never empty.
    let anchors: [Anchor]
    /// One for each stop. A stop that was asked about is 0 seconds from itself.
    private(set) var access: [Access] = []
    private var indexes: [Int: Int] = [:]

    init(_ place: JourneyPlace, in network: Network, scope: FeedScope) throws {
        switch place.form {
        case .point(let point):
            try point.validate()
            anchors = [.point(point)]
            for walk in try network.footpaths.walks(from: point) { add(walk, from: .point(point)) }
        case .stop(let text):
            let named = try Self.stops(named: text, in: network, scope: scope)
            let stops = try network.schedule.withPlatforms(named).map { try network.stops.index(of: $0.key) }
            anchors = stops.map(Anchor.stop)
            for stop in stops { add(Footpaths.Walk(stop: stop, seconds: 0), from: .stop(stop)) }
            for stop in stops {
                for walk in try network.footpaths.walks(from: stop) { add(walk, from: .stop(stop)) }
            }
        }
    }

    func access(to stop: Int) -> Access? {
        indexes[stop].map { access[$0] }
    }

    /// Modes help to tell namesakes apart. A place that they do not serve will still do, since the rider can walk.
    private static func stops(named text: String, in network: Network, scope: FeedScope) throws -> [StoredStop] {
        do {
            return try network.schedule.stops(named: text, in: scope, servedBy: network.filter)
        } catch let error as TransitError where error.code == .notFound && network.filter.narrowsRoutes {
            return try network.schedule.stops(named: text, in: scope)
        }
    }

    private mutating func add(_ walk: Footpaths.Walk, from anchor: Anchor) {
        let found = Access(stop: walk.stop, seconds: walk.seconds, anchor: anchor)
        if let index = indexes[walk.stop] {
            if walk.seconds < access[index].seconds { access[index] = found }
        } else {
            indexes[walk.stop] = access.count
            access.append(found)
        }
    }
}

extension Terminus.Anchor: Equatable {
    var stop: Int? {
        if case .stop(let stop) = self { stop } else { nil }
    }

    func position(in network: Network) -> Coordinate? {
        switch self {
        case .stop(let stop): network.stops[stop].position
        case .point(let point): point
        }
    }

    /// The zone that its times are read and shown in.
    func zone(in network: Network, scope: FeedScope) throws -> TimeZoneRules {
        let schedule = network.schedule
        return switch self {
        case .stop(let stop): try schedule.zone(schedule.stop(network.stops[stop].key).zoneKey)
        case .point(let point): try schedule.zone(near: point, in: scope)
        }
    }
}
