import TransitModel
import TransitQuery

/// How a matrix ended, and what its reader should know.
public struct MatrixSummary: Sendable, Equatable {
    /// The number of rows handed over.
    public var rowCount: Int = 0
    /// Whether the limit cut rows off.
    public var isTruncated: Bool = false
    /// Why there were no rows, worded for the person who asked. Otherwise nil.
    public var hint: String?
    /// Reasons to doubt the rows: a feed whose dates miss the window, or no ride at all.
    public var warnings: [String] = []
    /// When the first riders set out, on the clocks where they do. Nil where there is no origin.
    public var start: Timestamp?
    /// Whether walks follow stored streets, so that a map needs `Streets.attribution`.
    public var followsStreets: Bool = false
    /// Where streets are stored, the ids of the points that have none near, and so walk in straight lines.
    public var pointsOffStreets: [String] = []
    /// The ids of the points among the origins that have no stop in walking distance.
    public var originsWithoutStops: [String] = []
    /// The same of the destinations.
    public var destinationsWithoutStops: [String] = []
    /// How well the realtime messages fitted. Nil without any.
    public var realtime: RealtimeReport?

    /// Makes one by hand, for a preview or a test.
    public init() {}
}

/// How far a matrix has come.
public struct MatrixProgress: Sendable, Equatable {
    /// The origins whose rows have been handed over.
    public let completedOrigins: Int
    /// All origins, or those of the shard.
    public let totalOrigins: Int

    /// Makes one by hand, for a preview or a test.
    public init(completedOrigins: Int, totalOrigins: Int) {
        self.completedOrigins = completedOrigins
        self.totalOrigins = totalOrigins
    }
}
