import TransitModel
import TransitQuery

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
    /// One for each of the query's `periods`.
    public var periods: [PeriodStats] = []
    /// Where the query has areas, the one that the totals are of.
    public var area: AreaLabel?

    /// Makes one by hand, for a preview or a test.
    public init(route: Route, serviceDate: CivilDate) {
        self.route = route
        self.serviceDate = serviceDate
    }

    package static let fields: FieldList<RouteStats> = [
        .extra(.optionalPart(AreaLabel.fields) { $0.area }),
        .part(Route.fields) { $0.route },
        .field("service_date") { $0.serviceDate },
        .lentPart(ServiceTotals.fields) { row, field in field(row.totals) },
        .optionalPart(Headways.fields, prefix: "direction_0_") { $0.direction0 },
        .optionalPart(Headways.fields, prefix: "direction_1_") { $0.direction1 },
    ]

    /// Those of each period follow, with names such as `trips_0600_0900`.
    package static func fields(periods: [TimeWindow]) -> FieldList<RouteStats> {
        let added: [FieldList<RouteStats>] = periods.enumerated().flatMap { place, window in
            let suffix = String(window.description.filter { $0 != ":" }.map { $0 == "-" ? "_" : $0 })
            return PeriodStats.fields.all.map { field in
                FieldList<RouteStats>.field("\(field.name)_\(suffix)") { field.value($0.periods[place]) }
            }
        }
        return FieldList(joining: [fields] + added)
    }

    package var datum: Datum { Self.fields(periods: periods.map(\.window)).object(self) }
}

/// A route's service in one part of a date, as a query with that window would give it.
public struct PeriodStats: Sendable, Equatable {
    /// The part of the date.
    public var window: TimeWindow
    /// Of the trips that start in it.
    public var totals: ServiceTotals = ServiceTotals()
    /// As for `RouteStats`.
    public var direction0: Headways?
    /// The same for direction 1.
    public var direction1: Headways?

    /// Makes one by hand, for a preview or a test.
    public init(window: TimeWindow) {
        self.window = window
    }

    fileprivate static var fields: FieldList<PeriodStats> {
        let headways = Headways.fields.only("departures", "median_headway_seconds", "longest_wait_seconds")
        return [
            .part(ServiceTotals.fields.only("trips", "revenue_hours", "revenue_km")) { $0.totals },
            .optionalPart(headways, prefix: "direction_0_") { $0.direction0 },
            .optionalPart(headways, prefix: "direction_1_") { $0.direction1 },
        ]
    }
}

/// Which of a query's areas a row is of.
public struct AreaLabel: Sendable, Equatable {
    /// Its name. What lies in none of the areas is `Outside`.
    public var name: String
    /// Its place among the areas, from 1, since names may repeat. Nil for what lies in none.
    public var number: Int?

    /// Makes one by hand, for a preview or a test.
    public init(name: String, number: Int?) {
        self.name = name
        self.number = number
    }

    static let fields: FieldList<AreaLabel> = [
        .field("area") { $0.name },
        .field("area_number") { $0.number },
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

/// A whole feed's service, or that of one hour, agency, mode or area.
public struct NetworkStats: Sendable, Equatable, ResultRow {
    /// The name of the feed.
    public var feed: String
    /// The date.
    public var serviceDate: CivilDate
    /// How many routes have a trip.
    public var routeCount: Int = 0
    /// How many stops have a departure. Nil over several dates.
    public var stopCount: Int?
    /// From all those stops.
    public var departures: Int?
    /// Of all those routes.
    public var totals: ServiceTotals = ServiceTotals()
    /// Where the query has areas, the one that the row is of.
    public var area: AreaLabel?
    /// What the network is split by, which says which of the following are set. Nil for all of it.
    public var grouping: NetworkGrouping?
    /// From 0, and past 23 after midnight. Nil for the trips that have no times, as on demand.
    public var hour: Int?
    /// The agency's id, if it has one.
    public var agencyID: String?
    /// Its name.
    public var agencyName: String?
    /// The kind of vehicle.
    public var mode: Mode?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, serviceDate: CivilDate) {
        self.feed = feed
        self.serviceDate = serviceDate
    }

    package static let fields: FieldList<NetworkStats> = fields(by: nil)

    package static func fields(by grouping: NetworkGrouping?) -> FieldList<NetworkStats> {
        let group: FieldList<NetworkStats> =
            switch grouping {
            case .hour: [.field("hour") { $0.hour }]
            case .agency: [.field("agency_id") { $0.agencyID }, .field("agency_name") { $0.agencyName }]
            case .mode: [.field("mode") { $0.mode }]
            case nil: []
            }
        return [
            .extra(.optionalPart(AreaLabel.fields) { $0.area }),
            .field("feed") { $0.feed },
            group,
            .field("service_date") { $0.serviceDate },
            .field("routes") { $0.routeCount },
            .field("stops") { $0.stopCount },
            .field("departures") { $0.departures },
            .lentPart(ServiceTotals.fields) { row, field in field(row.totals) },
        ]
    }

    package var datum: Datum { Self.fields(by: grouping).object(self) }
}

/// Of the routes at a stop or on a segment.
private let routeListFields: FieldList<[Route]> = [
    .field("routes") { $0.count },
    .field("route_ids") { routes in routes.map { $0.id } },
    .field("route_names") { routes in routes.map { $0.name } },
]
