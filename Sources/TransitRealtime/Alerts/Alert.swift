import TransitModel

/// A service alert, in one language.
///
/// `cause`, `effect` and `severity` are the reference's names in lower case, such as `construction`. Each is nil where
/// the message leaves it out, or has a value from a later version of the reference.
public struct Alert: Sendable, Hashable, Identifiable, ResultRow {
    /// Something that an alert is about. All the fields that it has apply together.
    public struct Entity: Sendable, Hashable, ResultRow {
        /// An agency.
        public var agencyID: String?
        /// A route.
        public var routeID: String?
        /// The stored name of that route, or of the trip's.
        public var routeName: String?
        /// Routes of this basic or extended type.
        public var routeType: Int?
        /// One direction of the route.
        public var directionID: Int?
        /// A trip.
        public var tripID: String?
        /// A stop or a station.
        public var stopID: String?
        /// The stored name of that stop.
        public var stopName: String?

        /// Makes one with no property set, for a preview or a test.
        public init() {}

        package static let fields: FieldList<Entity> = [
            .field("agency_id") { $0.agencyID },
            .field("route_id") { $0.routeID },
            .field("route_name") { $0.routeName },
            .field("route_type") { $0.routeType },
            .field("direction_id") { $0.directionID },
            .field("trip_id") { $0.tripID },
            .field("stop_id") { $0.stopID },
            .field("stop_name") { $0.stopName },
        ]
    }

    /// The name of the feed that it is about. Nil where several are stored and its ids do not tell.
    public var feed: String?
    /// The id of its entity in the message.
    public var id: String?
    /// The summary.
    public var header: String?
    /// The full text.
    public var details: String?
    /// Where to read more.
    public var url: String?
    /// The BCP 47 tag of the summary, or else of the full text.
    public var language: String?
    /// Why it happens.
    public var cause: String?
    /// What it does to the service.
    public var effect: String?
    /// `info`, `warning`, `severe` or `unknown_severity`.
    public var severity: String?
    /// The start of its first period within the time asked about. Nil means that it has none.
    public var startsAt: Timestamp?
    /// The end of that period. Nil means until further notice.
    public var endsAt: Timestamp?
    /// When the service is next affected, where the agency tells that apart from when to show the alert.
    public var impactStartsAt: Timestamp?
    /// The end of that period.
    public var impactEndsAt: Timestamp?
    /// All that it is about, whatever was asked for.
    public var entities: [Entity] = []

    /// Makes one with no property set, for a preview or a test.
    public init() {}

    package static let fields: FieldList<Alert> = [
        .field("feed") { $0.feed },
        .field("alert_id") { $0.id },
        .field("header_text") { $0.header },
        .field("description_text") { $0.details },
        .field("url") { $0.url },
        .field("language") { $0.language },
        .field("cause") { $0.cause },
        .field("effect") { $0.effect },
        .field("severity_level") { $0.severity },
        .time("starts_at") { $0.startsAt },
        .time("ends_at") { $0.endsAt },
        .field("informed_entity") { $0.entities },
        .time("impact_starts_at") { $0.impactStartsAt },
        .time("impact_ends_at") { $0.impactEndsAt },
    ]
}
