import TransitModel

/// A stored feed.
public struct Feed: Sendable, Equatable, ResultRow {
    /// The name that it was imported under.
    public var name: String
    /// The path or URL that it came from. A URL's password and query values are hidden.
    public var source: String?
    /// When it was imported, in its own time zone.
    public var importedAt: Timestamp?
    /// The publisher's version of it.
    public var version: String?
    /// The names of its agencies.
    public var agencies: [String] = []
    /// The time zone of its first agency.
    public var timeZone: String
    /// The first date on which a trip runs.
    public var firstServiceDate: CivilDate?
    /// The last date on which a trip runs.
    public var lastServiceDate: CivilDate?
    /// Whether its last service date is before today.
    public var isExpired: Bool = false
    /// The number of rows kept from each file, by the name of its table.
    public var rows: [String: Int] = [:]
    /// The number of rows that the import skipped.
    public var skippedRows: Int = 0
    /// A box around its stops.
    public var bounds: BoundingBox?

    /// Makes one by hand, for a preview or a test.
    public init(name: String, timeZone: String) {
        self.name = name
        self.timeZone = timeZone
    }

    package static let fields: FieldList<Feed> = [
        .field("feed") { $0.name },
        .field("source") { $0.source },
        .time("imported_at") { $0.importedAt },
        .field("feed_version") { $0.version },
        .field("agencies") { $0.agencies },
        .field("timezone") { $0.timeZone },
        .field("first_service_date") { $0.firstServiceDate },
        .field("last_service_date") { $0.lastServiceDate },
        .field("expired") { $0.isExpired },
        .field("rows") { $0.rows },
        .field("skipped_rows") { $0.skippedRows },
        .field("bounds") { $0.bounds },
    ]
}

extension Feed: Identifiable {
    public var id: String { name }
}
