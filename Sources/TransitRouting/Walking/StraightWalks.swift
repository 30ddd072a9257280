import TransitModel
import TransitStore

/// Walking in straight lines. The platforms of a station are in reach of each other, however far apart.
struct StraightWalks: Walking {
    /// Walks are listed up to this many metres, and where no more than this many stops share a tile or a station.
    /// Beyond either, lists cost more than they save.
    private static let longestListed: Double = 500
    private static let largestListedCrowd: Int = 400

    let settings: WalkSettings
    let stops: StopLoader
    let isSameBothWays: Bool = true

    func walks(from location: Location, going direction: Direction) throws -> [Walk] {
        var walks: [Walk] = []
        if case .stop(let stop) = location { walks.append(Walk(stop: stop, seconds: 0)) }
        if let center = stops.position(of: location) {
            try stops.forEachStop(within: settings.maxMeters, of: center) { stop, meters in
                if location != .stop(stop) { walks.append(Walk(stop: stop, seconds: settings.seconds(meters: meters))) }
            }
        }
        guard let station = station(of: location) else { return walks }
        let inReach = Set(walks.map { $0.stop })
        for platform in try stops.platforms(of: station) where !inReach.contains(platform) && !stops[platform].isIndoors
        {
            walks.append(Walk(stop: platform, seconds: seconds(from: location, to: .stop(platform))))
        }
        return walks
    }

    func footpaths(from stop: StopIndex, going direction: Direction) throws -> Footpaths {
        guard let position = stops[stop].position,
            try settings.maxMeters > Self.longestListed || stops.crowd(around: stop) > Self.largestListedCrowd
        else { return Footpaths(listed: try walks(from: .stop(stop), going: direction)) }

        let platforms = try stops[stop].stationKey.map(stops.clusteredPlatforms)
        let surroundings = Surroundings(
            settings: settings, origin: StopCluster.Member(stop, at: position),
            nearby: try stops.clusters(within: settings.maxMeters, of: position), platforms: platforms?.clusters ?? [])
        let noDistance = [stop] + (platforms?.withoutPosition ?? [])
        return Footpaths(listed: noDistance.map { Walk(stop: $0, seconds: 0) }, surroundings: surroundings)
    }

    func isInReach(from start: Location, to end: Location) -> Bool {
        if let station = station(of: start), station == self.station(of: end) { return true }
        return meters(from: start, to: end).map { $0 <= settings.maxMeters } ?? false
    }

    /// Where a position is unknown, it takes no time.
    func seconds(from start: Location, to end: Location) -> Int {
        settings.seconds(meters: meters(from: start, to: end) ?? 0)
    }

    private func meters(from start: Location, to end: Location) -> Double? {
        guard let start = stops.position(of: start), let end = stops.position(of: end) else { return nil }
        return start.distance(to: end)
    }

    func station(of location: Location) -> StopKey? {
        if case .stop(let stop) = location { stops[stop].stationKey } else { nil }
    }
}
