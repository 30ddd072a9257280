/// Where a vehicle last reported itself, with what the schedule knows of its trip.
///
/// `stopStatus`, `occupancy` and `congestion` are the reference's names in lower case, such as `stopped_at`. Each is
/// nil where the message leaves it out, or has a value from a later version of the reference.
public struct Vehicle: Sendable, Hashable, Codable {
    /// The name of the feed that it runs in. Nil where several are stored and its ids do not tell.
    public package(set) var feed: String?
    /// The agency's id for the vehicle, else the id of its entity in the message.
    public package(set) var id: String?
    /// What riders see on it.
    public package(set) var label: String?
    /// Its number plate.
    public package(set) var licensePlate: String?
    /// Nil where it has no position.
    public package(set) var latitude: Double?
    /// Nil where it has no position.
    public package(set) var longitude: Double?
    /// Degrees clockwise from north.
    public package(set) var bearing: Double?
    /// In metres a second.
    public package(set) var speed: Double?
    /// The route that the message names, else its trip's.
    public package(set) var routeID: String?
    /// The route's short name, else its long name, else its id.
    public package(set) var routeName: String?
    /// Six hexadecimal digits, as the feed has them.
    public package(set) var routeColor: String?
    /// The kind of vehicle. Nil where the route is unknown.
    public package(set) var mode: Mode?
    /// The trip that it is making.
    public package(set) var tripID: String?
    /// The headsign at its current stop, else the trip's, else the name of the trip's last stop.
    public package(set) var headsign: String?
    /// 0 or 1, for the route's two directions.
    public package(set) var directionID: Int?
    /// The date whose timetable the trip is in.
    public package(set) var serviceDate: CivilDate?
    /// The stop that it is at or heading for.
    public package(set) var stopID: String?
    /// That stop's name.
    public package(set) var stopName: String?
    /// That stop's number within the trip.
    public package(set) var stopSequence: Int?
    /// `incoming_at`, `stopped_at` or `in_transit_to` that stop.
    public package(set) var stopStatus: String?
    /// How full it is, such as `many_seats_available`.
    public package(set) var occupancy: String?
    /// The same as a number, which may pass 100.
    public package(set) var occupancyPercentage: Int?
    /// The traffic around it, such as `stop_and_go`.
    public package(set) var congestion: String?
    /// When the position was measured, else when the message was made.
    public package(set) var reportedAt: Timestamp?
    /// Metres from the point asked about, to one decimal. Nil where the query has no point.
    public package(set) var distance: Double?

    package init() {}

    /// Its position, if it has one.
    public var coordinate: Coordinate? {
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }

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
        case directionID = "direction_id"
        case serviceDate = "service_date"
        case stopID = "stop_id"
        case stopName = "stop_name"
        case stopSequence = "current_stop_sequence"
        case stopStatus = "current_status"
        case occupancy = "occupancy_status"
        case occupancyPercentage = "occupancy_percentage"
        case congestion = "congestion_level"
        case reportedAt = "reported_at"
        case distance = "distance_m"
    }
}
