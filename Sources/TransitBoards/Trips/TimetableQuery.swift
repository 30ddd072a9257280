import TransitModel

/// Which trips to list. They come by route, direction and start, each with its stops in order.
public struct TimetableQuery: Sendable, Equatable {
    /// A `route_id`, else a short or long name in any case.
    public var route: String
    /// The date whose timetable is wanted.
    public var serviceDate: Day
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for a route's timetable.
    public init(route: String, serviceDate: Day = .today, direction: Int? = nil) {
        self.route = route
        self.serviceDate = serviceDate
        self.direction = direction
    }
}
