import TransitModel

/// Where a walk begins or ends.
enum Location: Hashable {
    case stop(StopIndex)
    case point(Coordinate)
}

/// How riders get about in the open, between places that are not indoors. `WayFinder` adds the ways within stations,
/// and `FootpathLoader` keeps the answers for stops, so no search waits for one.
protocol Walking {
    /// Whether each walk can be made the other way in the same time.
    var isSameBothWays: Bool { get }

    /// A walk to each stop in reach, or going backward, from each. From a stop, the first is to itself.
    func walks(from location: Location, going direction: Direction) throws -> [Walk]

    /// The same walks from a stop, perhaps without listing them all. The default lists them.
    func footpaths(from stop: StopIndex, going direction: Direction) throws -> Footpaths

    func isInReach(from start: Location, to end: Location) throws -> Bool

    /// The time of a walk however long, since transfers.txt may join any two stops.
    func seconds(from start: Location, to end: Location) throws -> Int
}

extension Walking {
    func footpaths(from stop: StopIndex, going direction: Direction) throws -> Footpaths {
        Footpaths(listed: try walks(from: .stop(stop), going: direction))
    }
}
