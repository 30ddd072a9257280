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

    init(_ options: JourneyOptions, scope: FeedScope) throws {
        guard options.maxWalk >= 0 else { throw TransitError(.invalidArgument, "a walk must be 0 metres or more") }
        guard options.maxWalk <= Self.longestWalk else {
            throw TransitError(
                .limitExceeded, "the longest walk is past the limit of \(Notation.text(meters: Self.longestWalk))",
                advice: "Give a shorter --max-walk. A bare number is metres.")
        }
        guard Self.walkSpeeds.contains(options.walkSpeed) else {
            throw TransitError(
                .invalidArgument, "a walking speed must be from 0.1 to 100 metres a second",
                advice: "The default is 1.25, which is 4.5 km/h.")
        }
        guard options.transferTime >= .zero else {
            throw TransitError(.invalidArgument, "a change of vehicle cannot take a negative time")
        }
        keys = scope.keys
        modes = options.modes
        usesWheelchair = options.usesWheelchair
        transferSeconds = try QueryLimits.seconds(in: options.transferTime)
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
