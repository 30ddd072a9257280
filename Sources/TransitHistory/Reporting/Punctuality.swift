import TransitModel

/// How some departures kept to their timetable, in the hours that were recorded.
///
/// Of the properties that say which departures, only those of the query's grouping are set. They are as last recorded.
public struct Punctuality: Sendable, Equatable, ResultRow {
    /// The name of the feed.
    public var feed: String
    /// By route and by trip.
    public var route: Route?
    /// By stop, and where a segment begins.
    public var stop: Stop?
    /// Where a segment ends.
    public var nextStop: Stop?
    /// A segment's way, from stop to stop.
    public var path: [Coordinate]?
    /// From 0 to 23.
    public var hour: Int?
    /// By date.
    public var serviceDate: CivilDate?
    /// By trip.
    public var tripID: String?
    /// When the trip starts, as `HH:MM:SS`. It may pass 24:00:00.
    public var startTime: String?
    /// The trip's headsign.
    public var headsign: String?

    /// The service dates that have any of these departures.
    public var dateCount: Int = 0
    /// The runs that have any of them.
    public var tripsScheduled: Int = 0
    /// Those that were seen at one or more, and not cancelled.
    public var tripsObserved: Int = 0
    /// Those that were cancelled at one or more.
    public var tripsCancelled: Int = 0
    /// The runs that were seen on top of the timetable. They count only towards headways.
    public var tripsAdded: Int = 0
    /// The departures that count.
    public var departuresScheduled: Int = 0
    /// Those that have a time. The shares on time, early and late are shares of these.
    public var departuresObserved: Int = 0
    /// Those at which a message said that the vehicle would not stop.
    public var departuresSkipped: Int = 0
    /// From 0 to 1. Nil where nothing was observed, as are the other shares and the delays.
    public var onTimeShare: Double?
    /// From 0 to 1.
    public var earlyShare: Double?
    /// From 0 to 1.
    public var lateShare: Double?
    /// Negative is early.
    public var medianDelaySeconds: Int?
    /// Nine in ten were no later than this.
    public var p90DelaySeconds: Int?
    /// How much longer than by the timetable a rider waited who came at random. Nil unless service is frequent.
    public var excessWaitSeconds: Int?
    /// The share of frequent service's headways that were under a quarter of those scheduled.
    public var bunchedShare: Double?
    /// The median of what a segment added to a vehicle's delay.
    public var timeLostSeconds: Int?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String) {
        self.feed = feed
    }

    /// How much was seen: the observed share of the scheduled departures.
    public var observedShare: Double? { Self.share(departuresObserved, of: departuresScheduled) }

    static func share(_ part: Int, of whole: Int) -> Double? {
        whole > 0 ? (Double(part) / Double(whole)).rounded(toOneIn: 10_000) : nil
    }

    private static let routeFields: FieldList<Route> =
        Route.fields.only("route_id", "route_name", "route_long_name", "route_color", "mode")
    private static let stopFields: FieldList<Stop> = Stop.fields.only("stop_id", "stop_name", "stop_lat", "stop_lon")

    package static let fields: FieldList<Punctuality> = [
        .field("feed") { $0.feed },
        .extra(.optionalPart(routeFields) { $0.route }),
        .extra(.optionalPart(stopFields) { $0.stop }),
        .extra([
            .optionalPart(stopFields, prefix: "to_") { $0.nextStop },
            .field("time_lost_seconds") { $0.timeLostSeconds },
        ]),
        .extra(.field("hour") { $0.hour }),
        .extra(.field("service_date") { $0.serviceDate }),
        .extra([
            .field("trip_id") { $0.tripID }, .field("start_time") { $0.startTime }, .field("headsign") { $0.headsign },
        ]),
        .field("dates") { $0.dateCount },
        .field("trips_scheduled") { $0.tripsScheduled },
        .field("trips_observed") { $0.tripsObserved },
        .field("trips_cancelled") { $0.tripsCancelled },
        .field("trips_added") { $0.tripsAdded },
        .field("departures_scheduled") { $0.departuresScheduled },
        .field("departures_observed") { $0.departuresObserved },
        .field("departures_skipped") { $0.departuresSkipped },
        .field("observed_share") { $0.observedShare },
        .field("on_time_share") { $0.onTimeShare },
        .field("early_share") { $0.earlyShare },
        .field("late_share") { $0.lateShare },
        .field("median_delay_seconds") { $0.medianDelaySeconds },
        .field("p90_delay_seconds") { $0.p90DelaySeconds },
        .field("excess_wait_seconds") { $0.excessWaitSeconds },
        .field("bunched_share") { $0.bunchedShare },
    ]
}

extension Punctuality: Identifiable {
    public var id: ResultID {
        ResultID(feed, route?.id, route?.name, stop?.id, nextStop?.id, hour, serviceDate, tripID, startTime)
    }
}
