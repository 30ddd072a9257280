import TransitModel

/// The walks from each origin of a matrix.
struct OriginWalks {
    /// To stops.
    var access: Lists<FlatNetwork.Step> = Lists()
    /// All the way to destinations.
    var direct: Lists<FlatNetwork.Step> = Lists()

    /// To each stop, from whichever origin is nearest.
    var shortestWalks: [Walk] {
        access.reversingWalks.enumerated().compactMap { stop, walks in
            walks.map { Int($0.seconds) }.min().map { Walk(stop: StopIndex(stop), seconds: $0) }
        }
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
struct DestinationIndex {
    private var atStop: [StopIndex: [Int]] = [:]
    private var inTile: [Tile: [(number: Int, point: Coordinate)]] = [:]

    mutating func add(_ number: Int, at locations: [Location]) {
        for location in locations {
            switch location {
            case .stop(let stop): atStop[stop, default: []].append(number)
            case .point(let point): inTile[Tile(containing: point), default: []].append((number, point))
            }
        }
    }

    /// A destination may come more than once.
    func walks(from origin: JourneyEnd, by router: Router) throws -> [FlatNetwork.Step] {
        var steps = origin.walks.flatMap { walk in
            (atStop[walk.stop] ?? []).map { FlatNetwork.Step(to: $0, seconds: walk.seconds) }
        }
        for start in origin.locations {
            guard let center = router.loader.stops.position(of: start) else { continue }
            for box in BoundingBox(around: center, radius: router.footpaths.settings.maxMeters).parts {
                for (number, point) in Tile.tiles(touching: box).flatMap({ inTile[$0] ?? [] }) where box.contains(point)
                {
                    guard let walk = try DirectWalk(from: start, to: .point(point), by: router.footpaths) else {
                        continue
                    }
                    steps.append(FlatNetwork.Step(to: number, seconds: walk.seconds))
                }
            }
        }
        return steps
    }
}
