import TransitModel
import TransitQuery

extension Journey {
    /// The trip that a leg is made on.
    public struct Ride: Sendable, Equatable, ResultRow {
        /// The name of the feed that it is in.
        public var feed: String
        /// The route that the trip names.
        public var routeID: String?
        /// The route's short name, else its long name, else its id.
        public var routeName: String?
        /// Six hexadecimal digits, as the feed has them.
        public var routeColor: String?
        /// The trip. One with frequencies has many runs under one id.
        public var tripID: String
        /// What riders call the trip, such as a train number.
        public var tripShortName: String?
        /// What the vehicle shows where the leg begins.
        public var headsign: String?
        /// The date whose timetable the trip is in, which after midnight is an earlier one.
        public var serviceDate: CivilDate
        /// How exact the timetable is at the less exact of the leg's ends.
        public var timing: TimingKind = .scheduled
        /// The stops of the trip after the leg's first and before its last.
        public var stopsBetween: [Stop] = []
        /// Whether the vehicle of the leg before goes on as this trip, so that the rider does not change.
        public var staysSeated: Bool = false
        /// Whether the leg's times are scheduled or predicted, or those of an added trip.
        public var status: LiveStatus = .scheduled
        /// Seconds by which the departure is expected to be late. Nil with no prediction.
        public var departureDelaySeconds: Int?
        /// Seconds by which the arrival is expected to be late. Nil with neither a prediction nor an estimate.
        public var arrivalDelaySeconds: Int?
        /// Whether the arrival is an estimate: the trip's earlier times show that it cannot keep the time on the board.
        public var isArrivalEstimated: Bool = false
        /// As GTFS has it where the leg begins: 2 means book with the agency, and 3 arrange it with the driver.
        public var pickupType: Int?
        /// The same, for getting off where the leg ends.
        public var dropOffType: Int?
        /// `stopsBetween` with their times. Nil unless the query has `listsStops`.
        public var stops: [StopOnTheWay]?
        /// Where the vehicle goes, as in a `Departure` from the leg's first stop.
        public var destination: String?
        /// The track that it leaves from, where the feed's stop times have a column `track`.
        public var fromTrack: String?

        /// Makes one by hand, for a preview or a test.
        public init(feed: String, tripID: String, serviceDate: CivilDate) {
            self.feed = feed
            self.tripID = tripID
            self.serviceDate = serviceDate
        }

        package static let fields: FieldList<Ride> = [
            .field("feed") { $0.feed },
            .field("route_id") { $0.routeID },
            .field("route_name") { $0.routeName },
            .field("route_color") { $0.routeColor },
            .field("trip_id") { $0.tripID },
            .field("trip_short_name") { $0.tripShortName },
            .field("headsign") { $0.headsign },
            .field("service_date") { $0.serviceDate },
            .field("timing") { $0.timing },
            .field("stop_count") { $0.stopsBetween.count + 1 },
            .field("stays_seated") { $0.staysSeated },
            .field("status") { $0.status },
            .field("departure_delay_seconds") { $0.departureDelaySeconds },
            .field("arrival_delay_seconds") { $0.arrivalDelaySeconds },
            .field("arrival_estimated") { $0.isArrivalEstimated },
            .field("pickup_type") { $0.pickupType },
            .field("drop_off_type") { $0.dropOffType },
            .field("stops") { $0.stops },
            .field("destination") { $0.destination },
            .field("from_track") { $0.fromTrack },
        ]
    }
}
