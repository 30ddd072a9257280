import TransitModel

extension Journey {
    /// A stop that a rider passes during a ride.
    public struct StopOnTheWay: Sendable, Equatable, ResultRow {
        /// The stop.
        public var stop: Stop
        /// On the stop's clocks. With predictions, it is the expected time.
        public var arrivesAt: Timestamp
        /// On the stop's clocks. With predictions, it is the expected time.
        public var departsAt: Timestamp

        /// Makes one by hand, for a preview or a test.
        public init(stop: Stop, arrivesAt: Timestamp, departsAt: Timestamp) {
            self.stop = stop
            self.arrivesAt = arrivesAt
            self.departsAt = departsAt
        }

        package static let fields: FieldList<StopOnTheWay> = [
            .field("stop_id") { $0.stop.id },
            .field("stop_name") { $0.stop.name },
            .field("platform_code") { $0.stop.platformCode },
            .field("lat") { $0.stop.latitude },
            .field("lon") { $0.stop.longitude },
            .time("arrives_at") { $0.arrivesAt },
            .time("departs_at") { $0.departsAt },
        ]
    }
}
