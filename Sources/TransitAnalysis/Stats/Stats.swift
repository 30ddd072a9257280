import TransitModel

/// A route's service on one date.
public struct RouteStats: Sendable, Equatable, ResultRow {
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

    package static let fields: FieldList<RouteStats> = [
        .part(Route.fields) { $0.route },
        .field("service_date") { $0.serviceDate },
        .part(ServiceTotals.fields) { $0.totals },
        .optionalPart(Headways.fields, prefix: "direction_0_") { $0.direction0 },
        .optionalPart(Headways.fields, prefix: "direction_1_") { $0.direction1 },
    ]
}

/// The departures from a stop on one date.
public struct StopStats: Sendable, Equatable, ResultRow {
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

    package static let fields: FieldList<StopStats> = [
        .lentPart(Stop.fields.usual) { row, field in field(row.stop) },
        .field("service_date") { $0.serviceDate },
        .part(Headways.fields) { $0.headways },
        .part(routeListFields) { $0.routes },
    ]
}

/// The trips from one stop straight to the next on one date.
public struct SegmentStats: Sendable, Equatable, ResultRow {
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

    package static let fields: FieldList<SegmentStats> = [
        .field("feed") { $0.from.feed },
        .part(Stop.fields.only("stop_id", "stop_name"), prefix: "from_") { $0.from },
        .part(Stop.fields.only("stop_id", "stop_name"), prefix: "to_") { $0.to },
        .field("service_date") { $0.serviceDate },
        .field("trips") { $0.headways.departures },
        .part(Headways.fields.without("departures")) { $0.headways },
        .part(routeListFields) { $0.routes },
        .field("distance_m") { $0.distance },
        .field("straight_line_m") { $0.straightDistance },
        .field("travel_seconds") { $0.travelSeconds },
    ]
}

/// A whole feed's service on one date.
public struct NetworkStats: Sendable, Equatable, ResultRow {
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

    package static let fields: FieldList<NetworkStats> = [
        .field("feed") { $0.feed },
        .field("service_date") { $0.serviceDate },
        .field("routes") { $0.routeCount },
        .field("stops") { $0.stopCount },
        .field("departures") { $0.departures },
        .part(ServiceTotals.fields) { $0.totals },
    ]
}

/// Of the routes at a stop or on a segment.
private let routeListFields: FieldList<[Route]> = [
    .field("routes") { $0.count },
    .field("route_ids") { routes in routes.map { $0.id } },
    .field("route_names") { routes in routes.map { $0.name } },
]
