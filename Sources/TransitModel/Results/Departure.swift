/// One vehicle at one stop, on one date.
public struct Departure: Sendable, Hashable, Codable {
    /// The name of the feed that it is in.
    public let feed: String
    /// The stop or platform.
    public let stopID: String
    /// The stop's name.
    public let stopName: String?
    /// The feed's description of the stop.
    public let stopDetails: String?
    /// The id of the station that the platform belongs to.
    public let parentStation: String?
    /// The platform's number or letter.
    public let platformCode: String?
    /// The stop's latitude.
    public let latitude: Double?
    /// The stop's longitude.
    public let longitude: Double?
    /// The route that the trip names.
    public let routeID: String?
    /// The route's short name, else its long name, else its id.
    public let routeName: String?
    /// The route's number or other short name.
    public let routeShortName: String?
    /// The route's full name.
    public let routeLongName: String?
    /// Six hexadecimal digits, as the feed has them.
    public let routeColor: String?
    /// The route's basic or extended type.
    public let routeType: Int?
    /// The kind of vehicle.
    public let mode: Mode
    /// The trip. One with frequencies has many runs under one id.
    public let tripID: String
    /// What riders call the trip, such as a train number.
    public let tripShortName: String?
    /// The stop's headsign, else the trip's, else the name of the trip's last stop.
    public let headsign: String?
    /// 0 or 1, for the route's two directions.
    public let directionID: Int?
    /// The stop's number within the trip.
    public let stopSequence: Int
    /// 0 for a regular pickup, 1 for none, 2 to phone ahead and 3 to ask the driver.
    public let pickupType: Int
    /// The date whose timetable the trip is in, which after midnight is an earlier one.
    public let serviceDate: CivilDate
    /// The time within the service date as `HH:MM:SS`, which may pass 24:00:00.
    public let departureTime: String
    /// The scheduled arrival, on the stop's clocks.
    public let arrivesAt: Timestamp
    /// The scheduled departure, on the stop's clocks.
    public let departsAt: Timestamp
    /// How exact those times are.
    public let timing: TimingKind
    /// The trip's own headsign, which stays the same from stop to stop.
    public var tripHeadsign: String?
    /// As `pickupType`, for getting off here.
    public var dropOffType: Int?
    /// Where the vehicle goes: its `headsign`, or the trip's where the stop's own merely names the next stop.
    public var destination: String?
    /// The trip's track at this stop, where the feed's stop times have a column `track`.
    public var track: String?
    /// The stop or platform at which the trip reaches the query's `destination`. Nil where the query has none.
    public var toStopID: String?
    /// The scheduled arrival there, on that stop's clocks. Nil where the feed gives no time.
    public var toArrivesAt: Timestamp?
    /// The predicted arrival there. Nil where nothing is predicted.
    public var toExpectedAt: Timestamp?
    /// As `pickupType`, for getting off there.
    public var toDropOffType: Int?

    /// Makes one by hand, for a preview or a test.
    public init(
        feed: String, stopID: String, stopName: String? = nil, stopDetails: String? = nil, parentStation: String? = nil,
        platformCode: String? = nil, latitude: Double? = nil, longitude: Double? = nil, routeID: String? = nil,
        routeName: String? = nil, routeShortName: String? = nil, routeLongName: String? = nil,
        routeColor: String? = nil, routeType: Int? = nil, mode: Mode = .other, tripID: String,
        tripShortName: String? = nil, headsign: String? = nil, directionID: Int? = nil, stopSequence: Int,
        pickupType: Int = 0, serviceDate: CivilDate, departureTime: String, arrivesAt: Timestamp, departsAt: Timestamp,
        timing: TimingKind = .scheduled
    ) {
        self.feed = feed
        self.stopID = stopID
        self.stopName = stopName
        self.stopDetails = stopDetails
        self.parentStation = parentStation
        self.platformCode = platformCode
        self.latitude = latitude
        self.longitude = longitude
        self.routeID = routeID
        self.routeName = routeName
        self.routeShortName = routeShortName
        self.routeLongName = routeLongName
        self.routeColor = routeColor
        self.routeType = routeType
        self.mode = mode
        self.tripID = tripID
        self.tripShortName = tripShortName
        self.headsign = headsign
        self.directionID = directionID
        self.stopSequence = stopSequence
        self.pickupType = pickupType
        self.serviceDate = serviceDate
        self.departureTime = departureTime
        self.arrivesAt = arrivesAt
        self.departsAt = departsAt
        self.timing = timing
    }

    private enum CodingKeys: String, CodingKey {
        case feed
        case stopID = "stop_id"
        case stopName = "stop_name"
        case stopDetails = "stop_desc"
        case parentStation = "parent_station"
        case platformCode = "platform_code"
        case latitude = "stop_lat"
        case longitude = "stop_lon"
        case routeID = "route_id"
        case routeName = "route_name"
        case routeShortName = "route_short_name"
        case routeLongName = "route_long_name"
        case routeColor = "route_color"
        case routeType = "route_type"
        case mode
        case tripID = "trip_id"
        case tripShortName = "trip_short_name"
        case headsign
        case directionID = "direction_id"
        case stopSequence = "stop_sequence"
        case pickupType = "pickup_type"
        case serviceDate = "service_date"
        case departureTime = "departure_time"
        case arrivesAt = "arrives_at"
        case departsAt = "departs_at"
        case timing
        case tripHeadsign = "trip_headsign"
        case dropOffType = "drop_off_type"
        case destination
        case track
        case toStopID = "to_stop_id"
        case toArrivesAt = "to_arrives_at"
        case toExpectedAt = "to_expected_at"
        case toDropOffType = "to_drop_off_type"
    }
}
