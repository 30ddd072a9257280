extension Journey {
    /// One end of a leg.
    public struct Waypoint: Sendable, Hashable, Codable {
        /// Nil where the journey begins or ends at a point.
        public let stop: Stop?
        /// Nil at a stop that has no position.
        public let coordinate: Coordinate?

        /// Makes one by hand, for a preview or a test.
        public init(_ stop: Stop) {
            self.stop = stop
            coordinate = stop.coordinate
        }

        /// Makes one by hand, for a preview or a test.
        public init(_ point: Coordinate) {
            stop = nil
            coordinate = point
        }
    }

    /// A walk, or a ride on one trip.
    public struct Leg: Sendable, Hashable, Codable {
        /// `walk`, or the route's kind of vehicle.
        public let mode: Mode
        /// Where it begins.
        public let from: Waypoint
        /// Where it ends.
        public let to: Waypoint
        /// On the clocks where it begins. With predictions, it is the expected time.
        public let departsAt: Timestamp
        /// On the clocks where it ends. With predictions, it is the expected time.
        public let arrivesAt: Timestamp
        /// Nil for a walk.
        public let ride: Ride?
        /// Nil for a ride.
        public var walkKind: WalkKind?
        /// The metres of a walk along streets. Nil for any other leg.
        public var streetDistance: Double?
        /// The positions along its streets, its entrances or its trip's shape. Nil without any, or without
        /// `PlanQuery.tracesLegs`.
        public var track: [Coordinate]?

        /// Makes one by hand, for a preview or a test.
        public init(
            mode: Mode, from: Waypoint, to: Waypoint, departsAt: Timestamp, arrivesAt: Timestamp, ride: Ride? = nil
        ) {
            self.mode = mode
            self.from = from
            self.to = to
            self.departsAt = departsAt
            self.arrivesAt = arrivesAt
            self.ride = ride
        }

        /// Seconds from its departure to its arrival.
        public var durationSeconds: Int { arrivesAt.unixTime - departsAt.unixTime }

        /// A walk's metres, to one decimal: along its streets, or else in a straight line. Nil for a ride, and where an
        /// end has no position.
        public var distance: Double? {
            guard ride == nil, let start = from.coordinate, let end = to.coordinate else { return nil }
            return (max(streetDistance ?? 0, start.distance(to: end)) * 10).rounded() / 10
        }

        /// Its `track`, or else the positions of its ends and of the stops between them.
        public var path: [Coordinate] {
            if let track { return track }
            return ([from.coordinate] + (ride?.stopsBetween.map(\.coordinate) ?? []) + [to.coordinate]).compactMap {
                $0
            }
        }

        private enum CodingKeys: String, CodingKey {
            case mode
            case from
            case to
            case departsAt = "departs_at"
            case arrivesAt = "arrives_at"
            case ride
            case walkKind = "walk_kind"
            case streetDistance = "street_distance_m"
            case track
        }
    }
}

extension Mode {
    /// On foot. Only a leg of a journey has this mode.
    public static let walk: Mode = Mode(rawValue: "walk")
}
