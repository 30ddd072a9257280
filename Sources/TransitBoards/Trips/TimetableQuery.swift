import TransitModel
import TransitQuery

/// Which trips to list. They come by route, direction and time: each with all its stops, or only with that of `stop`.
public struct TimetableQuery: Sendable, Equatable {
    /// A `route_id`, else a short or long name in any case. Empty means all routes at `stop`.
    public var route: String
    /// Only the departures from this stop, which is given as in a `DepartureQuery`.
    public var stop: String?
    /// The date whose timetable is wanted.
    public var serviceDate: Day
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// Only trips that are under way, or that leave `stop`, in this part of the service date.
    public var window: TimeWindow?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for a route's timetable.
    public init(route: String, serviceDate: Day = .today, direction: Int? = nil) {
        self.route = route
        self.serviceDate = serviceDate
        self.direction = direction
    }

    /// Asks for a stop's timetable.
    public init(stop: String, serviceDate: Day = .today) {
        self.init(route: "", serviceDate: serviceDate)
        self.stop = stop
    }
}
