import TransitModel

/// Where a walk begins or ends.
enum Location: Hashable {
    case stop(StopIndex)
    case point(Coordinate)
}

/// A way on foot between a place and a stop.
struct Walk: Equatable {
    let stop: StopIndex
    let seconds: Int
}

/// How riders get about in the open, between places that are not indoors. Each walk can be made the other way in the
/// same time. `WayFinder` adds the ways within stations.
protocol Walking {
    /// A walk to each stop in reach. From a stop, the first is to itself.
    func walks(from location: Location) throws -> [Walk]
    /// The same walks from a stop, perhaps without listing them all.
    func footpaths(from stop: StopIndex) throws -> Footpaths
    func isInReach(from start: Location, to end: Location) throws -> Bool
    /// The time of a walk however long, since transfers.txt may join any two stops.
    func seconds(from start: Location, to end: Location) throws -> Int
}
