import TransitModel
import TransitStore

/// Which service to sum up, by route, stop, segment or feed.
public struct StatsQuery: Sendable, Equatable {
    /// The date whose timetable is wanted.
    public var serviceDate: Day
    /// Asks for totals from this date on, in place of `serviceDate`. They have no stops, peaks or headways.
    public var firstDate: Day?
    /// Asks for totals up to this date.
    public var lastDate: Day?
    /// Gives each route its trips and headways in these parts of the date too.
    public var periods: [TimeWindow] = []
    /// Splits each row of routes or of the network by area, and keeps only the stops and segments that are in one.
    public var areas: [NamedArea] = []
    /// Where a feed's network is split into rows, ends them with one for all of it.
    public var includesTotal: Bool = false
    /// Only this part of the date. Nil means all of it, or `TimeWindow.daytime` where `maxHeadway` is set.
    public var window: TimeWindow?
    /// Keeps only what is served this often throughout the window, its edges included.
    public var maxHeadway: Duration?
    /// Only these stops, given as for `DepartureQuery`, and the trips that call at them. Empty means all.
    public var stops: [String] = []
    /// Only these agencies, each an `agency_id`, else a name in any case. Empty means all.
    public var agencies: [String] = []
    /// Only these routes, each a `route_id`, else a short or long name in any case. Empty means all.
    public var routes: [String] = []
    /// Only these kinds of vehicle. Empty means all.
    public var modes: [Mode] = []
    /// Only trips with this `direction_id`.
    public var direction: Int?
    /// Counts a station in place of its platforms.
    public var foldsPlatforms: Bool = false
    /// Sets the lines of routes and segments.
    public var includesPaths: Bool = false
    /// The most rows to give. Nil and 0 mean all.
    public var limit: Int?
    /// Only this feed. Nil means all.
    public var feed: String?

    /// Asks about one service date.
    public init(on serviceDate: Day = .weekday, window: TimeWindow? = nil, maxHeadway: Duration? = nil) {
        self.serviceDate = serviceDate
        self.window = window
        self.maxHeadway = maxHeadway
    }

    /// The window that applies.
    package var effectiveWindow: TimeWindow? { window ?? (maxHeadway == nil ? nil : .daytime) }
    package var isOfSeveralDates: Bool { firstDate != nil || lastDate != nil }

    /// The extra fields that its rows have.
    package var extras: [String: Bool] {
        ["area": !areas.isEmpty, "trips_passing": !areas.isEmpty, "last_service_date": isOfSeveralDates]
    }

    func validate() throws {
        for area in areas { try area.validate() }
        if let maxHeadway, maxHeadway <= .zero {
            throw TransitError(.invalidArgument, "\(setting: .maxHeadway) must be more than 0")
        }
        if effectiveWindow != nil || !periods.isEmpty { try requireOneDate(for: "parts of a day and headways") }
        if !periods.isEmpty, !areas.isEmpty {
            throw TransitError(
                .invalidArgument, "periods are of whole routes, and cannot be split by area",
                advice: "Ask for one part of the day at a time.")
        }
    }

    func requireOneDate(for subject: String) throws {
        guard isOfSeveralDates else { return }
        throw TransitError(
            .invalidArgument, "\(subject) are of one date",
            advice: "Give it with \(setting: .serviceDate). Several dates have totals by route, hour, agency and mode.")
    }
}

/// What a feed's network is split into.
public enum NetworkGrouping: String, Sendable {
    /// By the hour in which a trip starts.
    case hour
    /// By the agency of its route.
    case agency
    /// By its kind of vehicle.
    case mode
}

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
