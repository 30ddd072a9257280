import TransitModel

/// What some trips add up to. Times are `HH:MM:SS`, and may pass 24:00:00: the feed's own, or with a window those on
/// the stop's clocks.
public struct ServiceTotals: Sendable, Equatable, ResultRow {
    /// Every run of a frequency counts.
    public var trips: Int = 0
    /// When the first trip starts.
    public var firstDepartureTime: String?
    /// When the last trip starts.
    public var lastDepartureTime: String?
    /// When the last trip ends.
    public var lastArrivalTime: String?
    /// From each trip's first departure to its last arrival.
    public var revenueHours: Double = 0
    /// From each trip's first stop to its last: along its shape, or else from stop to stop. Nil where that depends on
    /// a stop with no position.
    public var revenueKilometers: Double?
    /// How many of those kilometres are straight lines between stops, for want of a shape that fits.
    public var straightKilometers: Double?
    /// In kilometres an hour, with the time at stops, of the trips that take time. Nil without hours or distance.
    public var speed: Double?
    /// The trips that end when they start. `speed` leaves them out.
    public var tripsTakingNoTime: Int = 0
    /// The most trips that are under way at once. Nil with areas, and over several dates.
    public var peakTrips: Int?
    /// The most vehicles that are on a trip or waiting for the next of their block. Nil where over a tenth of the trips
    /// have no block, or no block links two trips.
    public var peakVehicles: Int?
    /// For an area: all the trips that run in it. `trips` are only those that start there.
    public var passingTrips: Int?
    /// For totals over several dates: the last of them that the feed covers. The row's `serviceDate` is the first.
    public var lastServiceDate: CivilDate?

    /// Makes one by hand, for a preview or a test.
    public init() {}

    package static let fields: FieldList<ServiceTotals> = [
        .field("trips") { $0.trips },
        .field("first_departure_time") { $0.firstDepartureTime },
        .field("last_departure_time") { $0.lastDepartureTime },
        .field("last_arrival_time") { $0.lastArrivalTime },
        .field("revenue_hours") { $0.revenueHours },
        .field("revenue_km") { $0.revenueKilometers },
        .field("straight_line_km") { $0.straightKilometers },
        .field("speed_kmh") { $0.speed },
        .field("trips_taking_no_time") { $0.tripsTakingNoTime },
        .field("peak_trips") { $0.peakTrips },
        .field("peak_vehicles") { $0.peakVehicles },
        .extra(.field("trips_passing") { $0.passingTrips }),
        .extra(.field("last_service_date") { $0.lastServiceDate }),
    ]
}

/// How often vehicles leave one place. Times are as in `ServiceTotals`.
public struct Headways: Sendable, Equatable, ResultRow {
    /// How many leave.
    public var departures: Int = 0
    /// When the first leaves.
    public var firstDepartureTime: String?
    /// When the last leaves.
    public var lastDepartureTime: String?
    /// The mean time from one to the next, where those that leave together count once. Nil with fewer than two.
    public var meanSeconds: Int?
    /// The median of those times.
    public var medianSeconds: Int?
    /// The longest of those times.
    public var longestSeconds: Int?
    /// The longest time with no departure, counting from the window's start and to its end. Nil with no window.
    public var longestWaitSeconds: Int?

    /// Makes one by hand, for a preview or a test.
    public init() {}

    package static let fields: FieldList<Headways> = [
        .field("departures") { $0.departures },
        .field("first_departure_time") { $0.firstDepartureTime },
        .field("last_departure_time") { $0.lastDepartureTime },
        .field("mean_headway_seconds") { $0.meanSeconds },
        .field("median_headway_seconds") { $0.medianSeconds },
        .field("longest_headway_seconds") { $0.longestSeconds },
        .field("longest_wait_seconds") { $0.longestWaitSeconds },
    ]
}
