import TransitModel

/// One kind of fault in one file of a feed, and what the import did about it.
public struct Notice: Sendable, Equatable, ResultRow {
    /// What became of the data. Later releases may add values.
    public struct Severity: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// Rows were left out.
        public static let skipped: Severity = Severity(rawValue: "skipped")
        /// Values were changed, or stored as null.
        public static let repaired: Severity = Severity(rawValue: "repaired")
        /// Nothing in the rows was changed.
        public static let warning: Severity = Severity(rawValue: "warning")
    }

    /// One place where it happened.
    public struct Example: Sendable, Equatable, ResultRow {
        /// Counting from 1. Nil where the notice is about the whole file.
        public var line: Int?
        /// The column at fault, if it is one column.
        public var field: String?
        /// The offending text, cut short if it is long.
        public var value: String?

        /// Makes one by hand, for a preview or a test.
        public init(line: Int?, field: String?, value: String?) {
            self.line = line
            self.field = field
            self.value = value
        }

        package static let fields: FieldList<Example> = [
            .field("line") { $0.line },
            .field("field") { $0.field },
            .field("value") { $0.value },
        ]
    }

    /// The feed's name.
    public var feed: String
    /// A stable name for the kind of fault, such as `duplicate_key`.
    public var code: String
    /// What became of the data.
    public var severity: Severity
    /// The file's name in the feed.
    public var file: String
    /// How often it happened.
    public var count: Int
    /// The fault and its treatment, in words.
    public var message: String
    /// The first few places.
    public var examples: [Example]

    /// The first line on which it happened.
    public var firstLine: Int? { examples.first?.line }

    /// Makes one by hand, for a preview or a test.
    public init(
        feed: String, code: String, severity: Severity, file: String, count: Int, message: String, examples: [Example]
    ) {
        self.feed = feed
        self.code = code
        self.severity = severity
        self.file = file
        self.count = count
        self.message = message
        self.examples = examples
    }

    package static let fields: FieldList<Notice> = [
        .field("feed") { $0.feed },
        .field("code") { $0.code },
        .field("severity") { $0.severity },
        .field("file") { $0.file },
        .field("count") { $0.count },
        .field("first_line") { $0.firstLine },
        .field("message") { $0.message },
        .field("examples") { $0.examples },
    ]
}

extension Notice: Identifiable {
    public var id: ResultID { ResultID(feed, file, code) }
}

/// Every notice that an import can give. The raw values are stable codes, which docs/input.md lists.
package enum NoticeKind: String, CaseIterable {
    case duplicateKey = "duplicate_key"
    case missingKey = "missing_key"
    case tooManyCells = "too_many_cells"
    case unclosedQuote = "unclosed_quote"
    case unknownTrip = "unknown_trip"
    case unknownStop = "unknown_stop"

    case unreadableValue = "unreadable_value"
    case timeWrapped = "time_wrapped"
    case notUTF8 = "not_utf8"
    case nulBytes = "nul_bytes"
    case timeZoneReplaced = "time_zone_replaced"

    case danglingReference = "dangling_reference"
    case noPosition = "no_position"
    case nestedStation = "nested_station"
    case callAtEntrance = "call_at_entrance"
    case noRuns = "no_runs"
    case noRows = "no_rows"
    case noTimes = "no_times"
    case timeFalls = "time_falls"
    case timeWithDate = "time_with_date"
    case invalidColor = "invalid_color"
    case invalidJSON = "invalid_json"
    case missingValue = "missing_value"
    case missingColumn = "missing_column"
    case draftOnDemand = "draft_on_demand"
    case renamed = "renamed"
    case linesAboveHeader = "lines_above_header"
    case filePassedOver = "file_passed_over"
    case nothingToSkip = "nothing_to_skip"
    case timeZoneSupplied = "time_zone_supplied"
    case timeZoneUnused = "time_zone_unused"
}
