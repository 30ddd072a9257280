/// One row of a trip. Its times are nil where the feed gives none and none can be interpolated.
public struct TripStop: Sendable, Hashable, Codable {
    /// The name of the feed that it is in.
    public let feed: String
    /// The route that the trip names.
    public let routeID: String?
    /// The route's short name, else its long name, else its id.
    public let routeName: String?
    /// Six hexadecimal digits, as the feed has them.
    public let routeColor: String?
    /// The kind of vehicle.
    public let mode: Mode
    /// The trip.
    public let tripID: String
    /// What riders call the trip, such as a train number.
    public let tripShortName: String?
    /// The stop's headsign, else the trip's, else the name of the trip's last stop.
    public let headsign: String?
    /// 0 or 1, for the route's two directions.
    public let directionID: Int?
    /// The date whose timetable the trip is in. Nil for a trip that never runs.
    public let serviceDate: CivilDate?
    /// The run's first departure as `HH:MM:SS`, which tells apart the runs of a trip with frequencies.
    public let startTime: String?
    /// The row's number within the trip.
    public let stopSequence: Int
    /// The stop or platform. Nil in a row for an area that is served on demand.
    public let stopID: String?
    /// The stop's name.
    public let stopName: String?
    /// The id of the station that the platform belongs to.
    public let parentStation: String?
    /// The platform's number or letter.
    public let platformCode: String?
    /// The stop's latitude.
    public let latitude: Double?
    /// The stop's longitude.
    public let longitude: Double?
    /// 0 for a regular pickup, 1 for none, 2 to phone ahead and 3 to ask the driver.
    public let pickupType: Int
    /// The same, for getting off.
    public let dropOffType: Int
    /// The arrival within the service date as `HH:MM:SS`, which may pass 24:00:00.
    public let arrivalTime: String?
    /// The departure, in the same form.
    public let departureTime: String?
    /// The scheduled arrival, on the stop's clocks.
    public let arrivesAt: Timestamp?
    /// The scheduled departure, on the stop's clocks.
    public let departsAt: Timestamp?
    /// How exact those times are.
    public let timing: TimingKind?
    /// Where the vehicle goes, as in a `Departure`.
    public var destination: String?
    /// The trip's track at this stop, where the feed's stop times have a column `track`.
    public var track: String?

    /// Makes one by hand, for a preview or a test.
    public init(
        feed: String, routeID: String? = nil, routeName: String? = nil, routeColor: String? = nil, mode: Mode = .other,
        tripID: String, tripShortName: String? = nil, headsign: String? = nil, directionID: Int? = nil,
        serviceDate: CivilDate? = nil, startTime: String? = nil, stopSequence: Int, stopID: String? = nil,
        stopName: String? = nil, parentStation: String? = nil, platformCode: String? = nil, latitude: Double? = nil,
        longitude: Double? = nil, pickupType: Int = 0, dropOffType: Int = 0, arrivalTime: String? = nil,
        departureTime: String? = nil, arrivesAt: Timestamp? = nil, departsAt: Timestamp? = nil,
        timing: TimingKind? = nil
    ) {
        self.feed = feed
        self.routeID = routeID
        self.routeName = routeName
        self.routeColor = routeColor
        self.mode = mode
        self.tripID = tripID
        self.tripShortName = tripShortName
        self.headsign = headsign
        self.directionID = directionID
        self.serviceDate = serviceDate
        self.startTime = startTime
        self.stopSequence = stopSequence
        self.stopID = stopID
        self.stopName = stopName
        self.parentStation = parentStation
        self.platformCode = platformCode
        self.latitude = latitude
        self.longitude = longitude
        self.pickupType = pickupType
        self.dropOffType = dropOffType
        self.arrivalTime = arrivalTime
        self.departureTime = departureTime
        self.arrivesAt = arrivesAt
        self.departsAt = departsAt
        self.timing = timing
    }

    private enum CodingKeys: String, CodingKey {
        case feed
        case routeID = "route_id"
        case routeName = "route_name"
        case routeColor = "route_color"
        case mode
        case tripID = "trip_id"
        case tripShortName = "trip_short_name"
        case headsign
        case directionID = "direction_id"
        case serviceDate = "service_date"
        case startTime = "start_time"
        case stopSequence = "stop_sequence"
        case stopID = "stop_id"
        case stopName = "stop_name"
        case parentStation = "parent_station"
        case platformCode = "platform_code"
        case latitude = "stop_lat"
        case longitude = "stop_lon"
        case pickupType = "pickup_type"
        case dropOffType = "drop_off_type"
        case arrivalTime = "arrival_time"
        case departureTime = "departure_time"
        case arrivesAt = "arrives_at"
        case departsAt = "departs_at"
        case timing
        case destination
        case track
    }
}
