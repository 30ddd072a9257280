import TransitModel

/// How to validate a feed.
public struct ValidationOptions: Sendable, Equatable {
    public static let mostExamples: Int = 1000

    /// The day from which expiry and coverage are judged. Today is that of the feed's first agency.
    public var date: Day
    /// The folder or inner zip to judge, as if it were the whole source.
    public var path: String?
    /// Codes to leave out of the report.
    public var ignoredCodes: Set<String> = []
    /// How many examples to keep of each code, from 0 to 1,000.
    public var exampleLimit: Int = 5

    /// A row beyond this line ends its file. Only tests lower it.
    var lastLine: Int = 1_000_000_000

    /// Options with the defaults, and the given date.
    public init(date: Day = .today) {
        self.date = date
    }

    func validate() throws {
        guard (0...Self.mostExamples).contains(exampleLimit) else {
            throw TransitError(
                .invalidArgument, "\(exampleLimit) examples cannot be kept",
                advice: "Ask for 0 to \(Self.mostExamples).")
        }
        let known = Set(Code.all.map(\.name) + Code.unchecked)
        guard let unknown = ignoredCodes.subtracting(known).min() else { return }
        let start = unknown.lowercased().prefix(8)
        let similar = known.filter { $0.hasPrefix(start) }.sorted().prefix(8)
        throw TransitError(
            .invalidArgument, "there is no code \"\(unknown)\" to ignore",
            advice: ["Write it as a report does, such as:"]
                + (similar.isEmpty ? ["unknown_column"] : similar).map { "  \($0)" })
    }
}
