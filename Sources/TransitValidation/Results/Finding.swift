import TransitModel

/// One kind of fault that validation found in a feed, under its code in MobilityData's validator.
public struct Finding: Sendable, Equatable, Codable {
    /// How much it matters. An error is the greatest.
    public enum Severity: String, Sendable, Codable, CaseIterable, Comparable {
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
    public struct Example: Sendable, Equatable, Codable {
        /// Nil where the finding is about the whole feed.
        public internal(set) var file: String?
        /// Counting from 1. Nil where the finding is about a whole file.
        public internal(set) var line: Int?
        /// The column at fault, or one that tells the row from others.
        public internal(set) var field: String?
        /// What that column holds.
        public internal(set) var value: String?
        /// Where it is on a map, if it has a place.
        public internal(set) var latitude: Double?
        /// See `latitude`.
        public internal(set) var longitude: Double?
        /// The fields of this code's notices in MobilityData's report.
        public internal(set) var context: [Fact] = []
        /// Whether an earlier example has the same cause.
        public internal(set) var repeatsCause: Bool = false

        private enum CodingKeys: String, CodingKey {
            case file, line, field, value
            case latitude = "lat"
            case longitude = "lon"
        }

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
    }

    /// A stable name for the kind of fault, such as `foreign_key_violation`.
    public let code: String
    /// How much it matters.
    public let severity: Severity
    /// How often it happened.
    public let count: Int
    /// What is wrong, and how to mend it.
    public let message: String
    /// Up to `ValidationOptions.exampleLimit` places. Those with different causes come first.
    public let examples: [Example]

    /// Makes one by hand, for a preview or a test.
    public init(code: String, severity: Severity, count: Int, message: String, examples: [Example] = []) {
        self.code = code
        self.severity = severity
        self.count = count
        self.message = message
        self.examples = examples
    }
}
