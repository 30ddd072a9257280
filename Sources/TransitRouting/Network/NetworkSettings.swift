import TransitModel
import TransitQuery

/// The options that shape a network, checked.
struct NetworkSettings: Equatable {
    /// Walks are kept for every pair of stops that one joins, so their number grows with the square of this.
    private static let longestWalk: Double = 10_000
    private static let walkSpeeds: ClosedRange<Double> = 0.1...100

    /// The keys of the feeds in use.
    let keys: ClosedRange<Int>
    let modes: [Mode]
    let usesWheelchair: Bool
    let transferSeconds: Int
    let maxWalk: Double
    let walkSpeed: Double
    /// Allows the changes that transfers.txt forbids, to find out whether they are why there is no journey.
    var liftsBans: Bool = false

    init(_ options: JourneyOptions, scope: FeedScope) throws {
        guard (0...Self.longestWalk).contains(options.maxWalk) else {
            throw TransitError(
                .invalidArgument, "--max-walk must be from 0 to \(Notation.text(meters: Self.longestWalk))",
                advice: "A bare number is metres.")
        }
        guard Self.walkSpeeds.contains(options.walkSpeed) else {
            throw TransitError(
                .invalidArgument, "--walk-speed must be from 0.1 to 100 metres a second",
                advice: "The default is 1.25, which is 4.5 km/h.")
        }
        keys = scope.keys
        modes = options.modes
        usesWheelchair = options.usesWheelchair
        transferSeconds = try QueryLimits.seconds(in: options.transferTime, option: "transfer-time")
        maxWalk = options.maxWalk
        walkSpeed = options.walkSpeed
    }

    func walkSeconds(meters: Double) -> Int {
        Int((meters / walkSpeed).rounded(.up))
    }

    /// The straight line between two places, however far. Where a position is unknown, it takes no time.
    func walkSeconds(from start: Coordinate?, to end: Coordinate?) -> Int {
        guard let start, let end else { return 0 }
        return walkSeconds(meters: start.distance(to: end))
    }
}
