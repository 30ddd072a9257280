import TransitModel

/// The stored streets, which walks follow.
public struct Streets: Sendable, Equatable, ResultRow {
    /// The words that have to stand beside any map, table or app that is made from the streets.
    public static let attribution: String = "© OpenStreetMap contributors"

    /// The paths of the extracts that they came from. Nil in a copy to ship.
    public var source: String?
    /// When they were imported, in UTC.
    public var importedAt: Timestamp
    /// The length of all the ways that can be walked.
    public var meters: Int
    /// A box around them.
    public var bounds: BoundingBox
    /// How many of the stored stops are near enough to a street to join it. Walks at the others are straight lines.
    public var stopsOnStreets: Int
    /// How many of the stored stops have a position.
    public var stopCount: Int
    /// How many addresses and named places are stored with them.
    public var placeCount: Int = 0

    /// Makes one by hand, for a preview or a test.
    public init(
        source: String?, importedAt: Timestamp, meters: Int, bounds: BoundingBox, stopsOnStreets: Int,
        stopCount: Int
    ) {
        self.source = source
        self.importedAt = importedAt
        self.meters = meters
        self.bounds = bounds
        self.stopsOnStreets = stopsOnStreets
        self.stopCount = stopCount
    }

    package static let fields: FieldList<Streets> = [
        .field("source") { $0.source },
        .time("imported_at") { $0.importedAt },
        .field("length_m") { $0.meters },
        .field("bounds") { $0.bounds },
        .field("stops_on_streets") { $0.stopsOnStreets },
        .field("stop_count") { $0.stopCount },
        .field("attribution") { _ in Streets.attribution },
        .field("place_count") { $0.placeCount },
    ]
}
