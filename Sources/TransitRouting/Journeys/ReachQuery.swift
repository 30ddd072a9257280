import TransitModel
import TransitQuery
import TransitSystem

/// Which stops can be reached from a place within a time. They come soonest first.
public struct ReachQuery: Sendable, Equatable {
    /// Where the rider is.
    public var origin: JourneyPlace
    /// The length of the window, whose end is left out.
    public var within: Duration
    /// The start of the window.
    public var at: Moment
    /// Lists stations without their platforms.
    public var foldsPlatforms: Bool = false
    /// The most stops to give. Nil and 0 mean all.
    public var limit: Int?
    /// How the rider is willing to travel.
    public var options: JourneyOptions

    /// The stops that a rider who sets out at a time can reach before `within` has passed.
    public init(
        from origin: JourneyPlace, within: Duration, at: Moment = .now, options: JourneyOptions = JourneyOptions()
    ) {
        self.origin = origin
        self.within = within
        self.at = at
        self.options = options
    }
}
