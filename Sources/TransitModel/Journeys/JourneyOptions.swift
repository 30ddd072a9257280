/// How a rider is willing to travel.
public struct JourneyOptions: Sendable, Hashable {
    /// The most changes of vehicle. Staying seated is not one.
    public var maxTransfers: Int = 5
    /// The least time that a change of vehicle takes, unless transfers.txt gives another.
    public var transferTime: Duration = .seconds(120)
    /// The longest single walk, in metres along a straight line. It can be up to 10 km.
    public var maxWalk: Double = 400
    /// Metres a second, from 0.1 to 100.
    public var walkSpeed: Double = 1.25
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Leaves out the trips and stops that their feed marks as not accessible by wheelchair.
    public var usesWheelchair: Bool = false
    /// How far from the time asked about a journey may lie. Nil means 24 hours, or the window of a `ReachQuery`.
    public var horizon: Duration?
    /// Only this feed. Nil means all, joined by walks.
    public var feed: String?

    /// The defaults.
    public init() {}
}
