import TransitModel
import TransitSystem

/// The walks from each origin of a matrix.
struct OriginWalks: Sendable {
    /// To stops.
    var access: Lists<FlatNetwork.Step> = Lists()
    /// All the way to destinations.
    var direct: Lists<FlatNetwork.Step> = Lists()
    /// The walks that neither of those lists.
    var crowds: Lists<Surroundings> = Lists()

    /// To each stop, from whichever of some origins is nearest.
    func shortestWalks(from origins: [Int]) -> [Walk] {
        let steps = origins.flatMap { access[$0] } + walksInCrowds(from: origins).map(FlatNetwork.Step.init)
        return Dictionary(steps.lazy.map { (Int($0.target), Int($0.seconds)) }, uniquingKeysWith: min)
            .ordered { $0.key < $1.key }.map { Walk(stop: StopIndex($0.key), seconds: $0.value) }
    }

    func walksInCrowds(from origins: [Int]) -> [Walk] {
        Surroundings.soonestArrivals(of: origins.flatMap { crowds[$0] }.map { ($0, 0) })
    }
}

extension Lists<FlatNetwork.Step> {
    /// By target: the same walks the other way, each to the number of its list.
    var reversingWalks: [[FlatNetwork.Step]] {
        var reversed = [[FlatNetwork.Step]](repeating: [], count: elements.reduce(0) { max($0, Int($1.target) + 1) })
        for list in 0..<count {
            for step in self[list] {
                reversed[Int(step.target)].append(FlatNetwork.Step(to: list, seconds: Int(step.seconds)))
            }
        }
        return reversed
    }
}

/// Finds the destinations that are a walk from an origin.
struct DestinationIndex: Sendable {
    private(set) var atStop: IndexMap<RoutingStop, [Int]> = IndexMap(default: [])
    private var inTile: [Tile: [(number: Int, point: Coordinate)]] = [:]

    mutating func add(_ number: Int, at locations: [Location]) {
        for location in locations {
            switch location {
            case .stop(let stop): atStop[stop].append(number)
            case .point(let point): inTile[Tile(containing: point), default: []].append((number, point))
            }
        }
    }

    /// The same walks, each to the destinations at its stop.
    func destinations(after walks: [Walk]) -> [FlatNetwork.Step] {
        walks.flatMap { walk in atStop[walk.stop].map { FlatNetwork.Step(to: $0, seconds: walk.seconds) } }
    }

    /// A destination may come more than once.
    func walks(from origin: JourneyEnd, by ways: WayFinder) throws -> [FlatNetwork.Step] {
        guard !inTile.isEmpty else { return destinations(after: origin.walks) }
        var steps: [FlatNetwork.Step] = []
        for (door, seconds) in try origin.usableLocations.flatMap({ try ways.doors(of: $0, going: .forward) }) {
            guard let center = ways.stops.position(of: door) else { continue }
            for box in BoundingBox(around: center, radius: ways.settings.maxMeters).parts {
                for (number, point) in Tile.tiles(touching: box).flatMap({ inTile[$0] ?? [] }) where box.contains(point)
                {
                    guard let way = try ways.wayInReach(from: door, to: .point(point)) else { continue }
                    steps.append(FlatNetwork.Step(to: number, seconds: seconds + way.seconds))
                }
            }
        }
        return steps
    }
}
