import TransitModel

/// A stop that the user has given a name. A name that stands for several stops has a row for each.
///
/// A saved position or place is one row with an empty `stopID`. Its `feed` is empty too, unless it was saved for one feed.
public struct SavedStop: Sendable, Equatable, ResultRow {
    /// The name, without its `@`.
    public var name: String
    /// The feed that the stop is in.
    public var feed: String
    /// The stop's id.
    public var stopID: String
    /// The name of the stop or the place when it was saved.
    public var stopName: String?
    /// Its latitude when it was saved.
    public var latitude: Double?
    /// Its longitude when it was saved.
    public var longitude: Double?
    /// Whether the feed has since dropped the id, or has been removed.
    public var isMissing: Bool = false
    /// The routes that its board keeps, each a `route_id` or a name. Nil means all.
    public var routes: [String]?
    /// The `direction_id` that its board keeps. Nil means both.
    public var directionID: Int?

    /// Nil for a stop.
    public var position: Coordinate? { stopID.isEmpty ? Coordinate(ifKnown: latitude, longitude) : nil }

    /// Makes one by hand, for a preview or a test.
    public init(name: String, feed: String, stopID: String) {
        self.name = name
        self.feed = feed
        self.stopID = stopID
    }

    package static let fields: FieldList<SavedStop> = [
        .field("name") { $0.name },
        .field("feed") { $0.feed },
        .field("stop_id") { $0.stopID },
        .field("stop_name") { $0.stopName },
        .field("stop_lat") { $0.latitude },
        .field("stop_lon") { $0.longitude },
        .field("missing") { $0.isMissing },
        .field("routes") { $0.routes },
        .field("direction_id") { $0.directionID },
    ]
}

extension SavedStop: Identifiable {
    public var id: ResultID { ResultID(name, feed, stopID) }
}
