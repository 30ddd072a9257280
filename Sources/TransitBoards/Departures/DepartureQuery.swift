import TransitModel
import TransitQuery
import TransitStore

/// Which departures to list. They come in time order, except from `allStops(on:)`.
public struct DepartureQuery: Sendable, Equatable {
    /// Where the departures are from.
    public enum Origin: Sendable, Equatable {
        case stops([String])
        case circle(center: Coordinate, radius: Double)
        case allStops
    }

    /// Where the departures are from.
    public let origin: Origin
    /// For a query of one stop or place: lists every stop within this many metres of it.
    public var radius: Double?
    /// The start of the window.
    public var at: Moment = .now
    /// The length of the window, whose end is left out. Nil means 24 hours.
    public var within: Duration?
    /// One service date to list, in place of a window.
    public var serviceDate: Day?
    /// The most rows to give, or 0 for all. Nil means 20, or all where `within` or `serviceDate` is set.
    public var limit: Int?
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String] = []
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Lists arrivals, by their time of arrival, instead.
    public var listsArrivals: Bool = false
    /// Only trips that go on to this stop with no change. It is given as for `init(stop:at:within:limit:)`.
    public var destination: String?
    /// Who pays for the ride to `destination`, and how.
    public var fareOptions: FareOptions = FareOptions()
    /// Around a point, lists a vehicle only at the nearest of its stops, and not at each.
    public var listsEachVehicleOnce: Bool = false
    /// Only this feed. Nil means all.
    public var feed: String?

    /// A query with the defaults.
    public init(origin: Origin) {
        self.origin = origin
    }

    /// Departures from a stop: `@name` of a saved stop, a `stop_id`, a `stop_code`, a whole name or words of one.
    ///
    /// A station stands for its platforms.
    public init(stop: String, at: Moment = .now, within: Duration? = nil, limit: Int? = nil) {
        self.init(stops: [stop], at: at, within: within, limit: limit)
    }

    /// Departures from several stops, each given as for `init(stop:at:within:limit:)`.
    public init(stops: [String], at: Moment = .now, within: Duration? = nil, limit: Int? = nil) {
        self.init(origin: .stops(stops))
        self.at = at
        self.within = within
        self.limit = limit
    }

    /// Departures from every stop within `radius` metres of a point.
    public init(
        near center: Coordinate, radius: Double = 500, at: Moment = .now, within: Duration? = nil, limit: Int? = nil
    ) {
        self.init(origin: .circle(center: center, radius: radius))
        self.at = at
        self.within = within
        self.limit = limit
    }

    /// Every departure of one service date, trip by trip.
    public static func allStops(on serviceDate: Day) -> DepartureQuery {
        var query = DepartureQuery(origin: .allStops)
        query.serviceDate = serviceDate
        return query
    }

    /// The text of its stop or place, where it names just one.
    package var onlyStop: String? {
        guard case .stops(let names) = origin, names.count == 1 else { return nil }
        return names[0]
    }

    /// Checks that the options agree.
    func validate() throws {
        guard serviceDate != nil || origin != .allStops else {
            throw TransitError(
                .invalidArgument, "all stops can be listed only for a date",
                advice: "Add \(setting: .serviceDate, placeholder: "DATE").")
        }
        guard serviceDate == nil || (within == nil && at == .now) else {
            throw TransitError(
                .invalidArgument, "a service date takes the place of a window",
                advice: "Give either \(setting: .serviceDate), or \(setting: .at) and \(setting: .within).")
        }
        guard destination == nil || (!listsArrivals && origin != .allStops) else {
            throw TransitError(.invalidArgument, "\(setting: .destination) is for departures from a stop or an area")
        }
        guard radius == nil || onlyStop != nil else {
            throw TransitError(
                .invalidArgument, "\(action: .listDeparturesAround(stop: "STOP")) is for one stop or place")
        }
        _ = try windowLength()
    }

    func filter(in scope: FeedScope, of schedule: Schedule) throws -> TripFilter {
        let filter = try TripFilter(routes: routes, modes: modes, direction: direction, in: scope, of: schedule)
        guard case .stops(let names) = origin, radius == nil else { return filter }
        return try filter.narrowed(bySavedAmong: names, in: scope, of: schedule)
    }

    /// In seconds.
    func windowLength() throws -> Int {
        try within.map { try QueryLimits.seconds(in: $0, setting: .within) } ?? Gregorian.secondsPerDay
    }

    package func rowLimit() throws -> Int? {
        try QueryLimits.rows(limit, default: within == nil && serviceDate == nil ? QueryLimits.defaultRows : nil)
    }
}
