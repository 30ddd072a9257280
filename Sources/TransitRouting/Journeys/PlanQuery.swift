import TransitModel
import TransitQuery
import TransitSystem

/// Which journeys to find: the fastest, and those that are clearly easier.
public struct PlanQuery: Sendable, Equatable {
    /// Where they begin.
    public var origin: JourneyPlace
    /// Where they end.
    public var destination: JourneyPlace
    /// The earliest departure, or the latest arrival if `arrivesByTime` is set.
    public var at: Moment
    /// Whether `at` is on the destination's clocks and ends the journeys. They then come latest departure first.
    public var arrivesByTime: Bool
    /// Lists the best journeys for every departure in a window of this length from `at`, or with `arrivesByTime`, for
    /// every arrival in one up to `at`. It cannot be longer than the horizon.
    public var leaveWithin: Duration?
    /// Lists this many good journeys, one after another, from 1 to 100. It cannot be used with `leaveWithin`.
    public var next: Int?
    /// A place that each journey passes through, aboard or not.
    public var via: JourneyPlace?
    /// Finds the last journey of the night that follows `at`, or with `next`, the last few, latest first.
    ///
    /// A day that was parsed with no time means the night that follows that day.
    public var isLast: Bool = false
    /// Gives each ride its `stops`, with their times.
    public var listsStops: Bool = false
    /// Gives each leg its `track`, along streets or its trip's shape.
    public var tracesLegs: Bool = false
    /// The most journeys to give. Nil and 0 mean all.
    public var limit: Int?
    /// How the rider is willing to travel.
    public var options: JourneyOptions
    /// Who pays, and how.
    public var fareOptions: FareOptions = FareOptions()

    /// Journeys that leave at or after a time, earliest arrival first.
    public init(
        from origin: JourneyPlace, to destination: JourneyPlace, at time: Moment = .now,
        options: JourneyOptions = JourneyOptions()
    ) {
        self.origin = origin
        self.destination = destination
        at = time
        self.options = options
        arrivesByTime = false
    }

    /// Journeys that arrive at or before a time, latest departure first.
    public init(
        from origin: JourneyPlace, to destination: JourneyPlace, arriveBy time: Moment,
        options: JourneyOptions = JourneyOptions()
    ) {
        self.init(from: origin, to: destination, at: time, options: options)
        arrivesByTime = true
    }
}
