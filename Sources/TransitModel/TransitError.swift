/// Why an operation failed, worded for the person who asked for it.
public struct TransitError: Error, Sendable, Equatable, ResultRow, CustomStringConvertible {
    /// The kind of failure, for programs to tell apart. Later releases may add codes.
    public struct Code: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// An argument is malformed or out of range.
        public static let invalidArgument: Code = Code(rawValue: "invalid_argument")
        /// No database, feed, stop, route or trip is known by that name.
        public static let notFound: Code = Code(rawValue: "not_found")
        /// A name fits several things.
        public static let ambiguous: Code = Code(rawValue: "ambiguous")
        /// A feed or realtime message cannot be read.
        public static let invalidInput: Code = Code(rawValue: "invalid_input")
        /// Input is past one of the stated limits.
        public static let limitExceeded: Code = Code(rawValue: "limit_exceeded")
        /// Going on would replace something that the caller may want to keep.
        public static let wouldOverwrite: Code = Code(rawValue: "would_overwrite")
        /// The database is damaged, locked, read-only, someone else's or from a later release.
        public static let database: Code = Code(rawValue: "database")
        /// A file or the network failed.
        public static let inputOutput: Code = Code(rawValue: "input_output")
    }

    /// The kind of failure.
    public let code: Code
    /// What went wrong. It may quote text from a feed, control characters included.
    public let message: String
    /// The way out, or the candidates to choose from: one line each.
    public let advice: [String]
    /// Where a stop's name fits several places or none: the stops or stations to offer, in a list for each place.
    public let candidates: [[Stop]]
    /// The addresses and landmarks to offer beside them.
    public let places: [Place]
    /// The same choice, for a program that can ask and try again.
    public var question: StopQuestion?

    /// Any message may quote an argument, and any argument may be a URL. So this is the one place that hides their keys.
    package init(_ code: Code, _ message: String, advice: [String], candidates: [[Stop]] = [], places: [Place] = []) {
        self.code = code
        self.message = SourceText.hidingSecretsOfURLs(in: message)
        self.advice = advice.map(SourceText.hidingSecretsOfURLs)
        self.candidates = candidates
        self.places = places
    }

    package init(_ code: Code, _ message: String, advice: String...) {
        self.init(code, message, advice: advice)
    }

    package static let fields: FieldList<TransitError> = [
        .field("code") { $0.code },
        .field("message") { $0.message },
        .field("advice") { $0.advice },
        .field("candidates") { $0.candidates },
        .extra(.field("places") { $0.places.isEmpty ? nil : $0.places }),
    ]

    /// Compares what can be seen of two errors.
    public static func == (left: TransitError, right: TransitError) -> Bool {
        (left.code, left.message, left.advice, left.candidates, left.places) == (
            right.code, right.message, right.advice, right.candidates, right.places
        )
    }

    /// The message, then the advice, a line each.
    public var description: String { ([message] + advice).joined(separator: "\n") }
}
