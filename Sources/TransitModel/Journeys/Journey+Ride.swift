extension Journey {
    /// The trip that a leg is made on.
    public struct Ride: Sendable, Hashable, Codable {
        /// The name of the feed that it is in.
        public let feed: String
        /// The route that the trip names.
        public let routeID: String?
        /// The route's short name, else its long name, else its id.
        public let routeName: String?
        /// Six hexadecimal digits, as the feed has them.
        public let routeColor: String?
        /// The trip. One with frequencies has many runs under one id.
        public let tripID: String
        /// What riders call the trip, such as a train number.
        public let tripShortName: String?
        /// What the vehicle shows where the leg begins.
        public let headsign: String?
        /// The date whose timetable the trip is in, which after midnight is an earlier one.
        public let serviceDate: CivilDate
        /// How exact the timetable is at the less exact of the leg's ends.
        public let timing: TimingKind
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
        public init(
            feed: String, routeID: String? = nil, route: Route? = nil, tripID: String, tripShortName: String? = nil,
            headsign: String? = nil, serviceDate: CivilDate, timing: TimingKind = .scheduled
        ) {
            self.feed = feed
            self.routeID = routeID
            routeName = route?.name ?? routeID
            routeColor = route?.color
            self.tripID = tripID
            self.tripShortName = tripShortName
            self.headsign = headsign
            self.serviceDate = serviceDate
            self.timing = timing
        }

        private enum CodingKeys: String, CodingKey {
            case feed
            case routeID = "route_id"
            case routeName = "route_name"
            case routeColor = "route_color"
            case tripID = "trip_id"
            case tripShortName = "trip_short_name"
            case headsign
            case serviceDate = "service_date"
            case timing
            case stopsBetween = "stops_between"
            case staysSeated = "stays_seated"
            case status
            case departureDelaySeconds = "departure_delay_seconds"
            case arrivalDelaySeconds = "arrival_delay_seconds"
            case isArrivalEstimated = "arrival_estimated"
            case pickupType = "pickup_type"
            case dropOffType = "drop_off_type"
            case stops
            case destination
            case fromTrack = "from_track"
        }
    }
}
