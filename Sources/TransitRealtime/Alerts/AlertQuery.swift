import TransitModel
import TransitQuery

/// Which alerts to list. They come gravest first, and otherwise in the order of the messages.
public struct AlertQuery: Sendable, Equatable {
    /// Only those that bear on these stops, each given as for departures. Empty means any.
    public var stops: [String]
    /// Only those that bear on these routes, each a `route_id`, else a short or long name. Empty means any.
    public var routes: [String]
    /// Only those active at this time.
    public var at: Moment
    /// Takes in those that become active within this time after `at`.
    public var within: Duration?
    /// The BCP 47 tag of the language to prefer. Nil means the agency's.
    public var language: String?
    /// The most rows to give. Nil or 0 means all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for the alerts that are active at a time.
    public init(stops: [String] = [], routes: [String] = [], at: Moment = .now, language: String? = nil) {
        self.stops = stops
        self.routes = routes
        self.at = at
        self.language = language
    }
}
