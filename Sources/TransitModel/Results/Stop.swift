/// A stop or a station.
public struct Stop: Sendable, Hashable, Identifiable, ResultRow {
    /// The name of the feed that it is in.
    public var feed: String
    /// Its id within that feed.
    public var id: String
    /// The short code that riders see on signs.
    public var code: String?
    /// Its name.
    public var name: String?
    /// The feed's description of it.
    public var details: String?
    /// Nil where it has no position.
    public var latitude: Double?
    /// Nil where it has no position.
    public var longitude: Double?
    /// 0 for a stop or platform, and 1 for a station.
    public var locationType: Int = 0
    /// The id of the station that a platform belongs to.
    public var parentStation: String?
    /// A platform's number or letter.
    public var platformCode: String?
    /// Metres from the point asked about, to one decimal. Nil where the query has no point.
    public var distance: Double?
    /// Its first departure in the window asked about. Nil where the query has no window.
    public var nextDepartsAt: Timestamp?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, id: String, name: String? = nil) {
        self.feed = feed
        self.id = id
        self.name = name
    }

    /// Its position, if it has one.
    public var coordinate: Coordinate? { Coordinate(ifKnown: latitude, longitude) }

    package var isStation: Bool { locationType == 1 }

    package static let fields: FieldList<Stop> = [
        .field("feed") { $0.feed },
        .field("stop_id") { $0.id },
        .field("stop_code") { $0.code },
        .field("stop_name") { $0.name },
        .field("stop_desc") { $0.details },
        .field("stop_lat") { $0.latitude },
        .field("stop_lon") { $0.longitude },
        .field("location_type") { $0.locationType },
        .field("parent_station") { $0.parentStation },
        .field("platform_code") { $0.platformCode },
        .extra(.field("distance_m") { $0.distance }),
        .extra(.time("next_departs_at") { $0.nextDepartsAt }),
    ]
}
