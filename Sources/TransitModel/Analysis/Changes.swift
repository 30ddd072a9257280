/// What became of a route, stop, trip, date or rule.
public enum Change: String, Sendable, Hashable, Codable {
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
public struct AffectedDates: Sendable, Hashable, Codable {
    /// How many there are.
    public var count: Int = 0
    /// The first of them.
    public var first: CivilDate?
    /// The last of them.
    public var last: CivilDate?

    /// No dates.
    public init() {}

    private enum CodingKeys: String, CodingKey {
        case count = "dates_affected"
        case first = "first_date_affected"
        case last = "last_date_affected"
    }
}

/// The service of a route or a date in both releases.
public struct ServiceChange: Sendable, Hashable, Codable {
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

    private enum CodingKeys: String, CodingKey {
        case tripsBefore = "trips_before"
        case tripsAfter = "trips_after"
        case hoursBefore = "revenue_hours_before"
        case hoursAfter = "revenue_hours_after"
        case tripsAdded = "trips_added"
        case tripsRemoved = "trips_removed"
        case tripsRetimed = "trips_retimed"
        case tripsRerouted = "trips_rerouted"
        case tripsRedated = "trips_redated"
        case headsignsChanged = "headsigns_changed"
        case shapesChanged = "shapes_changed"
    }
}

/// A route whose service or name differs.
public struct RouteChange: Sendable, Hashable, Codable {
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

    private enum CodingKeys: String, CodingKey {
        case change
        case route
        case oldRoute = "old_route"
        case serviceDate = "service_date"
        case service
        case dates
        case endDate = "end_date"
        case oldEndDate = "old_end_date"
        case timeZone = "timezone"
        case oldTimeZone = "old_timezone"
    }
}

/// A stop whose name, position, time zone, routes or number of departures differs.
public struct StopChange: Sendable, Hashable, Codable {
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

    private enum CodingKeys: String, CodingKey {
        case change
        case stop
        case oldStop = "old_stop"
        case distanceMoved = "moved_m"
        case serviceDate = "service_date"
        case departuresBefore = "departures_before"
        case departuresAfter = "departures_after"
        case routesAdded = "routes_added"
        case routesRemoved = "routes_removed"
        case timeZone = "timezone"
        case oldTimeZone = "old_timezone"
        case dates
    }
}

/// A trip, or one run of a frequency, that differs.
public struct TripChange: Sendable, Hashable, Codable {
    /// The trip as one release has it.
    public struct Trip: Sendable, Hashable, Codable {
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

        private enum CodingKeys: String, CodingKey {
            case id = "trip_id"
            case departureTime = "departure_time"
            case arrivalTime = "arrival_time"
            case fromStopName = "from_stop_name"
            case toStopName = "to_stop_name"
            case headsign
        }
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

    private enum CodingKeys: String, CodingKey {
        case change
        case route
        case trip
        case oldTrip = "old_trip"
        case isRetimed = "retimed"
        case isRerouted = "rerouted"
        case isRedated = "redated"
        case hasNewHeadsign = "headsign_changed"
        case hasNewShape = "shape_changed"
        case shiftSeconds = "shift_seconds"
        case stopsAdded = "stops_added"
        case stopsRemoved = "stops_removed"
        case dates
    }
}

/// A date whose trips differ.
public struct DateChange: Sendable, Hashable, Codable {
    /// Whether it has trips in the old release, the new or both.
    public var change: Change
    /// The name of the new release.
    public var feed: String
    /// The date.
    public var serviceDate: CivilDate
    /// The old release's date. It is another only where typical days are compared.
    public var oldServiceDate: CivilDate
    /// Of all routes.
    public var service: ServiceChange = ServiceChange()

    /// Makes one by hand, for a preview or a test.
    public init(_ change: Change, feed: String, serviceDate: CivilDate) {
        self.change = change
        self.feed = feed
        self.serviceDate = serviceDate
        oldServiceDate = serviceDate
    }

    private enum CodingKeys: String, CodingKey {
        case change
        case feed
        case serviceDate = "service_date"
        case oldServiceDate = "old_service_date"
        case service
    }
}

/// A transfer or a fare that differs. It is known by where it applies, since its ids mean nothing.
public struct RuleChange: Sendable, Hashable, Codable {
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

    private enum CodingKeys: String, CodingKey {
        case change
        case feed
        case file
        case appliesTo = "applies_to"
        case terms
        case oldTerms = "old_terms"
    }
}
