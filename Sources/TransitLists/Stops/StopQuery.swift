import TransitModel
import TransitQuery
import TransitStore

/// Which stops and stations to list, by where they are.
public struct StopQuery: Sendable, Equatable {
    package let area: StopArea
    /// Keeps only those with a departure this soon after `at`, and sets their `nextDepartsAt`.
    public var servedWithin: Duration?
    /// The start of that window. A local time is read at the stop nearest the area's centre.
    public var at: Moment = .now
    /// Lists a station in place of its platforms.
    public var foldsPlatforms: Bool = false
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// All of them, by feed and id.
    public init() {
        area = .everywhere
    }

    /// Those within `radius` metres of a point, nearest first.
    public init(near center: Coordinate, radius: Double = 500, servedWithin: Duration? = nil, at: Moment = .now) {
        area = .circle(center: center, radius: radius)
        self.servedWithin = servedWithin
        self.at = at
    }

    /// Those in a box or on its edge, by feed and id.
    public init(in box: BoundingBox, servedWithin: Duration? = nil, at: Moment = .now) {
        area = .box(box)
        self.servedWithin = servedWithin
        self.at = at
    }
}
