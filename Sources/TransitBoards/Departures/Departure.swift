import TransitModel
import TransitQuery

/// One vehicle at one stop, on one date.
public struct Departure: Sendable, Equatable, ResultRow {
    /// The name of the feed that it is in.
    public var feed: String
    /// The stop or platform.
    public var stopID: String
    /// The stop's name.
    public var stopName: String?
    /// The feed's description of the stop.
    public var stopDetails: String?
    /// The id of the station that the platform belongs to.
    public var parentStation: String?
    /// The platform's number or letter.
    public var platformCode: String?
    /// The stop's latitude.
    public var latitude: Double?
    /// The stop's longitude.
    public var longitude: Double?
    /// The route that the trip names.
    public var routeID: String?
    /// The route's short name, else its long name, else its id.
    public var routeName: String?
    /// The route's number or other short name.
    public var routeShortName: String?
    /// The route's full name.
    public var routeLongName: String?
    /// Six hexadecimal digits, as the feed has them.
    public var routeColor: String?
    /// The route's basic or extended type.
    public var routeType: Int?
    /// The kind of vehicle.
    public var mode: Mode = .other
    /// The trip. One with frequencies has many runs under one id.
    public var tripID: String
    /// What riders call the trip, such as a train number.
    public var tripShortName: String?
    /// The stop's headsign, else the trip's, else the name of the trip's last stop.
    public var headsign: String?
    /// 0 or 1, for the route's two directions.
    public var directionID: Int?
    /// The stop's number within the trip.
    public var stopSequence: Int
    /// 0 for a regular pickup, 1 for none, 2 to phone ahead and 3 to ask the driver.
    public var pickupType: Int = 0
    /// The date whose timetable the trip is in, which after midnight is an earlier one.
    public var serviceDate: CivilDate
    /// The time within the service date as `HH:MM:SS`, which may pass 24:00:00.
    public var departureTime: String
    /// The scheduled arrival, on the stop's clocks.
    public var arrivesAt: Timestamp
    /// The scheduled departure, on the stop's clocks.
    public var departsAt: Timestamp
    /// How exact those times are.
    public var timing: TimingKind = .scheduled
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
    /// What the ride there costs. Nil where the query has no destination.
    public var fare: Fare?

    /// Makes one by hand, for a preview or a test.
    public init(
        feed: String, stopID: String, tripID: String, stopSequence: Int, serviceDate: CivilDate, departureTime: String,
        arrivesAt: Timestamp, departsAt: Timestamp
    ) {
        self.feed = feed
        self.stopID = stopID
        self.tripID = tripID
        self.stopSequence = stopSequence
        self.serviceDate = serviceDate
        self.departureTime = departureTime
        self.arrivesAt = arrivesAt
        self.departsAt = departsAt
    }

    package static let fields: FieldList<Departure> = [
        .field("feed") { $0.feed },
        .field("stop_id") { $0.stopID },
        .field("stop_name") { $0.stopName },
        .field("stop_desc") { $0.stopDetails },
        .field("parent_station") { $0.parentStation },
        .field("platform_code") { $0.platformCode },
        .field("stop_lat") { $0.latitude },
        .field("stop_lon") { $0.longitude },
        .field("route_id") { $0.routeID },
        .field("route_name") { $0.routeName },
        .field("route_short_name") { $0.routeShortName },
        .field("route_long_name") { $0.routeLongName },
        .field("route_color") { $0.routeColor },
        .field("route_type") { $0.routeType },
        .field("mode") { $0.mode },
        .field("trip_id") { $0.tripID },
        .field("trip_short_name") { $0.tripShortName },
        .field("headsign") { $0.headsign },
        .field("direction_id") { $0.directionID },
        .field("stop_sequence") { $0.stopSequence },
        .field("pickup_type") { $0.pickupType },
        .field("service_date") { $0.serviceDate },
        .field("departure_time") { $0.departureTime },
        .time("arrives_at") { $0.arrivesAt },
        .time("departs_at") { $0.departsAt },
        .field("timing") { $0.timing },
        .field("trip_headsign") { $0.tripHeadsign },
        .field("drop_off_type") { $0.dropOffType },
        .field("destination") { $0.destination },
        .field("track") { $0.track },
        .extra([
            .field("to_stop_id") { $0.toStopID },
            .time("to_arrives_at") { $0.toArrivesAt },
            .time("to_expected_at") { $0.toExpectedAt },
            .field("to_drop_off_type") { $0.toDropOffType },
            .field("fare_amount") { $0.fare?.amount },
            .field("fare_currency") { $0.fare?.total?.currency },
            .field("fare_rider") { $0.fare?.tickets.first?.rider },
            .field("fare_medium") { $0.fare?.tickets.first?.medium },
        ]),
    ]

    /// The order of departures at the same time. It goes by ids, so that the order of a feed's rows plays no part.
    package static func breaksTie(_ left: Departure, _ right: Departure) -> Bool {
        left.tieOrder < right.tieOrder
    }

    private var tieOrder: (ExactText, ExactText, ExactText, ExactText, Int, CivilDate) {
        (ExactText(feed), ExactText(stopID), ExactText(routeID), ExactText(tripID), stopSequence, serviceDate)
    }
}

extension Departure: Identifiable {
    /// Its time is part of it, since the runs of a trip with frequencies differ in nothing else.
    public var id: ResultID { ResultID(feed, tripID, serviceDate, stopSequence, departureTime) }
}
