import TransitModel
import TransitQuery

/// Which vehicles to list. They come nearest first around a point, and otherwise by route and label.
public struct VehicleQuery: Sendable, Equatable {
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String]
    /// Only those within `radius` of this point.
    public var center: Coordinate?
    /// In metres.
    public var radius: Double
    /// The time that the messages should be from. It only decides whether the report calls them old.
    public var at: Moment = .now
    /// The most rows to give. Nil or 0 means all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks for vehicles.
    public init(routes: [String] = [], near center: Coordinate? = nil, radius: Double = 500) {
        self.routes = routes
        self.center = center
        self.radius = radius
    }
}
