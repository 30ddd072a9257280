/// A date: given outright, counted from today at the place asked about, or typical of a feed.
public struct Day: Sendable, Hashable {
    private enum Form: Hashable {
        case fromToday(Int)
        case date(CivilDate)
        case upcoming(weekday: Int, isAfterToday: Bool)
        case nearest(month: Int, day: Int)
        case typical(TypicalDay)
    }

    private let form: Form

    /// The date that the clocks show at the place asked about.
    public static let today: Day = Day(form: .fromToday(0))
    /// The day after `today`.
    public static let tomorrow: Day = Day(form: .fromToday(1))
    /// The day before `today`.
    public static let yesterday: Day = Day(form: .fromToday(-1))

    /// A usual weekday on which the whole network runs, of today's service period if that has one.
    ///
    /// `QuerySettings.onNote` hears which date that is, and what it leaves out.
    public static let weekday: Day = Day(form: .typical(.weekday))
    /// A typical Saturday of the same period.
    public static let saturday: Day = Day(form: .typical(.saturday))
    /// A typical Sunday of the same period.
    public static let sunday: Day = Day(form: .typical(.sunday))

    /// A fixed date.
    public static func date(_ date: CivilDate) -> Day {
        Day(form: .date(date))
    }

    /// Nil for a day that depends on when or where it is asked about.
    package var fixedDate: CivilDate? {
        if case .date(let date) = form { date } else { nil }
    }

    /// The first such weekday from today on, or after today. Monday is 0.
    static func upcoming(weekday: Int, isAfterToday: Bool) -> Day {
        Day(form: .upcoming(weekday: weekday, isAfterToday: isAfterToday))
    }

    /// That date in the year which puts it nearest to today. Nil where no year has it.
    static func nearest(month: Int, day: Int) -> Day? {
        let leapYear = 2000
        return CivilDate(year: leapYear, month: month, day: day).map { _ in Day(form: .nearest(month: month, day: day))
        }
    }

    package var isTypical: Bool { TypicalDay.allCases.contains { form == .typical($0) } }

    /// `typical` is called only for a typical day, since finding one reads the whole feed.
    package func date(in zone: TimeZoneRules, now: Int, typical: (TypicalDay) throws -> CivilDate) rethrows -> CivilDate
    {
        switch form {
        case .typical(let day):
            return try typical(day)
        case .fromToday(let days):
            return zone.date(at: now).adding(days: days)
        case .date(let date):
            return date
        case .upcoming(let weekday, let isAfterToday):
            let first = zone.date(at: now).adding(days: isAfterToday ? 1 : 0)
            return first.adding(days: (weekday - first.weekday + 7) % 7)
        case .nearest(let month, let day):
            let today = zone.date(at: now)
            // There is always a 29 February within four years. Of two dates that are equally near, the later wins.
            let dates = (today.year - 4...today.year + 4).reversed().compactMap {
                CivilDate(year: $0, month: month, day: day)
            }
            return dates.min { abs($0.dayNumber - today.dayNumber) < abs($1.dayNumber - today.dayNumber) } ?? today
        }
    }
}

extension Day {
    /// Reads `2026-05-09`, `20260509`, `may 9`, `9 may 2026`, `today`, `tomorrow`, `yesterday`, `monday` or
    /// `next monday`. A date without a year is the nearest to today.
    ///
    /// `weekday`, `saturday` and `sunday` are typical days. The coming Saturday is `next saturday`.
    public init(parsing text: String) throws {
        if let typical = TypicalDay(rawValue: text.lowercased()) {
            self.init(form: .typical(typical))
            return
        }
        var scanner = TextScanner(text.lowercased())
        guard let day = scanner.day(), scanner.isAtEnd else {
            throw TransitError(
                .invalidArgument,
                "\"\(text)\" is not a date" + (Self.fault(in: text.lowercased()).map { ": \($0)" } ?? ""),
                advice: "Write it as 2026-05-09, 20260509, 'may 9', today, tomorrow, monday or weekday.")
        }
        self = day
    }

    /// What is wrong with the date that a text begins with, where it can be told.
    package static func fault(in text: String) -> String? {
        var scanner = TextScanner(text)
        if let (month, day) = scanner.monthAndDay(), nearest(month: month, day: day) == nil {
            return "\(Gregorian.monthNames[month - 1]) has no day \(day)"
        }
        scanner = TextScanner(text)
        guard scanner.number(digits: 1...2) != nil, scanner.skip("/"), scanner.number(digits: 1...2) != nil else {
            return nil
        }
        return "some put the day first and some the month, so give the month's name"
    }
}
