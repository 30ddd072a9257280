import TransitModel
import TransitQuery

/// Which areas to find: all that can be reached from a place within each of some times.
public struct IsochroneQuery: Sendable, Equatable {
    /// Where the rider is.
    public var origin: JourneyPlace
    /// The travel times, waiting included.
    public var bands: [Duration]
    /// When the rider sets out.
    public var at: Moment
    /// Sets out at every minute of a window of this length from `at`, and keeps what half of the minutes reach.
    public var window: Duration?
    /// How the rider is willing to travel.
    public var options: JourneyOptions

    /// An area for each band, shortest first.
    public init(
        from origin: JourneyPlace, bands: [Duration], at: Moment = .now, options: JourneyOptions = JourneyOptions()
    ) {
        self.origin = origin
        self.bands = bands
        self.at = at
        self.options = options
    }
}

/// All that can be reached within a time. It covers the isochrones of shorter times.
public struct Isochrone: Sendable, Equatable, ResultRow {
    /// The time.
    public var withinSeconds: Int
    /// Its area.
    public var squareMeters: Double
    /// Whether some of it is drawn along streets, and so needs `Streets.attribution`.
    public var followsStreets: Bool
    /// Valid polygons that do not overlap. Each is closed rings: its outline, anticlockwise, and then its holes.
    public var polygons: [[[Coordinate]]]
    /// The parts that are drawn as circles for lack of streets.
    package var straightWalks: [WalkableArea.Disc] = []

    /// Makes one by hand, for a preview or a test.
    public init(withinSeconds: Int, squareMeters: Double, followsStreets: Bool, polygons: [[[Coordinate]]]) {
        self.withinSeconds = withinSeconds
        self.squareMeters = squareMeters
        self.followsStreets = followsStreets
        self.polygons = polygons
    }

    package static let fields: FieldList<Isochrone> = [
        .field("within_seconds") { $0.withinSeconds },
        .field("area_m2") { Int(exactly: $0.squareMeters.rounded()) ?? 0 },
        .field("follows_streets") { $0.followsStreets },
    ]
}
