import TransitModel
import TransitQuery

/// Which travel times to find: from each of some places to each of some others.
public struct MatrixQuery: Sendable, Equatable {
    /// One of several equal runs of the origins. The rows of all shards, one after the other, are the whole matrix.
    public struct Shard: Sendable, Equatable {
        /// From 1 to `count`.
        public var number: Int
        /// How many shards there are.
        public var count: Int

        /// Names a shard. Queries refuse a number that is out of range.
        public init(_ number: Int, of count: Int) {
            self.number = number
            self.count = count
        }
    }

    /// Where riders set out.
    public var origins: MatrixPlaces
    /// Where they go.
    public var destinations: MatrixPlaces
    /// When they set out, on the clocks of each origin.
    public var at: Moment
    /// A journey has to take less than this.
    public var within: Duration = .seconds(7200)
    /// Sets out at every minute of a window of this length from `at`, and gives the median. It can be up to 24 hours.
    public var window: Duration?
    /// Further percentiles of the window's travel times, from 1 to 100.
    public var percentiles: [Int] = []
    /// Only these origins. Nil means all.
    public var shard: Shard?
    /// Has `MatrixPlaces.stops` list stations without their platforms.
    public var foldsPlatforms: Bool = false
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// How riders are willing to travel.
    public var options: JourneyOptions
    /// Gives each pair the fare of its fastest journey. That takes further searches, on one core and inside the query.
    public var includesFares: Bool = false
    /// Leaves out the pairs whose fastest journey costs more, or has no known fare. It implies `includesFares`.
    public var maxFare: Double?
    /// Who pays, and how.
    public var fareOptions: FareOptions = FareOptions()

    /// With no destinations, the origins are the destinations too.
    public init(
        from origins: MatrixPlaces, to destinations: MatrixPlaces? = nil, at: Moment = .now,
        options: JourneyOptions = JourneyOptions()
    ) {
        self.origins = origins
        self.destinations = destinations ?? origins
        self.at = at
        self.options = options
    }

    package var needsFares: Bool { includesFares || maxFare != nil }
}
