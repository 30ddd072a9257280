import TransitModel
import TransitStore
import TransitStreets

/// Walking along streets, between places that both join one. Every other walk is as `StraightWalks` has it.
///
/// No street is shorter than the straight line, so the straight walks say which stops are worth asking about.
final class StreetWalks: Walking {
    private enum Way {
        case straight
        case streets(StreetWalker, to: StreetJoin, meters: Double)
        /// The streets are the way, and it is too long.
        case tooFar
    }

    /// In metres.
    private static let fewSteps: Double = 25

    let map: StreetMap
    private let straight: StraightWalks
    /// The same across a ferry's water too, where a street may have a bridge.
    private let anyLine: StraightWalks
    /// Nil where it has not been looked for, and then nil again where there is none.
    // It is read for every walk, and no change to it calls out, so access is not checked.
    @exclusivity(unchecked) private var joinOfStop: IndexMap<RoutingStop, StreetJoin??> = IndexMap(default: nil)
    private var joinOfPoint: [Coordinate: StreetJoin?] = [:]

    init(on map: StreetMap, otherwise straight: StraightWalks) {
        self.map = map
        self.straight = straight
        anyLine = StraightWalks(settings: straight.settings, stops: straight.stops)
    }

    private var settings: WalkSettings { straight.settings }

    func walks(from location: Location) throws -> [Walk] {
        try walks(from: location, upTo: settings.maxMeters)
    }

    /// Those of the walks that are at most some metres long, and those within a station.
    func walks(from location: Location, upTo meters: Double) throws -> [Walk] {
        var shorter = settings
        shorter.maxMeters = meters
        guard let start = try join(location) else {
            return try StraightWalks(settings: shorter, stops: straight.stops, waters: straight.waters)
                .walks(from: location)
        }
        let candidates = try StraightWalks(settings: shorter, stops: straight.stops).walks(from: location)
        let walker = StreetWalker(at: start, meters: meters)
        let station = straight.station(of: location)
        return try candidates.compactMap { walk in
            guard station == nil || station != straight.station(of: .stop(walk.stop)) else { return walk }
            switch try way(for: walker, to: .stop(walk.stop), straightSeconds: walk.seconds) {
            case .straight:
                return straight.waters.isEmpty || straight.isInReach(from: location, to: .stop(walk.stop)) ? walk : nil
            case .streets(_, _, let meters):
                return Walk(stop: walk.stop, seconds: max(walk.seconds, settings.seconds(meters: meters)))
            case .tooFar: return nil
            }
        }
    }

    func footpaths(from stop: StopIndex) throws -> Footpaths {
        guard try join(.stop(stop)) != nil else { return try straight.footpaths(from: stop) }
        return Footpaths(listed: try walks(from: .stop(stop)))
    }

    func isInReach(from start: Location, to end: Location) throws -> Bool {
        guard anyLine.isInReach(from: start, to: end) else { return false }
        return switch try way(from: start, to: end) {
        case .straight: straight.isInReach(from: start, to: end)
        case .streets: true
        case .tooFar: false
        }
    }

    /// Where transfers.txt joins two stops that the streets do not, there is a way that they lack, so it is straight.
    func seconds(from start: Location, to end: Location) throws -> Int {
        let least = straight.seconds(from: start, to: end)
        guard case .streets(_, _, let meters) = try way(from: start, to: end) else { return least }
        return max(least, settings.seconds(meters: meters))
    }

    /// Nil where the walk does not follow streets.
    func route(from start: Location, to end: Location, withPath: Bool = false) throws -> StreetRoute? {
        guard case .streets(let walker, let target, _) = try way(from: start, to: end) else { return nil }
        return try map.route(for: walker, to: target, withPath: withPath)
    }

    /// Nil for a place that is off the streets.
    func join(_ location: Location) throws -> StreetJoin? {
        switch location {
        case .stop(let stop):
            if let known = joinOfStop[stop] { return known }
            let join = try straight.stops[stop].position.flatMap {
                try map.join($0, as: .stop, stepFree: settings.avoidsSteps)
            }
            joinOfStop[stop] = .some(join)
            return join
        case .point(let point):
            if let known = joinOfPoint[point] { return known }
            let join = try map.join(point, as: .point, stepFree: settings.avoidsSteps)
            joinOfPoint.updateValue(join, forKey: point)
            return join
        }
    }

    /// Riders get between the platforms of a station without going out into the street.
    private func way(from start: Location, to end: Location) throws -> Way {
        let station = straight.station(of: start)
        guard station == nil || station != straight.station(of: end), let join = try join(start) else {
            return .straight
        }
        return try way(
            for: StreetWalker(at: join, meters: settings.maxMeters), to: end,
            straightSeconds: straight.seconds(from: start, to: end))
    }

    private func way(for walker: StreetWalker, to end: Location, straightSeconds: Int) throws -> Way {
        guard let target = try join(end), !cutsAcross(from: walker.join, to: target, straightSeconds: straightSeconds)
        else { return .straight }
        return try map.meters(for: walker, to: target).map { .streets(walker, to: target, meters: $0) } ?? .tooFar
    }

    /// Nobody goes to the street and back for a few steps, or from far out in the open to something nearer.
    private func cutsAcross(from start: StreetJoin, to end: StreetJoin, straightSeconds: Int) -> Bool {
        let gaps = Double(start.gap + end.gap) / 100
        let isInTheOpen = Double(max(start.gap, end.gap)) / 100 > StreetJoin.reachOfStop
        return straightSeconds <= settings.seconds(meters: isInTheOpen ? gaps : min(gaps, Self.fewSteps))
    }
}
