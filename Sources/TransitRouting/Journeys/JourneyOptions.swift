import TransitModel

/// How a rider is willing to travel.
public struct JourneyOptions: Sendable, Equatable {
    /// The most changes of vehicle. Staying seated is not one.
    public var maxTransfers: Int = 5
    /// The least time that a change of vehicle takes, unless transfers.txt gives another.
    public var transferTime: Duration = .seconds(120)
    /// The longest single walk, in metres along the streets, or a straight line where there are none.
    /// It can be up to 10 km.
    ///
    /// Setting it makes it a firm limit: it turns `allowsLongerWalks` off.
    public var maxWalk: Double = 1500 {
        didSet { allowsLongerWalks = false }
    }
    /// Lets a plan have walks of up to 3 km where that is the only way, and keeps straight walks off a ferry's water.
    public var allowsLongerWalks: Bool = true
    /// Metres a second, from 0.1 to 100.
    public var walkSpeed: Double = 1.25
    /// Makes every walk a straight line, even where streets are stored.
    public var walksStraight: Bool = false
    /// Only these kinds of vehicle. Empty means all, and `walk` alone means none, with walks as long as the time allows.
    public var modes: [Mode] = []
    /// Leaves out the trips and stops that their feed marks as not accessible, and stairs and escalators.
    public var usesWheelchair: Bool = false
    /// How far from the time asked about a journey may lie. With nil, a plan looks 24 hours ahead, and 8 days where
    /// it finds nothing. For a `ReachQuery`, nil means its window.
    public var horizon: Duration?
    /// Only this feed. Nil means all, joined by walks.
    public var feed: String?

    /// The defaults.
    public init() {}
}
