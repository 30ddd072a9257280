import TransitModel

/// When a query is about: now, an instant, or a time on the clocks at the place asked about.
///
/// The host's time zone never plays a part. A clock time that is skipped moves forward by the gap, and one that is
/// repeated means the first.
public struct Moment: Sendable, Hashable {
    private enum Form: Hashable {
        case fromNow(seconds: Int)
        case instant(Int)
        case local(Day, secondsOfDay: Int)
        /// A day with no time, which is its start unless a query says otherwise.
        case day(Day)
        /// This evening, or now once that has begun.
        case tonight
        /// Midnight, or once that has passed, the end of the night.
        case endOfTonight
        /// A time after the midnight of the night that is under way, or else of the coming one.
        case smallHours(secondsOfDay: Int)
        /// A time of day that no clock shows. The query that uses it fails.
        case invalidLocal
    }

    /// The instants of the years 1 to 9999.
    private static let unixTimes: ClosedRange<Int> = -62_135_596_800...253_402_300_799

    /// The night is the twelve hours from 17:00, so that a time in it needs no `am` or `pm`.
    private static let nightStart: Int = 17 * 3600
    private static let nightEnd: Int = 5 * 3600
    /// The hour that `tonight` means by itself.
    private static let evening: Int = 18 * 3600

    private var form: Form
    /// The Unix time that stands for now, if that is not when the query runs.
    private var pinnedNow: Int?
    private var addedSeconds: Int = 0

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
        case .local(let day, _), .day(let day): day.fixedDate != nil || day.isTypical
        case .fromNow, .tonight, .endOfTonight, .smallHours, .invalidLocal: false
        }
    }

    /// The moment as a time to arrive by. Only `tonight` differs: it is then midnight, or after midnight, 05:00.
    public var asDeadline: Moment {
        var moment = self
        if form == .tonight { moment.form = .endOfTonight }
        return moment
    }

    /// The moment, with this time of day if it names only a day.
    package func defaulting(toSecondsOfDay seconds: Int) -> Moment {
        var moment = self
        if case .day(let day) = form { moment.form = .local(day, secondsOfDay: seconds) }
        return moment
    }

    /// What it meant at a Unix time, plus some seconds. For asking again on a clock that runs on from it.
    public func asked(at unixTime: Int, plus seconds: Int = 0) -> Moment {
        var moment = self
        moment.pinnedNow = unixTime.clamped(to: Self.unixTimes)
        moment.addedSeconds = seconds.clamped(to: Self.unixTimes)
        return moment
    }

    /// The moment with nothing left that depends on when it is asked about, or on what the feeds run.
    func settled(now: Int, typical: (TypicalDay) throws -> CivilDate) rethrows -> Moment {
        var moment = self
        moment.pinnedNow = pinnedNow ?? now
        if case .local(let day, let seconds) = defaulting(toSecondsOfDay: 0).form, day.isTypical {
            moment.form = .local(.date(try day.date(in: .utc, now: now, typical: typical)), secondsOfDay: seconds)
        }
        return moment
    }

    /// The instant meant. `zone` is called only for a local time, and `typical` only for a typical day, since each
    /// may take a search.
    package func unixTime(
        now: Int, zone: () throws -> TimeZoneRules, typical: (TypicalDay) throws -> CivilDate
    ) throws -> Int {
        try unixTimeOfForm(now: pinnedNow ?? now, zone: zone, typical: typical) + addedSeconds
    }

    private func unixTimeOfForm(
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
        case .day:
            return try defaulting(toSecondsOfDay: 0).unixTimeOfForm(now: now, zone: zone, typical: typical)
        case .tonight:
            return max(now, Self.instant(Self.evening, inNightAt: now, in: try zone()))
        case .endOfTonight:
            let zone = try zone()
            let midnight = Self.instant(Gregorian.secondsPerDay, inNightAt: now, in: zone)
            return now < midnight
                ? midnight : Self.instant(Gregorian.secondsPerDay + Self.nightEnd, inNightAt: now, in: zone)
        case .smallHours(let seconds):
            return Self.instant(Gregorian.secondsPerDay + seconds, inNightAt: now, in: try zone())
        }
    }

    /// `seconds` count from the start of the day on which the night began or will begin.
    private static func instant(_ seconds: Int, inNightAt now: Int, in zone: TimeZoneRules) -> Int {
        let clock = Timestamp(unixTime: now, in: zone)
        return zone.instant(on: clock.date.adding(days: clock.secondsOfDay < nightEnd ? -1 : 0), secondsOfDay: seconds)
    }
}

