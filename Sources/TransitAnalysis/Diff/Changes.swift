import TransitModel

/// What became of a route, stop, trip, date or rule.
public enum Change: String, Sendable, Hashable, Codable, DatumConvertible {
    /// Only the new release has it.
    case added
    /// Only the old release has it.
    case removed
    /// Both have it, and differ.
    case changed

    package init(isInOld: Bool, isInNew: Bool) {
        self = isInOld == isInNew ? .changed : isInNew ? .added : .removed
    }
}

/// The compared dates on which something differs.
public struct AffectedDates: Sendable, Equatable, ResultRow {
    /// How many there are.
    public var count: Int = 0
    /// The first of them.
    public var first: CivilDate?
    /// The last of them.
    public var last: CivilDate?
    /// The days of the week, from bit 0 for Monday, of those that only stand for a typical week.
    var typicalWeekdays: Int = 0
    /// From the first to the last of the others.
    var sharedDates: ClosedRange<CivilDate>?

    /// No dates.
    public init() {}

    package static let fields: FieldList<AffectedDates> = [
        .field("dates_affected") { $0.count },
        .field("first_date_affected") { $0.first },
        .field("last_date_affected") { $0.last },
    ]
}

/// The service of a route or a date in both releases.
public struct ServiceChange: Sendable, Equatable, ResultRow {
    /// The old release's trips on one date.
    public var tripsBefore: Int = 0
    /// The new release's trips on that date.
    public var tripsAfter: Int = 0
    /// The revenue hours of `tripsBefore`.
    public var hoursBefore: Double = 0
    /// The revenue hours of `tripsAfter`.
    public var hoursAfter: Double = 0
    /// Trips that are new.
    public var tripsAdded: Int = 0
    /// Trips that are gone.
    public var tripsRemoved: Int = 0
    /// Trips that make the same stops at other times.
    public var tripsRetimed: Int = 0
    /// Trips that make other stops.
    public var tripsRerouted: Int = 0
    /// Trips that are the same, but run on more or fewer dates.
    public var tripsRedated: Int = 0
    /// Trips that show another headsign, whatever else has changed.
    public var headsignsChanged: Int = 0
    /// Trips that make the same stops along another shape.
    public var shapesChanged: Int = 0

    /// No service, and no change.
    public init() {}

    package static let fields: FieldList<ServiceChange> = [
        .field("trips_before") { $0.tripsBefore },
        .field("trips_after") { $0.tripsAfter },
        .field("revenue_hours_before") { $0.hoursBefore },
        .field("revenue_hours_after") { $0.hoursAfter },
        .field("trips_added") { $0.tripsAdded },
        .field("trips_removed") { $0.tripsRemoved },
        .field("trips_retimed") { $0.tripsRetimed },
        .field("trips_rerouted") { $0.tripsRerouted },
        .field("headsigns_changed") { $0.headsignsChanged },
        .field("shapes_changed") { $0.shapesChanged },
    ]
}

/// A route whose service or name differs.
public struct RouteChange: Sendable, Equatable, ResultRow {
    /// Whether it runs in the old release, the new or both.
    public var change: Change
    /// As the new release has it, or else as the old one has.
    public var route: Route
    /// As the old release has it.
    public var oldRoute: Route?
    /// The first date of the commonest kind of day that differs, or of the commonest of all if none does.
    public var serviceDate: CivilDate?
    /// Trips and hours are those of `serviceDate`. The counts of changes cover all compared dates.
    public var service: ServiceChange = ServiceChange()
    /// When its trips differ.
    public var dates: AffectedDates = AffectedDates()
    /// The last date on which it runs, where it now ends earlier and so misses compared dates. Otherwise nil.
    public var endDate: CivilDate?
    /// Where `endDate` is set, its last date in the old release.
    public var oldEndDate: CivilDate?
    /// For one that is added or removed, its first and last date in the release that has it, compared or not.
    public var serviceDates: ClosedRange<CivilDate>?
    /// The name of its time zone, where that has changed. Otherwise nil.
    public var timeZone: String?
    /// Where `timeZone` is set, that of the old release.
    public var oldTimeZone: String?

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, route: Route) {
        self.change = change
        self.route = route
    }

    /// Whether its short or long name differs.
    public var isRenamed: Bool {
        oldRoute.map { $0.shortName != route.shortName || $0.longName != route.longName } ?? false
    }

    package static let fields: FieldList<RouteChange> = [
        .field("change") { $0.change },
        .field("feed") { $0.route.feed },
        .part(routeFields) { $0.route },
        .optionalPart(routeFields, prefix: "old_") { $0.oldRoute },
        .field("renamed") { $0.isRenamed },
        .field("service_date") { $0.serviceDate },
        .part(ServiceChange.fields) { $0.service },
        .field("trips_redated") { $0.service.tripsRedated },
        .part(AffectedDates.fields) { $0.dates },
        .field("end_date") { $0.endDate },
        .field("old_end_date") { $0.oldEndDate },
        .field("timezone") { $0.timeZone },
        .field("old_timezone") { $0.oldTimeZone },
        .field("summary") { $0.summary },
        .field("first_service_date") { $0.serviceDates?.lowerBound },
        .field("last_service_date") { $0.serviceDates?.upperBound },
    ]

    private static var routeFields: FieldList<Route> {
        Route.fields.only("route_id", "route_name", "route_long_name", "mode")
    }
}

