import TransitModel
import TransitQuery
import TransitStore

/// The water between two piers. Off the streets, a ferry is the only sign that a straight line is no way to walk.
///
/// It is taken to be a line midway between the piers, and square to the ferry's course.
struct FerryWater: Sendable {
    /// In metres. A shorter walk is let through, since a ferry may as well follow a shore.
    private static let shortestBarredWalk: Double = 400
    /// In metres, to each side of the ferry's course.
    private static let leastReach: Double = 500

    private let middle: SIMD3<Double>
    /// From one pier to the other.
    private let course: SIMD3<Double>
    private let reach: Double

    /// Those that a walk could cross.
    static func all(in schedule: Schedule) throws -> [FerryWater] {
        var hops: [[StopKey]] = []
        for pattern in try schedule.tables.patterns.keysOfFerries(among: .allFeeds) {
            let piers = try schedule.timedStops(of: pattern).map { $0.stopKey }
            hops += zip(piers, piers.dropFirst()).map { [min($0, $1), max($0, $1)] }
        }
        return try hops.uniqued().compactMap { hop in
            let piers = try hop.compactMap { try schedule.stopOutlines[$0].position.map(SpacePoint.init) }
            return piers.count == 2 ? FerryWater(between: piers[0], piers[1]) : nil
        }
    }

    private init?(between one: SpacePoint, _ other: SpacePoint) {
        let meters = one.meters(to: other)
        guard meters > 0, meters <= WalkSettings.longestUnaskedWalk else { return nil }
        middle = (one.vector + other.vector) / 2
        course = other.vector - one.vector
        reach = max(Self.leastReach, meters / 2)
    }

    func isWithin(_ meters: Double, of point: SpacePoint) -> Bool {
        (point.vector - middle).length <= meters + reach
    }

    func bars(from start: SpacePoint, to end: SpacePoint) -> Bool {
        let (before, after) = (((start.vector - middle) * course).sum(), ((end.vector - middle) * course).sum())
        guard before * after < 0, start.meters(to: end) > Self.shortestBarredWalk else { return false }
        let crossing = start.vector + (end.vector - start.vector) * (before / (before - after))
        return (crossing - middle).length <= reach
    }
}
