import TransitModel
import TransitQuery

/// Which recorded departures to list or to sum up.
public struct PunctualityQuery: Sendable, Equatable {
    /// What a summary has a row for, within each feed. Later releases may add cases.
    public enum Grouping: String, Sendable, CaseIterable {
        case route, stop
        /// The way from one counted stop to the next.
        case segment
        /// The hour of the scheduled time, on the stop's clocks.
        case hour
        case date, trip, network
    }

    /// From 1 minute early to 5 minutes late.
    public static let usualOnTime: ClosedRange<Duration> = .seconds(-60) ... .seconds(300)

    /// A list of calls has no use for it.
    public var grouping: Grouping
    /// The first service date. Nil means the first recorded. A typical day means the last such day that was recorded.
    public var firstDate: Day?
    /// The last service date. Nil means the last recorded.
    public var lastDate: Day?
    /// Only departures that were scheduled for these clock times.
    public var window: TimeWindow?
    /// The delays that count as on time.
    public var onTime: ClosedRange<Duration> = usualOnTime
    /// Counts the departures between timepoints too, as a query that names stops always does.
    public var countsEveryStop: Bool = false
    /// Only these stops, given as for `DepartureQuery`. Empty means all.
    public var stops: [String] = []
    /// Only these agencies, each an `agency_id`, else a name in any case. Empty means all.
    public var agencies: [String] = []
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String] = []
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks about one service date, or for nil about all that were recorded.
    public init(by grouping: Grouping = .route, on date: Day? = nil) {
        self.grouping = grouping
        (firstDate, lastDate) = (date, date)
    }
}
