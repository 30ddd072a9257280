/// A service alert, in one language.
///
/// `cause`, `effect` and `severity` are the reference's names in lower case, such as `construction`. Each is nil where
/// the message leaves it out, or has a value from a later version of the reference.
public struct Alert: Sendable, Hashable, Codable {
    /// Something that an alert is about. All the fields that it has apply together.
    public struct Entity: Sendable, Hashable, Codable {
        /// An agency.
        public package(set) var agencyID: String?
        /// A route.
        public package(set) var routeID: String?
        /// The stored name of that route, or of the trip's.
        public package(set) var routeName: String?
        /// Routes of this basic or extended type.
        public package(set) var routeType: Int?
        /// One direction of the route.
        public package(set) var directionID: Int?
        /// A trip.
        public package(set) var tripID: String?
        /// A stop or a station.
        public package(set) var stopID: String?
        /// The stored name of that stop.
        public package(set) var stopName: String?

        package init() {}

        private enum CodingKeys: String, CodingKey {
            case agencyID = "agency_id"
            case routeID = "route_id"
            case routeName = "route_name"
            case routeType = "route_type"
            case directionID = "direction_id"
            case tripID = "trip_id"
            case stopID = "stop_id"
            case stopName = "stop_name"
        }
    }

    /// The name of the feed that it is about. Nil where several are stored and its ids do not tell.
    public package(set) var feed: String?
    /// The id of its entity in the message.
    public package(set) var id: String?
    /// The summary.
    public package(set) var header: String?
    /// The full text.
    public package(set) var details: String?
    /// Where to read more.
    public package(set) var url: String?
    /// The BCP 47 tag of the summary, or else of the full text.
    public package(set) var language: String?
    /// Why it happens.
    public package(set) var cause: String?
    /// What it does to the service.
    public package(set) var effect: String?
    /// `info`, `warning`, `severe` or `unknown_severity`.
    public package(set) var severity: String?
    /// The start of its first period within the time asked about. Nil means that it has none.
    public package(set) var startsAt: Timestamp?
    /// The end of that period. Nil means until further notice.
    public package(set) var endsAt: Timestamp?
    /// All that it is about, whatever was asked for.
    public package(set) var entities: [Entity] = []

    package init() {}

    private enum CodingKeys: String, CodingKey {
        case feed
        case id = "alert_id"
        case header = "header_text"
        case details = "description_text"
        case url
        case language
        case cause
        case effect
        case severity = "severity_level"
        case startsAt = "starts_at"
        case endsAt = "ends_at"
        case entities = "informed_entity"
    }
}
