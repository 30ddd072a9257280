/// When a query is about: now, an instant, or a time on the clocks at the place asked about.
///
/// The host's time zone never plays a part. A clock time that is skipped moves forward by the gap, and one that is
/// repeated means the first.
public struct Moment: Sendable, Hashable {
    private enum Form: Hashable {
        case fromNow(seconds: Int)
        case instant(Int)
        case local(Day, secondsOfDay: Int)
        /// A time of day that no clock shows. The query that uses it fails.
        case invalidLocal
    }

    /// The instants of the years 1 to 9999.
    private static let unixTimes: ClosedRange<Int> = -62_135_596_800...253_402_300_799

    private let form: Form

    /// The time at which the query runs.
    public static let now: Moment = Moment(form: .fromNow(seconds: 0))

    /// An instant, in seconds since 1970-01-01T00:00:00Z.
    public static func unixTime(_ seconds: Int) -> Moment {
        Moment(form: .instant(seconds))
    }

    /// A time on the local clocks. Queries refuse one outside 00:00:00 to 23:59:59.
    public static func local(_ day: Day = .today, hour: Int, minute: Int = 0, second: Int = 0) -> Moment {
        guard (0..<24).contains(hour), (0..<60).contains(minute), (0..<60).contains(second) else {
            return Moment(form: .invalidLocal)
        }
        return Moment(form: .local(day, secondsOfDay: hour * 3600 + minute * 60 + second))
    }

    /// Whether it means the same whenever it is asked about.
    public var isFixed: Bool {
        switch form {
        case .instant: true
        case .local(let day, _): day.fixedDate != nil || day.isTypical
        case .fromNow, .invalidLocal: false
        }
    }

    /// The instant meant. `zone` is called only for a local time, and `typical` only for a typical day, since each
    /// may take a search.
    package func unixTime(
        now: Int, zone: () throws -> TimeZoneRules, typical: (TypicalDay) throws -> CivilDate
    ) throws -> Int {
        switch form {
        case .fromNow(let seconds):
            guard Self.unixTimes.contains(now + seconds) else {
                throw TransitError(.invalidArgument, "that time is outside the years 1 to 9999")
            }
            return now + seconds
        case .instant(let seconds):
            guard Self.unixTimes.contains(seconds) else {
                throw TransitError(
                    .invalidArgument, "the Unix time \(seconds) is outside the years 1 to 9999",
                    advice: "Give it in seconds, not milliseconds.")
            }
            return seconds
        case .invalidLocal:
            throw TransitError(.invalidArgument, "a time of day must be from 00:00:00 to 23:59:59")
        case .local(let day, let seconds):
            let zone = try zone()
            return zone.instant(on: try day.date(in: zone, now: now, typical: typical), secondsOfDay: seconds)
        }
    }
}

extension Moment {
    /// Reads `now`, `+10m`, `08:30`, `8am`, `tomorrow 08:30`, `monday 8am`, `weekday 8am`, `2026-05-09`, `20260509`,
    /// `2026-05-09 08:30`, `2026-05-09T08:30:00`, that with `Z` or an offset, or `@1778308200`.
    ///
    /// `weekday` is a typical one. `saturday` and `sunday` are the coming ones, as the other days of the week are.
    public init(parsing text: String) throws {
        guard let form = Timestamp(text).map({ .instant($0.unixTime) }) ?? Self.form(of: text.lowercased()) else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" is not a time",
                advice: "Write it as now, +10m, 08:30, 8am, 'monday 08:30', 'weekday 08:30', 2026-05-09, "
                    + "'2026-05-09 08:30', 2026-05-09T08:30:00+02:00 or @1778308200.")
        }
        self.init(form: form)
    }

    private static func form(of text: String) -> Form? {
        if text == "now" { return .fromNow(seconds: 0) }
        if text.hasPrefix("@") { return Int(text.dropFirst()).map(Form.instant) }
        return relativeForm(of: text) ?? formWithDayFirst(of: text) ?? formWithTimeFirst(of: text)
    }

    /// `+10m`, `now+10m`, `in 10 min` or `-1h`.
    private static func relativeForm(of text: String) -> Form? {
        var scanner = TextScanner(text)
        _ = scanner.skip("now")
        let isPast = scanner.skip("-")
        guard isPast || scanner.skip("+") || scanner.skip("in "), let seconds = scanner.duration(), scanner.isAtEnd
        else { return nil }
        return .fromNow(seconds: isPast ? -seconds : seconds)
    }

    /// `monday`, `monday 8am`, `tomorrow at 08:30` or `2026-05-09T08:30`.
    private static func formWithDayFirst(of text: String) -> Form? {
        var scanner = TextScanner(text)
        guard let day = scanner.day() else { return nil }
        if scanner.isAtEnd { return .local(day, secondsOfDay: 0) }
        guard scanner.skip("t") || scanner.skip(" at ") || scanner.skip(while: { $0 == " " || $0 == "," }) > 0,
            let seconds = scanner.spokenTimeOfDay(), scanner.isAtEnd
        else { return nil }
        return .local(day, secondsOfDay: seconds)
    }

    /// `08:30`, `8am tomorrow` or `8am on monday`.
    private static func formWithTimeFirst(of text: String) -> Form? {
        var scanner = TextScanner(text)
        guard let seconds = scanner.spokenTimeOfDay() else { return nil }
        if scanner.isAtEnd { return .local(.today, secondsOfDay: seconds) }
        guard scanner.skip(" on ") || scanner.skip(" "), let day = scanner.day(), scanner.isAtEnd else { return nil }
        return .local(day, secondsOfDay: seconds)
    }
}
