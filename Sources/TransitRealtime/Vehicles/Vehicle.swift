import TransitModel

/// Where a vehicle last reported itself, with what the schedule knows of its trip.
///
/// `stopStatus`, `occupancy` and `congestion` are the reference's names in lower case, such as `stopped_at`. Each is
/// nil where the message leaves it out, or has a value from a later version of the reference.
public struct Vehicle: Sendable, Hashable, Identifiable, ResultRow {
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

    package static let fields: FieldList<Vehicle> = [
        .field("feed") { $0.feed },
        .field("vehicle_id") { $0.id },
        .field("label") { $0.label },
        .field("license_plate") { $0.licensePlate },
        .field("latitude") { $0.latitude },
        .field("longitude") { $0.longitude },
        .field("bearing") { $0.bearing },
        .field("speed") { $0.speed },
        .field("route_id") { $0.routeID },
        .field("route_name") { $0.routeName },
        .field("route_color") { $0.routeColor },
        .field("mode") { $0.mode },
        .field("trip_id") { $0.tripID },
        .field("headsign") { $0.headsign },
        .field("direction_id") { $0.directionID },
        .field("service_date") { $0.serviceDate },
        .field("stop_id") { $0.stopID },
        .field("stop_name") { $0.stopName },
        .field("current_stop_sequence") { $0.stopSequence },
        .field("current_status") { $0.stopStatus },
        .field("occupancy_status") { $0.occupancy },
        .field("occupancy_percentage") { $0.occupancyPercentage },
        .field("congestion_level") { $0.congestion },
        .time("reported_at") { $0.reportedAt },
        .extra(.field("distance_m") { $0.distance }),
        .field("wheelchair_accessible") { $0.wheelchairAccess },
        .field("destination") { $0.destination },
    ]
}
