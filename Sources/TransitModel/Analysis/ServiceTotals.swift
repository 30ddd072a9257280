/// What some trips add up to. Times are `HH:MM:SS`, and may pass 24:00:00: the feed's own, or with a window those on
/// the stop's clocks.
public struct ServiceTotals: Sendable, Hashable, Codable {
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
    /// The most trips that are under way at once.
    public var peakTrips: Int = 0
    /// The most vehicles that are on a trip or waiting for the next of their block. Nil where no trip has a block.
    public var peakVehicles: Int?

    /// Makes one by hand, for a preview or a test.
    public init() {}

    private enum CodingKeys: String, CodingKey {
        case trips
        case firstDepartureTime = "first_departure_time"
        case lastDepartureTime = "last_departure_time"
        case lastArrivalTime = "last_arrival_time"
        case revenueHours = "revenue_hours"
        case revenueKilometers = "revenue_km"
        case straightKilometers = "straight_line_km"
        case speed = "speed_kmh"
        case tripsTakingNoTime = "trips_taking_no_time"
        case peakTrips = "peak_trips"
        case peakVehicles = "peak_vehicles"
    }
}

/// How often vehicles leave one place. Times are as in `ServiceTotals`.
public struct Headways: Sendable, Hashable, Codable {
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

    private enum CodingKeys: String, CodingKey {
        case departures
        case firstDepartureTime = "first_departure_time"
        case lastDepartureTime = "last_departure_time"
        case meanSeconds = "mean_headway_seconds"
        case medianSeconds = "median_headway_seconds"
        case longestSeconds = "longest_headway_seconds"
        case longestWaitSeconds = "longest_wait_seconds"
    }
}