/// A stop whose name, position, time zone, routes or number of departures differs.
public struct StopChange: Sendable, Equatable, ResultRow {
    /// Whether it is in the old release, the new or both.
    public var change: Change
    /// As the new release has it, or else as the old one has.
    public var stop: Stop
    /// As the old release has it.
    public var oldStop: Stop?
    /// How far it has moved, in metres. Nil for less than 5.
    public var distanceMoved: Double?
    /// The first date of the commonest kind of day on which its departures differ. Nil where they never do.
    public var serviceDate: CivilDate?
    /// The old release's departures on that date.
    public var departuresBefore: Int?
    /// The new release's departures on that date.
    public var departuresAfter: Int?
    /// The names of the routes that now call there.
    public var routesAdded: [String] = []
    /// The names of the routes that no longer do.
    public var routesRemoved: [String] = []
    /// Whether trips called there on the compared dates, and none does now. False where only some routes are compared.
    public var losesAllService: Bool = false
    /// The name of its time zone, where that has changed. Otherwise nil.
    public var timeZone: String?
    /// Where `timeZone` is set, that of the old release.
    public var oldTimeZone: String?
    /// When its departures differ in number.
    public var dates: AffectedDates = AffectedDates()

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, stop: Stop) {
        self.change = change
        self.stop = stop
    }

    /// Whether its name differs.
    public var isRenamed: Bool { oldStop.map { $0.name != stop.name } ?? false }

    package static let fields: FieldList<StopChange> = [
        .field("change") { $0.change },
        .field("feed") { $0.stop.feed },
        .part(stopFields) { $0.stop },
        .optionalPart(stopFields, prefix: "old_") { $0.oldStop },
        .field("renamed") { $0.isRenamed },
        .field("moved_m") { $0.distanceMoved },
        .field("service_date") { $0.serviceDate },
        .field("departures_before") { $0.departuresBefore },
        .field("departures_after") { $0.departuresAfter },
        .field("routes_added") { $0.routesAdded },
        .field("routes_removed") { $0.routesRemoved },
        .field("timezone") { $0.timeZone },
        .field("old_timezone") { $0.oldTimeZone },
        .part(AffectedDates.fields) { $0.dates },
        .field("summary") { $0.summary },
        .field("loses_all_service") { $0.losesAllService },
    ]

    private static var stopFields: FieldList<Stop> { Stop.fields.only("stop_id", "stop_name", "stop_lat", "stop_lon") }
}

/// A trip, or one run of a frequency, that differs.
public struct TripChange: Sendable, Equatable, ResultRow {
    /// The trip as one release has it.
    public struct Trip: Sendable, Equatable, ResultRow {
        /// Its id in that release.
        public var id: String
        /// Its first departure, within the service date as `HH:MM:SS`.
        public var departureTime: String?
        /// Its last arrival.
        public var arrivalTime: String?
        /// The name of its first stop.
        public var fromStopName: String?
        /// The name of its last stop.
        public var toStopName: String?
        /// What riders read on it. Where that changes on the way, each is there, with ` / ` between them.
        public var headsign: String?

        /// Makes one by hand, for a preview or a test.
        public init(id: String) {
            self.id = id
        }

        package static let fields: FieldList<Trip> = [
            .field("trip_id") { $0.id },
            .field("departure_time") { $0.departureTime },
            .field("arrival_time") { $0.arrivalTime },
            .field("from_stop_name") { $0.fromStopName },
            .field("to_stop_name") { $0.toStopName },
            .field("headsign") { $0.headsign },
        ]
    }

