/// Which trip to list the stops of.
public struct TripQuery: Sendable, Hashable {
    /// A `trip_id`, or `FEED:ID`.
    public var id: String
    /// Nil means that of the trip's first run that has not ended, or else of its last.
    public var serviceDate: Day?
    /// For a trip with frequencies: takes the first run that starts at or after this time, as `HH:MM` or `HH:MM:SS`.
    public var startTime: String?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for a trip.
    public init(id: String, serviceDate: Day? = nil) {
        self.id = id
        self.serviceDate = serviceDate
    }
}
