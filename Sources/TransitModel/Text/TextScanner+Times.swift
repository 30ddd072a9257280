// These read lower-case text. Unlike the basic reads, one that fails may have consumed something.
extension TextScanner {
    /// Reads `H:MM`, `H:MM:SS` or that with a fraction, which is dropped, as seconds from midnight.
    mutating func timeOfDay() -> Int? {
        guard let hour = number(digits: 1...2), hour < 24, skip(":"), let minute = number(digits: 2...2), minute < 60
        else { return nil }
        guard skip(":") else { return hour * 3600 + minute * 60 }
        guard let second = number(digits: 2...2), second < 60, !skip(".") || number(digits: 1...9) != nil else {
            return nil
        }
        return hour * 3600 + minute * 60 + second
    }

    /// Reads `z`, `+02`, `+0200` or `+02:00` as seconds east of UTC.
    mutating func utcOffset() -> Int? {
        _ = skip(" ")
        if skip("z") { return 0 }
        let isWest = skip("-")
        guard isWest || skip("+"), let hours = number(digits: 2...2), hours < 24 else { return nil }
        var seconds = hours * 3600
        for unit in [60, 1] where !isAtEnd {
            _ = skip(":")
            guard let part = number(digits: 2...2), part < 60 else { return nil }
            seconds += part * unit
        }
        return isWest ? -seconds : seconds
    }

    /// Reads a time of day as people write it: `08:30`, `0830`, `8am`, `8.30 p.m.`, `noon`, or `midnight`, which ends
    /// its day.
    package mutating func spokenTimeOfDay() -> Int? {
        if skip("noon") || skip("midday") { return Gregorian.secondsPerDay / 2 }
        if skip("midnight") { return Gregorian.secondsPerDay }
        var ahead = self
        var seconds = ahead.timeOfDay()
        if seconds == nil {
            ahead = self
            seconds = ahead.timeWithoutColon()
        }
        let isWhole = seconds != nil
        if isWhole { self = ahead } else { seconds = hourAndMinute() }
        guard let seconds else { return nil }
        guard let isAfternoon = halfOfDay() else { return isWhole ? seconds : nil }
        guard (1...12).contains(seconds / 3600) else { return nil }
        return seconds % (12 * 3600) + (isAfternoon ? 12 * 3600 : 0)
    }

    /// Reads a date in digits or with its month's name, `today`, `tomorrow`, `yesterday`, or a weekday with or without
    /// `next` before it.
    package mutating func day() -> Day? {
        if skip("today") { return .today }
        if skip("tomorrow") { return .tomorrow }
        if skip("yesterday") { return .yesterday }
        if skip("weekday") { return .weekday }
        let isAfterToday = skip("next ")
        if let weekday = index(among: Gregorian.weekdayNames) {
            return .upcoming(weekday: weekday, isAfterToday: isAfterToday)
        }
        return isAfterToday ? nil : date().map(Day.date) ?? dayOfNamedMonth()
    }

    /// Reads `sep 30`, `september 30th` or `30 sep`. The month need not have that day.
    package mutating func monthAndDay() -> (month: Int, day: Int)? {
        let leadingDay = dayOfMonth()
        _ = skip(" ")
        guard let index = index(among: Gregorian.monthNames) else { return nil }
        if let leadingDay { return (index + 1, leadingDay) }
        _ = skip(" ")
        return dayOfMonth().map { (index + 1, $0) }
    }

    /// Reads `90s`, `20m`, `1h30m`, `2 hours` or `2d`, to the nearest second. A bare number is minutes.
    package mutating func duration() -> Int? {
        var total: Double?
        while let number = decimal() {
            guard let unit = total == nil && isAtEnd ? 60 : unit(among: Self.secondsPerUnit) else { return nil }
            total = (total ?? 0) + number * unit
            _ = skip(" ")
        }
        // Anything this long is past every limit, and is refused where the limit is known.
        return total.map { Int(min($0, 1e15).rounded()) }
    }

    /// A longer name comes before those that it begins with.
    private static let secondsPerUnit: [(name: String, size: Double)] = [
        ("days", 86_400), ("day", 86_400), ("d", 86_400),
        ("hours", 3600), ("hour", 3600), ("hrs", 3600), ("hr", 3600), ("h", 3600),
        ("minutes", 60), ("minute", 60), ("mins", 60), ("min", 60), ("m", 60),
        ("seconds", 1), ("second", 1), ("sec", 1), ("s", 1),
    ]

    /// Reads `930` or `1730`.
    private mutating func timeWithoutColon() -> Int? {
        guard let digits = number(digits: 3...4), digits / 100 < 24, digits % 100 < 60 else { return nil }
        return digits / 100 * 3600 + digits % 100 * 60
    }

    /// Reads `8` or `8.30`.
    private mutating func hourAndMinute() -> Int? {
        guard let hour = number(digits: 1...2) else { return nil }
        guard skip(".") else { return hour * 3600 }
        guard let minute = number(digits: 2...2), minute < 60 else { return nil }
        return hour * 3600 + minute * 60
    }

    /// Reads `am` as false and `pm` as true, with or without their points. If it fails, it consumes nothing.
    private mutating func halfOfDay() -> Bool? {
        var ahead = self
        // Systems put a narrow space there.
        _ = ahead.skip(" ") || ahead.skip("\u{202F}")
        let isAfternoon = ahead.skip("pm") || ahead.skip("p.m.")
        guard isAfternoon || ahead.skip("am") || ahead.skip("a.m.") else { return nil }
        self = ahead
        return isAfternoon
    }

    /// Reads `sep 30` or `sep 30, 2026`. Only 2000 to 2099 are years, since other numbers there are times of day.
    private mutating func dayOfNamedMonth() -> Day? {
        guard let (month, day) = monthAndDay() else { return nil }
        var ahead = self
        guard ahead.skip(", ") || ahead.skip(" "), let year = ahead.number(digits: 4...4), year / 100 == 20 else {
            return Day.nearest(month: month, day: day)
        }
        self = ahead
        return CivilDate(year: year, month: month, day: day).map(Day.date)
    }

    /// Reads `30` or `30th`.
    private mutating func dayOfMonth() -> Int? {
        guard let day = number(digits: 1...2) else { return nil }
        _ = skip("st") || skip("nd") || skip("rd") || skip("th")
        return day
    }

    /// Reads one of the names, or three or more of its first letters. If it fails, it consumes nothing.
    private mutating func index(among names: [String]) -> Int? {
        for (index, name) in names.enumerated() {
            for length in (3...name.count).reversed() where skip(name.prefix(length).lowercased()) { return index }
        }
        return nil
    }
}
