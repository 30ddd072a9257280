import TransitModel

/// One row of a trip. Its times are nil where the feed gives none and none can be interpolated.
public struct TripStop: Sendable, Equatable, ResultRow {
    /// The name of the feed that it is in.
    public var feed: String
    /// The route that the trip names.
    public var routeID: String?
    /// The route's short name, else its long name, else its id.
    public var routeName: String?
    /// Six hexadecimal digits, as the feed has them.
    public var routeColor: String?
    /// The kind of vehicle.
    public var mode: Mode = .other
    /// The trip.
    public var tripID: String
    /// What riders call the trip, such as a train number.
    public var tripShortName: String?
    /// The stop's headsign, else the trip's, else the name of the trip's last stop.
    public var headsign: String?
    /// 0 or 1, for the route's two directions.
    public var directionID: Int?
    /// The date whose timetable the trip is in. Nil for a trip that never runs.
    public var serviceDate: CivilDate?
    /// The run's first departure as `HH:MM:SS`, which tells apart the runs of a trip with frequencies.
    public var startTime: String?
    /// The row's number within the trip.
    public var stopSequence: Int
    /// The stop or platform. Nil in a row for an area that is served on demand.
    public var stopID: String?
    /// The stop's name.
    public var stopName: String?
    /// The id of the station that the platform belongs to.
    public var parentStation: String?
    /// The platform's number or letter.
    public var platformCode: String?
    /// The stop's latitude.
    public var latitude: Double?
    /// The stop's longitude.
    public var longitude: Double?
    /// 0 for a regular pickup, 1 for none, 2 to phone ahead and 3 to ask the driver.
    public var pickupType: Int = 0
    /// The same, for getting off.
    public var dropOffType: Int = 0
    /// The arrival within the service date as `HH:MM:SS`, which may pass 24:00:00.
    public var arrivalTime: String?
    /// The departure, in the same form.
    public var departureTime: String?
    /// The scheduled arrival, on the stop's clocks.
    public var arrivesAt: Timestamp?
    /// The scheduled departure, on the stop's clocks.
    public var departsAt: Timestamp?
    /// How exact those times are.
    public var timing: TimingKind?
    /// Where the vehicle goes, as in a `Departure`.
    public var destination: String?
    /// The trip's track at this stop, where the feed's stop times have a column `track`.
    public var track: String?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, tripID: String, stopSequence: Int) {
        self.feed = feed
        self.tripID = tripID
        self.stopSequence = stopSequence
    }

    /// Those that describe the trip, for its line on a map.
    package static let tripFields: FieldList<TripStop> = [
        .field("feed") { $0.feed },
        .field("route_id") { $0.routeID },
        .field("route_name") { $0.routeName },
        .field("route_color") { $0.routeColor },
        .field("mode") { $0.mode },
        .field("trip_id") { $0.tripID },
        .field("trip_short_name") { $0.tripShortName },
        .field("headsign") { $0.headsign },
        .field("direction_id") { $0.directionID },
        .field("service_date") { $0.serviceDate },
        .field("start_time") { $0.startTime },
    ]

    package static let fields: FieldList<TripStop> = [
        tripFields,
        .field("stop_sequence") { $0.stopSequence },
        .field("stop_id") { $0.stopID },
        .field("stop_name") { $0.stopName },
        .field("parent_station") { $0.parentStation },
        .field("platform_code") { $0.platformCode },
        .field("stop_lat") { $0.latitude },
        .field("stop_lon") { $0.longitude },
        .field("pickup_type") { $0.pickupType },
        .field("drop_off_type") { $0.dropOffType },
        .field("arrival_time") { $0.arrivalTime },
        .field("departure_time") { $0.departureTime },
        .time("arrives_at") { $0.arrivesAt },
        .time("departs_at") { $0.departsAt },
        .field("timing") { $0.timing },
        .field("destination") { $0.destination },
        .field("track") { $0.track },
    ]
}

extension TripStop: Identifiable {
    public var id: ResultID { ResultID(feed, tripID, serviceDate, startTime, stopSequence) }
}
