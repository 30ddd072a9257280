import TransitModel

/// Which dates to sum up. They come by feed, then in order, from a feed's first service date to its last.
public struct CalendarQuery: Sendable, Equatable {
    /// No date before this one.
    public var firstDate: Day?
    /// No date after this one.
    public var lastDate: Day?
    /// Only these agencies, each an `agency_id`, else a name in any case. Empty means all.
    public var agencies: [String] = []
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String] = []
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for all dates, or for some.
    public init(from firstDate: Day? = nil, through lastDate: Day? = nil) {
        self.firstDate = firstDate
        self.lastDate = lastDate
    }
}

/// How much service a feed has on one date.
public struct CalendarDay: Sendable, Equatable, ResultRow {
    /// The name of the feed.
    public var feed: String
    /// The date.
    public var serviceDate: CivilDate
    /// Every run of a frequency counts.
    public var trips: Int = 0
    /// From each trip's first departure to its last arrival.
    public var revenueHours: Double = 0
    /// Whether it has about as many trips as that day of the week has in the main service period.
    public var isTypical: Bool = false
    /// `weekday`, `saturday` or `sunday` for the date that the `Day` of that name stands for. Otherwise nil.
    public var pickedAs: String?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, serviceDate: CivilDate) {
        self.feed = feed
        self.serviceDate = serviceDate
    }

    package static let fields: FieldList<CalendarDay> = [
        .field("feed") { $0.feed },
        .field("service_date") { $0.serviceDate },
        .field("trips") { $0.trips },
        .field("revenue_hours") { $0.revenueHours },
        .field("is_typical") { $0.isTypical },
        .field("picked_as") { $0.pickedAs },
    ]
}
