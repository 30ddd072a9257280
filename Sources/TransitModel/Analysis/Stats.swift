/// A route's service on one date.
public struct RouteStats: Sendable, Hashable, Codable {
    /// Its `paths` are those of the date, where the query asks for them.
    public var route: Route
    /// The date.
    public var serviceDate: CivilDate
    /// Of both directions.
    public var totals: ServiceTotals = ServiceTotals()
    /// At the stop where direction 0 is busiest within the window. Nil where nothing leaves that way all day.
    public var direction0: Headways?
    /// The same for direction 1.
    public var direction1: Headways?

    /// Makes one by hand, for a preview or a test.
    public init(route: Route, serviceDate: CivilDate) {
        self.route = route
        self.serviceDate = serviceDate
    }

    private enum CodingKeys: String, CodingKey {
        case route
        case serviceDate = "service_date"
        case totals
        case direction0 = "direction_0"
        case direction1 = "direction_1"
    }
}

/// The departures from a stop on one date.
public struct StopStats: Sendable, Hashable, Codable {
    /// The stop, platform or station.
    public var stop: Stop
    /// The date.
    public var serviceDate: CivilDate
    /// The routes that leave it.
    public var routes: [Route] = []
    /// Counts all their departures. The times between them are those of the busiest way of travel.
    public var headways: Headways = Headways()

    /// Makes one by hand, for a preview or a test.
    public init(stop: Stop, serviceDate: CivilDate) {
        self.stop = stop
        self.serviceDate = serviceDate
    }

    private enum CodingKeys: String, CodingKey {
        case stop
        case serviceDate = "service_date"
        case routes
        case headways
    }
}

/// The trips from one stop straight to the next on one date.
public struct SegmentStats: Sendable, Hashable, Codable {
    /// Where it begins.
    public var from: Stop
    /// Where it ends.
    public var to: Stop
    /// The date.
    public var serviceDate: CivilDate
    /// The routes that run along it.
    public var routes: [Route] = []
    /// Of all those routes together, as they leave `from`.
    public var headways: Headways = Headways()
    /// Its length in metres. Nil where a stop has no position.
    public var distance: Double?
    /// How much of that is a straight line, for want of a shape that fits.
    public var straightDistance: Double?
    /// The median time from leaving `from` to arriving at `to`.
    public var travelSeconds: Int = 0
    /// The line that most trips follow. Nil unless the query asks for it.
    public var path: [Coordinate]?

    /// Makes one by hand, for a preview or a test.
    public init(from: Stop, to: Stop, serviceDate: CivilDate) {
        self.from = from
        self.to = to
        self.serviceDate = serviceDate
    }

    private enum CodingKeys: String, CodingKey {
        case from
        case to
        case serviceDate = "service_date"
        case routes
        case headways
        case distance = "distance_m"
        case straightDistance = "straight_line_m"
        case travelSeconds = "travel_seconds"
        case path
    }
}

/// A whole feed's service on one date.
public struct NetworkStats: Sendable, Hashable, Codable {
    /// The name of the feed.
    public var feed: String
    /// The date.
    public var serviceDate: CivilDate
    /// How many routes have a trip.
    public var routeCount: Int = 0
    /// How many stops have a departure.
    public var stopCount: Int = 0
    /// From all those stops.
    public var departures: Int = 0
    /// Of all those routes.
    public var totals: ServiceTotals = ServiceTotals()

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, serviceDate: CivilDate) {
        self.feed = feed
        self.serviceDate = serviceDate
    }

    private enum CodingKeys: String, CodingKey {
        case feed
        case serviceDate = "service_date"
        case routeCount = "routes"
        case stopCount = "stops"
        case departures
        case totals
    }
}
