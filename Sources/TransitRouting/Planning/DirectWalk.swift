/// A journey that is one walk.
struct DirectWalk {
    let from: Location
    let to: Location
    let seconds: Int

    /// The shortest between two places. Nil where they are too far apart.
    static func between(_ origin: JourneyEnd, _ destination: JourneyEnd, by router: Router) throws -> DirectWalk? {
        var shortest: DirectWalk?
        for from in origin.usableLocations {
            try router.schedule.checkCancellation()
            for to in destination.usableLocations {
                guard let way = try router.footpaths.ways.wayInReach(from: from, to: to) else { continue }
                if way.seconds < shortest?.seconds ?? .max {
                    shortest = DirectWalk(from: from, to: to, seconds: way.seconds)
                }
            }
        }
        return shortest
    }
}