    /// Whether it runs in the old release, the new or both.
    public var change: Change
    /// Its route.
    public var route: Route
    /// As the new release has it, or else as the old one has.
    public var trip: Trip
    /// As the old release has it.
    public var oldTrip: Trip?
    /// Whether it makes the same stops at other times.
    public var isRetimed: Bool = false
    /// Whether it makes other stops, or lets riders on or off at others.
    public var isRerouted: Bool = false
    /// Whether it runs on more or fewer dates.
    public var isRedated: Bool = false
    /// Whether riders read another headsign at one of its stops.
    public var hasNewHeadsign: Bool = false
    /// Whether it makes the same stops along another shape, or has gained or lost its shape.
    public var hasNewShape: Bool = false
    /// For a retimed trip, the largest change of any of its times. It is negative where that is now earlier.
    public var shiftSeconds: Int?
    /// For a rerouted trip, the names of the stops that it now makes.
    public var stopsAdded: [String] = []
    /// For a rerouted trip, the names of the stops that it no longer makes.
    public var stopsRemoved: [String] = []
    /// When it differs.
    public var dates: AffectedDates = AffectedDates()

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, route: Route, trip: Trip) {
        self.change = change
        self.route = route
        self.trip = trip
    }

    package static let fields: FieldList<TripChange> = [
        .field("change") { $0.change },
        .part(Route.fields.only("feed", "route_id", "route_name")) { $0.route },
        .part(Trip.fields) { $0.trip },
        .optionalPart(Trip.fields, prefix: "old_") { $0.oldTrip },
        .field("retimed") { $0.isRetimed },
        .field("rerouted") { $0.isRerouted },
        .field("redated") { $0.isRedated },
        .field("headsign_changed") { $0.hasNewHeadsign },
        .field("shape_changed") { $0.hasNewShape },
        .field("shift_seconds") { $0.shiftSeconds },
        .field("stops_added") { $0.stopsAdded },
        .field("stops_removed") { $0.stopsRemoved },
        .part(AffectedDates.fields) { $0.dates },
        .field("summary") { $0.summary },
    ]
}

/// A date whose trips differ.
public struct DateChange: Sendable, Equatable, ResultRow {
    /// Whether it has trips in the old release, the new or both.
    public var change: Change
    /// The name of the new release.
    public var feed: String
    /// The date.
    public var serviceDate: CivilDate
    /// The old release's date. It is another only where typical days are compared.
    public var oldServiceDate: CivilDate
    /// False where only one release covers it, so that its trips are no change of service.
    public var isCompared: Bool = true
    /// Of all routes.
    public var service: ServiceChange = ServiceChange()

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, feed: String, serviceDate: CivilDate) {
        self.change = change
        self.feed = feed
        self.serviceDate = serviceDate
        oldServiceDate = serviceDate
    }

    package static let fields: FieldList<DateChange> = [
        .field("change") { $0.change },
        .field("feed") { $0.feed },
        .field("service_date") { $0.serviceDate },
        .field("old_service_date") { $0.oldServiceDate },
        .part(ServiceChange.fields) { $0.service },
        .field("summary") { $0.summary },
        .field("compared") { $0.isCompared },
    ]
}

/// A transfer or a fare that differs. It is known by where it applies, since its ids mean nothing.
public struct RuleChange: Sendable, Equatable, ResultRow {
    /// Whether it is in the old release, the new or both.
    public var change: Change
    /// The name of the new release.
    public var feed: String
    /// The file that has it, such as `fare_leg_rules.txt`.
    public var file: String
    /// Where and for whom it holds, in words.
    public var appliesTo: String
    /// What holds there in the new release, in words. Nil where it is removed.
    public var terms: String?
    /// The same for the old release. Nil where it is added.
    public var oldTerms: String?

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, feed: String, file: String, appliesTo: String) {
        self.change = change
        self.feed = feed
        self.file = file
        self.appliesTo = appliesTo
    }

    package static let fields: FieldList<RuleChange> = [
        .field("change") { $0.change },
        .field("feed") { $0.feed },
        .field("file") { $0.file },
        .field("applies_to") { $0.appliesTo },
        .field("terms") { $0.terms },
        .field("old_terms") { $0.oldTerms },
        .field("summary") { $0.summary },
    ]
}
