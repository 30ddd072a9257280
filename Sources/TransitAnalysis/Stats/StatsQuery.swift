import TransitModel
import TransitQuery
import TransitStore

/// Which service to sum up, by route, stop, segment or feed.
public struct StatsQuery: Sendable, Equatable {
    /// The date whose timetable is wanted.
    public var serviceDate: Day
    /// Asks for totals from this date on, in place of `serviceDate`. They have no stops, peaks or headways.
    public var firstDate: Day?
    /// Asks for totals up to this date.
    public var lastDate: Day?
    /// Gives each route its trips and headways in these parts of the date too.
    public var periods: [TimeWindow] = []
    /// Splits each row of routes or of the network by area, and keeps only the stops and segments that are in one.
    public var areas: [NamedArea] = []
    /// Where a feed's network is split into rows, ends them with one for all of it.
    public var includesTotal: Bool = false
    /// Only this part of the date. Nil means all of it, or `TimeWindow.daytime` where `maxHeadway` is set.
    public var window: TimeWindow?
    /// Keeps only what is served this often throughout the window, its edges included.
    public var maxHeadway: Duration?
    /// Only these stops, given as for `DepartureQuery`, and the trips that call at them. Empty means all.
    public var stops: [String] = []
    /// Only these agencies, each an `agency_id`, else a name in any case. Empty means all.
    public var agencies: [String] = []
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String] = []
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// Counts a station in place of its platforms.
    public var foldsPlatforms: Bool = false
    /// Sets the lines of routes and segments.
    public var includesPaths: Bool = false
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?
    /// By feed, the date that `serviceDate` stands for, where another database has settled that.
    package var settledDates: [String: CivilDate] = [:]

    /// Asks about one service date.
    public init(on serviceDate: Day = .weekday, window: TimeWindow? = nil, maxHeadway: Duration? = nil) {
        self.serviceDate = serviceDate
        self.window = window
        self.maxHeadway = maxHeadway
    }

    /// The window that applies.
    package var effectiveWindow: TimeWindow? { window ?? (maxHeadway == nil ? nil : .daytime) }
    package var isOfSeveralDates: Bool { firstDate != nil || lastDate != nil }

    /// The extra fields that its rows have.
    package var extras: [String: Bool] {
        ["area": !areas.isEmpty, "trips_passing": !areas.isEmpty, "last_service_date": isOfSeveralDates]
    }

    func validate() throws {
        for area in areas { try area.validate() }
        if let maxHeadway, maxHeadway <= .zero {
            throw TransitError(.invalidArgument, "\(setting: .maxHeadway) must be more than 0")
        }
        if effectiveWindow != nil || !periods.isEmpty { try requireOneDate(for: "parts of a day and headways") }
        if !periods.isEmpty, !areas.isEmpty {
            throw TransitError(
                .invalidArgument, "periods are of whole routes, and cannot be split by area",
                advice: "Ask for one part of the day at a time.")
        }
    }

    func requireOneDate(for subject: String) throws {
        guard isOfSeveralDates else { return }
        throw TransitError(
            .invalidArgument, "\(subject) are of one date",
            advice: "Give it with \(setting: .serviceDate). Several dates have totals by route, hour, agency and mode.")
    }
}

/// What a feed's network is split into.
public enum NetworkGrouping: String, Sendable {
    /// By the hour in which a trip starts.
    case hour
    /// By the agency of its route.
    case agency
    /// By its kind of vehicle.
    case mode
}
