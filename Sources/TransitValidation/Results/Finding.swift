import TransitModel

/// One kind of fault that validation found in a feed, under its code in MobilityData's validator.
public struct Finding: Sendable, Equatable, ResultRow {
    /// How much it matters. An error is the greatest.
    public enum Severity: String, Sendable, Codable, CaseIterable, Comparable, DatumConvertible {
        /// The feed breaks the GTFS reference.
        case error
        /// The feed goes against a recommendation, or is probably wrong.
        case warning
        /// Something unusual, which may be meant.
        case info

        public static func < (left: Severity, right: Severity) -> Bool {
            left != right && (left == .info || right == .error)
        }
    }

    /// One place where it happened.
    public struct Example: Sendable, Equatable, ResultRow {
        /// Nil where the finding is about the whole feed.
        public var file: String?
        /// Counting from 1. Nil where the finding is about a whole file.
        public var line: Int?
        /// The column at fault, or one that tells the row from others.
        public var field: String?
        /// What that column holds.
        public var value: String?
        /// Where it is on a map, if it has a place.
        public var latitude: Double?
        /// See `latitude`.
        public var longitude: Double?
        /// The fields of this code's notices in MobilityData's report.
        public var context: [Fact] = []
        /// Whether an earlier example has the same cause.
        public var repeatsCause: Bool = false

        /// Makes one by hand, for a preview or a test.
        public init(
            file: String? = nil, line: Int? = nil, field: String? = nil, value: String? = nil,
            position: Coordinate? = nil
        ) {
            self.file = file
            self.line = line
            self.field = field
            self.value = value
            latitude = position?.latitude
            longitude = position?.longitude
        }

        package static let fields: FieldList<Example> = [
            .field("file") { $0.file },
            .field("line") { $0.line },
            .field("field") { $0.field },
            .field("value") { $0.value },
            .field("lat") { $0.latitude },
            .field("lon") { $0.longitude },
            .field("context") { Datum($0.context) },
        ]
    }

    /// A stable name for the kind of fault, such as `foreign_key_violation`.
    public var code: String
    /// How much it matters.
    public var severity: Severity
    /// How often it happened.
    public var count: Int
    /// What is wrong, and how to mend it.
    public var message: String
    /// Up to `ValidationOptions.exampleLimit` places. Those with different causes come first.
    public var examples: [Example]

    /// Makes one by hand, for a preview or a test.
    public init(code: String, severity: Severity, count: Int, message: String, examples: [Example]) {
        self.code = code
        self.severity = severity
        self.count = count
        self.message = message
        self.examples = examples
    }

    package static let fields: FieldList<Finding> = [
        .field("code") { $0.code },
        .field("severity") { $0.severity },
        .field("count") { $0.count },
        .field("message") { $0.message },
        .field("examples") { $0.examples },
    ]
}