extension Moment {
    /// Reads `now`, `+10m`, `08:30`, `0830`, `8am`, `tonight`, `tomorrow 08:30`, `monday 8am`, `weekday 8am`,
    /// `may 9 8am`, `2026-05-09`, `20260509`, `2026-05-09 08:30`, `2026-05-09T08:30:00`, that with `Z` or an offset, or
    /// `@1778308200`.
    ///
    /// `weekday` is a typical one. `saturday` and `sunday` are the coming ones, as the other days of the week are.
    /// `tonight` is 18:00, or now from then until 05:00. A date without a year is the nearest to today.
    public init(parsing text: String) throws {
        let lowered = text.lowercased()
        guard let form = Timestamp(text).map({ .instant($0.unixTime) }) ?? Self.form(of: lowered) else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" is not a time" + (Self.fault(in: lowered).map { ": \($0)" } ?? ""),
                advice: "Write it as now, +10m, 08:30, 8am, tonight, 'monday 08:30', 'weekday 08:30', 'may 9 8am', "
                    + "2026-05-09, '2026-05-09 08:30', 2026-05-09T08:30:00+02:00 or @1778308200.")
        }
        self.init(form: form)
    }

    private static func form(of text: String) -> Form? {
        if text == "now" { return .fromNow(seconds: 0) }
        if text == "tonight" { return .tonight }
        if text.hasPrefix("@") { return Int(text.dropFirst()).map(Form.instant) }
        if let clock = clockBesideTonight(in: text) { return formInTheNight(of: clock) }
        guard yearOrTime(in: text) == nil else { return nil }
        return relativeForm(of: text) ?? formWithDayFirst(of: text) ?? formWithTimeFirst(of: text)
    }

    /// Why a text is no time, where it is nearly one.
    private static func fault(in text: String) -> String? {
        if let clock = clockBesideTonight(in: text) {
            return secondsOfDay(in: clock) == nil ? nil : "tonight lasts from 17:00 until 05:00"
        }
        if let number = yearOrTime(in: text) {
            return "\(number) may be the year or 20:\(number.suffix(2)); add a time of day, or a colon"
        }
        if form(of: text + "pm") != nil { return "it may be morning or evening; add am or pm" }
        return Day.fault(in: text)
    }

    /// The `2030` of `sep 30 2030`.
    private static func yearOrTime(in text: String) -> String? {
        let words = text.split { $0 == " " || $0 == "," }.map(String.init)
        guard let index = words.firstIndex(where: { Int($0).map { (2000...2059).contains($0) } ?? false }) else {
            return nil
        }
        var rest = TextScanner((words[..<index] + words[(index + 1)...]).joined(separator: " "))
        return rest.monthAndDay() != nil && rest.isAtEnd ? words[index] : nil
    }

    /// The `11pm` of `tonight 11pm`, `tonight at 11pm` or `11pm tonight`.
    private static func clockBesideTonight(in text: String) -> String? {
        if let start = ["tonight at ", "tonight "].first(where: text.hasPrefix) {
            return String(text.dropFirst(start.count))
        }
        return text.hasSuffix(" tonight") ? String(text.dropLast(" tonight".count)) : nil
    }

    private static func formInTheNight(of clock: String) -> Form? {
        // A leading zero marks the 24-hour clock.
        let halves = clock.hasPrefix("0") ? [""] : ["", "pm", "am"]
        let readings = halves.compactMap { secondsOfDay(in: clock + $0) }
        guard let seconds = readings.first(where: { $0 >= nightStart || $0 < nightEnd }) else { return nil }
        return seconds < nightEnd ? .smallHours(secondsOfDay: seconds) : .local(.today, secondsOfDay: seconds)
    }

    private static func secondsOfDay(in clock: String) -> Int? {
        var scanner = TextScanner(clock)
        guard let seconds = scanner.spokenTimeOfDay(), scanner.isAtEnd else { return nil }
        return seconds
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
        if scanner.isAtEnd { return .day(day) }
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
