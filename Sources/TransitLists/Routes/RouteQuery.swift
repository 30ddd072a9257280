import TransitModel

/// Which routes to list. They come by feed, then in the feed's `route_sort_order`, then by name.
public struct RouteQuery: Sendable, Equatable {
    /// Only those that call at this stop, given as for `DepartureQuery`.
    public var stop: String?
    /// Only these, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String]
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Sets each route's `paths`.
    public var includesPaths: Bool = false
    /// Sets each route's `stops`.
    public var includesStops: Bool = false
    /// Among those stops, lists a station in place of its platforms.
    public var foldsPlatforms: Bool = false
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for all routes, or for some.
    public init(stop: String? = nil, routes: [String] = []) {
        self.stop = stop
        self.routes = routes
    }
}
