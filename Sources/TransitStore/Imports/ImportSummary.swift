import TransitModel

/// What an import did.
public struct ImportSummary: Sendable, Equatable, ResultRow {
    /// Whether the feed was stored. Later releases may add values.
    public struct Status: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// The feed was stored.
        public static let imported: Status = Status(rawValue: "imported")
        /// The same content was already stored, with the same options.
        public static let unchanged: Status = Status(rawValue: "unchanged")
        /// The new feed has not begun and the stored one still runs, so that one stays.
        public static let deferred: Status = Status(rawValue: "deferred")
    }

    /// The feed's name in the database.
    public var feed: String
    /// Whether the feed was stored.
    public var status: Status = .imported
    /// Whether it took the place of a stored feed.
    public var replacedStoredFeed: Bool = false
    /// The rows kept from each file, by the name of its view.
    public var rows: [String: Int] = [:]
    /// The rows that a filter took out, by the name of their view. Nil unless one was applied just now.
    public var droppedRows: [String: Int]?
    /// The rows that were not kept. Each is counted in a notice.
    public var skippedRows: Int = 0
    /// What was skipped, repaired or doubtful.
    public var notices: [Notice] = []
    /// The first date on which a trip runs.
    public var firstServiceDate: CivilDate?
    /// The last date on which a trip runs.
    public var lastServiceDate: CivilDate?
    /// How long the import took.
    public var seconds: Double = 0
    /// What is wrong with the timetable as a whole, such as that it has expired. Nil where nothing is.
    public var warning: String?

    /// Makes one by hand, for a preview or a test.
    public init(feed: String) {
        self.feed = feed
    }

    package static let fields: FieldList<ImportSummary> = [
        .field("feed") { $0.feed },
        .field("status") { $0.status },
        .field("rows") { $0.rows },
        .field("skipped_rows") { $0.skippedRows },
        .rows("notices", Notice.fields.without("feed", "examples")) { $0.notices },
        .field("first_service_date") { $0.firstServiceDate },
        .field("last_service_date") { $0.lastServiceDate },
        .field("seconds") { ($0.seconds * 1000).rounded() / 1000 },
        .field("warning") { $0.warning },
        .field("dropped_rows") { $0.droppedRows },
    ]
}
