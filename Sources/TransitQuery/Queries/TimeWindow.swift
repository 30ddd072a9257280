import TransitModel

/// A part of a date, on the clocks of each stop. It holds its start and not its end.
public struct TimeWindow: Sendable, Hashable, CustomStringConvertible {
    /// From 07:00 to 19:00.
    public static let daytime: TimeWindow = TimeWindow(seconds: 7 * 3600..<19 * 3600)

    /// From the start of the date. Never empty.
    package let seconds: Range<Int>

    private init(seconds: Range<Int>) {
        self.seconds = seconds
    }

    /// Reads `07:00-19:00` or `7am-7pm`. A window across midnight is `22:00-26:00`, or `22:00-02:00`.
    public init(parsing text: String) throws {
        let times = text.filter { $0 != " " }.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }
            .map { Self.seconds(in: String($0)) }
        guard times.count == 2, let start = times[0], let end = times[1], start != end,
            start < end + Gregorian.secondsPerDay
        else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" is not a part of a day",
                advice: "Write it as 07:00-19:00, or 22:00-26:00 to go past midnight.")
        }
        seconds = start..<(end > start ? end : end + Gregorian.secondsPerDay)
    }

    /// A time as a feed writes it, or as people do. `midnight` is 00:00, which as an end means the next one.
    private static func seconds(in text: String) -> Int? {
        if let seconds = ServiceTime.seconds(in: text) { return seconds }
        var scanner = TextScanner(text.lowercased())
        guard let seconds = scanner.spokenTimeOfDay(), scanner.isAtEnd else { return nil }
        return seconds % Gregorian.secondsPerDay
    }

    /// The window as `07:00-19:00`.
    public var description: String {
        [seconds.lowerBound, seconds.upperBound]
            .map { ServiceTime.text(seconds: $0).dropLast($0.isMultiple(of: 60) ? 3 : 0) }.joined(separator: "-")
    }
}
