import TransitModel
import TransitStore

/// The ways within stations: between platforms, and between a platform and its doors.
///
/// It answers for riders who avoid steps and for those who do not, since every journey says whether it is step-free.
final class IndoorWalks {
    /// What joins two stops, in place of a walk outdoors.
    enum Link {
        case pathways(seconds: Int)
        /// Platforms of one station that have no pathways.
        case straight(seconds: Int)
        /// Pathways that the rider cannot take, with no doors to go round by.
        case barred

        var seconds: Int? {
            switch self {
            case .pathways(let seconds), .straight(let seconds): seconds
            case .barred: nil
            }
        }
    }

    private struct Start: Hashable {
        let stop: StopIndex
        let direction: Direction
        let avoidsSteps: Bool
    }

    private let settings: WalkSettings
    private let stops: StopLoader
    private var knownPathways: [Start: [StopKey: Int]] = [:]
    private var knownDoors: [Start: [Walk]] = [:]
    private var knownPlatforms: [Start: [Walk]] = [:]

    init(settings: WalkSettings, stops: StopLoader) {
        self.settings = settings
        self.stops = stops
    }

    /// From a stop that is indoors, the walks to its doors, or going backward, from them.
    func doors(of stop: StopIndex, going direction: Direction, avoidsSteps: Bool) throws -> [Walk] {
        let start = Start(stop: stop, direction: direction, avoidsSteps: avoidsSteps)
        let doors = try knownDoors[start] ?? doorsAlongPathways(from: start) ?? straightDoors(from: start)
        knownDoors[start] = doors
        return doors
    }

    /// The walks from a door to the platforms that it is a door of, or going backward, from them.
    func platforms(behind door: StopIndex, going direction: Direction) throws -> [Walk] {
        let start = Start(stop: door, direction: direction, avoidsSteps: settings.avoidsSteps)
        if let known = knownPlatforms[start] { return known }
        let candidates =
            try stops.platforms(of: stops.parentKey(of: door) ?? stops[door].key)
            + platformsAlongPathways(from: door, going: .forward) + platformsAlongPathways(from: door, going: .backward)
        let walks = try candidates.uniqued().filter { stops[$0].isIndoors }.compactMap { platform in
            try doors(of: platform, going: direction.reversed, avoidsSteps: settings.avoidsSteps)
                .first { $0.stop == door }.map { Walk(stop: platform, seconds: $0.seconds) }
        }
        knownPlatforms[start] = walks
        return walks
    }

    /// Nil where the way between them lies outdoors.
    func link(from near: StopIndex, to far: StopIndex, going direction: Direction, avoidsSteps: Bool) throws -> Link? {
        let (one, other) = (stops[near], stops[far])
        guard one.hasPathways || other.hasPathways else {
            guard one.isIndoors, other.isIndoors, one.stationKey != nil, one.stationKey == other.stationKey else {
                return nil
            }
            return .straight(seconds: straightSeconds(from: near, to: far))
        }
        guard one.hasPathways, other.hasPathways, !(one.isEntrance && other.isEntrance) else { return nil }
        func seconds(avoidsSteps: Bool) throws -> Int? {
            try alongPathways(from: Start(stop: near, direction: direction, avoidsSteps: avoidsSteps))[other.key]
        }
        if let seconds = try seconds(avoidsSteps: avoidsSteps) { return .pathways(seconds: seconds) }
        return try !one.isIndoors && !other.isIndoors && seconds(avoidsSteps: false) != nil ? .barred : nil
    }

    /// To every other platform that a stop has a link to.
    func links(from stop: StopIndex, going direction: Direction) throws -> [(stop: StopIndex, link: Link)] {
        let start = stops[stop]
        guard start.hasPathways || start.isIndoors else { return [] }
        let candidates =
            try start.hasPathways
            ? platformsAlongPathways(from: stop, going: direction) : start.stationKey.map(stops.platforms) ?? []
        return try candidates.filter { $0 != stop }.compactMap { other in
            try link(from: stop, to: other, going: direction, avoidsSteps: settings.avoidsSteps).map { (other, $0) }
        }
    }

    /// Where a feed gives only the ways in, riders leave by those too, and the reverse. Nil where it gives neither.
    private func doorsAlongPathways(from start: Start) throws -> [Walk]? {
        for direction in [start.direction, start.direction.reversed] {
            func entrances(avoidsSteps: Bool) throws -> [Walk] {
                try alongPathways(from: Start(stop: start.stop, direction: direction, avoidsSteps: avoidsSteps))
                    .filter { stops.stations.isEntrance($0.key) }.ordered { $0.key < $1.key }
                    .map { Walk(stop: try stops.index(of: $0.key), seconds: $0.value) }
            }
            let all = try entrances(avoidsSteps: false)
            if !all.isEmpty { return try start.avoidsSteps ? entrances(avoidsSteps: true) : all }
        }
        return nil
    }

    private func straightDoors(from start: Start) throws -> [Walk] {
        guard let station = stops[start.stop].stationKey else { return [] }
        return try stops.stations.doors(of: station).map(stops.index(of:))
            .filter { !(start.avoidsSteps && stops[$0].isInaccessibleEntrance) }
            .map { Walk(stop: $0, seconds: straightSeconds(from: start.stop, to: $0)) }
    }

    private func platformsAlongPathways(from stop: StopIndex, going direction: Direction) throws -> [StopIndex] {
        try alongPathways(from: Start(stop: stop, direction: direction, avoidsSteps: false)).keys
            .filter(stops.isListed).sorted().map(stops.index(of:))
    }

    private func alongPathways(from start: Start) throws -> [StopKey: Int] {
        guard stops[start.stop].hasPathways else { return [:] }
        if let known = knownPathways[start] { return known }
        let key = stops[start.stop].key
        let seconds = try stops.stations.graph(of: key.feed).seconds(
            from: key, going: start.direction, avoidsSteps: start.avoidsSteps, speed: settings.speed)
        knownPathways[start] = seconds
        return seconds
    }

    private func straightSeconds(from start: StopIndex, to end: StopIndex) -> Int {
        StraightWalks(settings: settings, stops: stops).seconds(from: .stop(start), to: .stop(end))
    }
}
