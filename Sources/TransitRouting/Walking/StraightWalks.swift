import TransitModel
import TransitStore

/// Walking in straight lines. The platforms of a station are in reach of each other, however far apart.
struct StraightWalks: Walking {
    let settings: WalkSettings
    let stops: StopLoader
    var waters: [FerryWater] = []

    func walks(from location: Location) throws -> [Walk] {
        let walks = try footpaths(from: location).all
        // A platform that is near comes both as that and as a platform.
        return station(of: location) == nil ? walks : walks.shortest
    }

    func footpaths(from stop: StopIndex) throws -> Footpaths {
        try footpaths(from: .stop(stop))
    }

    func isInReach(from start: Location, to end: Location) -> Bool {
        if let station = station(of: start), station == self.station(of: end) { return true }
        guard let start = point(of: start), let end = point(of: end) else { return false }
        return start.meters(to: end) <= settings.maxMeters && !waters.contains { $0.bars(from: start, to: end) }
    }

    /// Where a position is unknown, it takes no time.
    func seconds(from start: Location, to end: Location) -> Int {
        guard let start = point(of: start), let end = point(of: end) else { return 0 }
        return settings.seconds(meters: start.meters(to: end))
    }

    func station(of location: Location) -> StopKey? {
        if case .stop(let stop) = location { stops[stop].stationKey } else { nil }
    }

    private func footpaths(from location: Location) throws -> Footpaths {
        let own: StopIndex? = if case .stop(let stop) = location { stop } else { nil }
        var footpaths = Footpaths(listed: own.map { [Walk(stop: $0, seconds: 0)] } ?? [])
        guard let position = stops.position(of: location) else {
            let platforms = try station(of: location).map(stops.platforms) ?? []
            footpaths.listed += platforms.filter { $0 != own && !stops[$0].isIndoors }.map {
                Walk(stop: $0, seconds: 0)
            }
            return footpaths
        }
        let (origin, platforms) = (SpacePoint(position), try station(of: location).map(stops.clusteredPlatforms))
        footpaths.listed += platforms?.withoutPosition.map { Walk(stop: $0, seconds: 0) } ?? []
        footpaths.surroundings = Surroundings(
            of: origin, stop: own, settings: settings,
            nearby: try stops.clusters(within: settings.maxMeters, of: position),
            platforms: platforms?.clusters ?? ArenaArray(), in: stops.arena,
            waters: waters.filter { $0.isWithin(settings.maxMeters, of: origin) })
        return footpaths
    }

    private func point(of location: Location) -> SpacePoint? {
        stops.position(of: location).map(SpacePoint.init)
    }
}
