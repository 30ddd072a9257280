/// Where a vehicle last reported itself, with what the schedule knows of its trip.
///
/// `stopStatus`, `occupancy` and `congestion` are the reference's names in lower case, such as `stopped_at`. Each is
/// nil where the message leaves it out, or has a value from a later version of the reference.
public struct Vehicle: Sendable, Hashable, Codable {
    /// The name of the feed that it runs in. Nil where several are stored and its ids do not tell.
    public var feed: String?
    /// The agency's id for the vehicle, else the id of its entity in the message.
    public var id: String?
    /// What riders see on it.
    public var label: String?
    /// Its number plate.
    public var licensePlate: String?
    /// Nil where it has no position.
    public var latitude: Double?
    /// Nil where it has no position.
    public var longitude: Double?
    /// Degrees clockwise from north.
    public var bearing: Double?
    /// In metres a second.
    public var speed: Double?
    /// The route that the message names, else its trip's.
    public var routeID: String?
    /// The route's short name, else its long name, else its id.
    public var routeName: String?
    /// Six hexadecimal digits, as the feed has them.
    public var routeColor: String?
    /// The kind of vehicle. Nil where the route is unknown.
    public var mode: Mode?
    /// The trip that it is making.
    public var tripID: String?
    /// The headsign at its current stop, else the trip's, else the name of the trip's last stop.
    public var headsign: String?
    /// Where it goes, as in a `Departure`.
    public var destination: String?
    /// 0 or 1, for the route's two directions.
    public var directionID: Int?
    /// The date whose timetable the trip is in.
    public var serviceDate: CivilDate?
    /// The stop that it is at or heading for.
    public var stopID: String?
    /// That stop's name.
    public var stopName: String?
    /// That stop's number within the trip.
    public var stopSequence: Int?
    /// `incoming_at`, `stopped_at` or `in_transit_to` that stop. It is the last where the message does not say.
    public var stopStatus: String?
    /// How full it is, such as `many_seats_available`.
    public var occupancy: String?
    /// The same as a number, which may pass 100.
    public var occupancyPercentage: Int?
    /// The traffic around it, such as `stop_and_go`.
    public var congestion: String?
    /// `wheelchair_accessible`, `wheelchair_inaccessible` or `unknown`. Nil where the message does not say.
    public var wheelchairAccess: String?
    /// When the position was measured, else when the message was made.
    public var reportedAt: Timestamp?
    /// Metres from the point asked about, to one decimal. Nil where the query has no point.
    public var distance: Double?

    /// Makes one with no property set, for a preview or a test.
    public init() {}

    /// Its position, if it has one.
    public var coordinate: Coordinate? { Coordinate(ifKnown: latitude, longitude) }

    private enum CodingKeys: String, CodingKey {
        case feed
        case id = "vehicle_id"
        case label
        case licensePlate = "license_plate"
        case latitude
        case longitude
        case bearing
        case speed
        case routeID = "route_id"
        case routeName = "route_name"
        case routeColor = "route_color"
        case mode
        case tripID = "trip_id"
        case headsign
        case destination
        case directionID = "direction_id"
        case serviceDate = "service_date"
        case stopID = "stop_id"
        case stopName = "stop_name"
        case stopSequence = "current_stop_sequence"
        case stopStatus = "current_status"
        case occupancy = "occupancy_status"
        case occupancyPercentage = "occupancy_percentage"
        case congestion = "congestion_level"
        case wheelchairAccess = "wheelchair_accessible"
        case reportedAt = "reported_at"
        case distance = "distance_m"
    }
}
