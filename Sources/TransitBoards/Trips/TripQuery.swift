import TransitModel
import TransitQuery

/// Which trip to list the stops of.
public struct TripQuery: Sendable, Equatable {
    /// A `trip_id`, or `FEED:ID`.
    public var id: String
    /// Nil means that of the trip's first run that has not ended at `at`, or else of its last.
    public var serviceDate: Day?
    /// The time asked about, on the clocks of the trip's feed.
    public var at: Moment = .now
    /// For a trip with frequencies: takes the first run that starts at or after this time, as `HH:MM` or `HH:MM:SS`.
    public var startTime: String?
    /// The most stops to give. Nil or 0 means all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for a trip.
    public init(id: String, serviceDate: Day? = nil) {
        self.id = id
        self.serviceDate = serviceDate
    }
}
