import TransitModel
import TransitStore

/// Two releases of a feed, and which of their service to compare.
public struct DiffQuery: Sendable, Equatable {
    /// Where a release is.
    public struct Source: Sendable, Equatable {
        /// A feed's name, or what an import takes.
        package let text: String
        /// Nil for a stored feed.
        package let importOptions: ImportOptions?

        /// A feed of the database.
        public static func stored(_ name: String) -> Source {
            Source(text: name, importOptions: nil)
        }

        /// A zip, a folder or a URL, which is read as by an import and is not stored.
        public static func file(_ path: String, options: ImportOptions = ImportOptions()) -> Source {
            Source(text: path, importOptions: options)
        }
    }

    /// The earlier release.
    public var old: Source
    /// The later one.
    public var new: Source
    /// Only this date. A typical day is each release's own. Nil means every date that both cover.
    public var serviceDate: Day?
    /// Where `serviceDate` is nil, no date before this one.
    public var firstDate: Day?
    /// Where `serviceDate` is nil, no date after this one.
    public var lastDate: Day?
    /// Only these routes of either release, each a `route_id`, else a short or long name. Empty means all.
    public var routes: [String] = []
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// False leaves the result's `network` empty, which spares placing every trip's stops on its shape.
    public var includesNetwork: Bool = true

    /// Asks what has changed from one release to another.
    public init(from old: Source, to new: Source, on serviceDate: Day? = nil) {
        self.old = old
        self.new = new
        self.serviceDate = serviceDate
    }
}

/// What has changed between two releases of a feed. What is the same in both has no row.
public struct FeedDiff: Sendable {
    /// What was compared, and what may make the result misleading, worded for the person who asked.
    public var notes: [String] = []
    /// The totals of both releases, whether they differ or not: on the date asked for, or else on each typical day
    /// and over all the dates that were compared.
    public var network: [NetworkChange] = []
    /// Those that now end earlier, then the others, each in the order of their names.
    public var routes: [RouteChange] = []
    /// In the order of the stops' names.
    public var stops: [StopChange] = []
    /// By route, then by start.
    public var trips: [TripChange] = []
    /// In the order of the new release's rows, and then those that are removed.
    public var transfers: [RuleChange] = []
    /// Of both versions, in the same order.
    public var fares: [RuleChange] = []
    /// Each holds for its date and then weekly, since a calendar may run for centuries.
    package var weeklyChanges: [(first: DateChange, weeks: Int)] = []

    /// Makes one by hand, for a preview or a test.
    public init() {}

    /// In order, with the dates that only one release covers. Each reading builds the array anew.
    public var dates: [DateChange] {
        weeklyChanges.flatMap { first, weeks in
            (0..<weeks).map { week in
                var row = first
                row.serviceDate = first.serviceDate.adding(days: 7 * week)
                row.oldServiceDate = first.oldServiceDate.adding(days: 7 * week)
                return row
            }
        }.ordered { $0.serviceDate < $1.serviceDate }
    }
}
