import TransitModel

extension Journey {
    /// One end of a leg.
    public struct Waypoint: Sendable, Equatable, ResultRow {
        /// Nil where the journey begins or ends at a point.
        public var stop: Stop?
        /// Nil at a stop that has no position.
        public var coordinate: Coordinate?
        /// The name of the `Place` that a point was asked for as.
        public var placeName: String?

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

        package static let fields: FieldList<Waypoint> = [
            .field("feed") { $0.stop?.feed },
            .field("stop_id") { $0.stop?.id },
            .field("stop_name") { $0.stop?.name },
            .field("platform_code") { $0.stop?.platformCode },
            .field("lat") { $0.coordinate?.latitude },
            .field("lon") { $0.coordinate?.longitude },
        ]
    }

    /// A walk, or a ride on one trip.
    public struct Leg: Sendable, Equatable, ResultRow {
        /// `walk`, or the route's kind of vehicle.
        public var mode: Mode
        /// Where it begins.
        public var from: Waypoint
        /// Where it ends.
        public var to: Waypoint
        /// On the clocks where it begins. With predictions, it is the expected time.
        public var departsAt: Timestamp
        /// On the clocks where it ends. With predictions, it is the expected time.
        public var arrivesAt: Timestamp
        /// Nil for a walk.
        public var ride: Ride?
        /// Nil for a ride.
        public var walkKind: WalkKind?
        /// The entrance by which a walk leaves a station. Nil where it takes none.
        public var exit: Stop?
        /// The entrance by which a walk enters a station. Nil where it takes none.
        public var entrance: Stop?
        /// The metres of a walk along streets, or by way of an entrance. Nil for any other leg.
        public var streetDistance: Double?
        /// The positions along its streets, its entrances or its trip's shape. Nil without any, or without
        /// `PlanQuery.tracesLegs`.
        public var track: [Coordinate]?

        /// Makes one by hand, for a preview or a test.
        public init(mode: Mode, from: Waypoint, to: Waypoint, departsAt: Timestamp, arrivesAt: Timestamp) {
            self.mode = mode
            self.from = from
            self.to = to
            self.departsAt = departsAt
            self.arrivesAt = arrivesAt
        }

        /// Seconds from its departure to its arrival.
        public var durationSeconds: Int { arrivesAt.unixTime - departsAt.unixTime }

        /// A walk's metres, to one decimal: along its streets or through its entrances, or else in a straight line. Nil
        /// for a ride, and where an end has no position.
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

        package static let fields: FieldList<Leg> = [
            .field("mode") { $0.mode },
            .part(Waypoint.fields, prefix: "from_") { $0.from },
            .part(Waypoint.fields, prefix: "to_") { $0.to },
            .time("departs_at") { $0.departsAt },
            .time("arrives_at") { $0.arrivesAt },
            .field("duration_seconds") { $0.durationSeconds },
            .field("distance_m") { $0.distance },
            .optionalPart(Ride.fields.without("destination", "from_track")) { $0.ride },
            .field("walk_kind") { $0.walkKind },
            .optionalPart(Ride.fields.only("destination", "from_track")) { $0.ride },
            .field("exit_id") { $0.exit?.id },
            .field("exit_name") { $0.exit?.name },
            .field("entrance_id") { $0.entrance?.id },
            .field("entrance_name") { $0.entrance?.name },
            .field("from_place_name") { $0.from.placeName },
            .field("to_place_name") { $0.to.placeName },
        ]
    }
}

extension Mode {
    /// On foot. Only a leg of a journey has this mode.
    public static let walk: Mode = Mode(rawValue: "walk")
}

extension Journey.Leg: Identifiable {
    /// A delay does not change it.
    public var id: ResultID {
        let scheduledDeparture = ride.map { departsAt.unixTime &- ($0.departureDelaySeconds ?? 0) }
        return ResultID(from.stop?.feed, from.stop?.id, to.stop?.feed, to.stop?.id, ride?.tripID, scheduledDeparture)
    }
}
