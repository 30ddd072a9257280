/// A line, as riders know it.
public struct Route: Sendable, Hashable, Identifiable, ResultRow {
    /// The name of the feed that it is in.
    public var feed: String
    /// Its id within that feed.
    public var id: String
    /// Its short name, else its long name, else its id.
    public var name: String
    /// Its number or other short name.
    public var shortName: String?
    /// Its full name.
    public var longName: String?
    /// The feed's description of it.
    public var details: String?
    /// Six hexadecimal digits, as the feed has them.
    public var color: String?
    /// The colour for text on `color`.
    public var textColor: String?
    /// Its basic or extended type.
    public var type: Int?
    /// The kind of vehicle.
    public var mode: Mode = .other
    /// The agency that it names.
    public var agencyID: String?
    /// The name of the agency that runs it.
    public var agencyName: String?
    /// The distinct lines that its trips follow. Nil unless the query asks for them.
    public var paths: [[Coordinate]]?
    /// The stops that its trips call at. Nil unless the query asks for them.
    public var stops: [Stop]?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, id: String, name: String) {
        self.feed = feed
        self.id = id
        self.name = name
    }

    package static let fields: FieldList<Route> = [
        .field("feed") { $0.feed },
        .field("route_id") { $0.id },
        .field("route_name") { $0.name },
        .field("route_short_name") { $0.shortName },
        .field("route_long_name") { $0.longName },
        .field("route_desc") { $0.details },
        .field("route_color") { $0.color },
        .field("route_text_color") { $0.textColor },
        .field("route_type") { $0.type },
        .field("mode") { $0.mode },
        .field("agency_id") { $0.agencyID },
        .field("agency_name") { $0.agencyName },
        .extra(.field("stops") { $0.stops }),
    ]
}
