/// A day of the Gregorian calendar, in no particular time zone. It is encoded as `YYYY-MM-DD`.
public struct CivilDate: Sendable, Hashable, Comparable, CustomStringConvertible {
    /// The day numbers of the years 1 to 9999.
    package static let dayNumbers: ClosedRange<Int> = -719_162...2_932_896

    /// Days since 1970-01-01.
    package let dayNumber: Int

    /// Makes a date, or nil where there is no such day in the years 1 to 9999.
    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month),
            (1...Gregorian.length(ofMonth: month, year: year)).contains(day)
        else { return nil }
        dayNumber = Gregorian.dayNumber(year: year, month: month, day: day)
    }

    /// A number outside `dayNumbers` gives the nearest date that there is.
    package init(dayNumber: Int) {
        self.dayNumber = dayNumber.clamped(to: Self.dayNumbers)
    }

    /// Reads the integer `YYYYMMDD`.
    package init?(gtfs: Int) {
        self.init(year: gtfs / 10_000, month: gtfs / 100 % 100, day: gtfs % 100)
    }

    /// The year, from 1 to 9999.
    public var year: Int { Gregorian.parts(ofDay: dayNumber).year }
    /// The month, from 1 to 12.
    public var month: Int { Gregorian.parts(ofDay: dayNumber).month }
    /// The day of the month, from 1.
    public var day: Int { Gregorian.parts(ofDay: dayNumber).day }

    /// Monday is 0 and Sunday is 6.
    package var weekday: Int { Gregorian.weekday(ofDay: dayNumber) }

    /// The integer `YYYYMMDD`.
    package var gtfs: Int {
        let (year, month, day) = Gregorian.parts(ofDay: dayNumber)
        return year * 10_000 + month * 100 + day
    }

    /// The date as `YYYY-MM-DD`.
    public var description: String {
        var text = DigitText()
        text.append(self)
        return text.string
    }

    package func adding(days: Int) -> CivilDate {
        CivilDate(dayNumber: dayNumber + days)
    }

    public static func < (left: CivilDate, right: CivilDate) -> Bool {
        left.dayNumber < right.dayNumber
    }
}

extension CivilDate: LosslessStringConvertible {
    /// Reads `YYYY-MM-DD` or `YYYYMMDD`.
    public init?(_ text: String) {
        var scanner = TextScanner(text)
        guard let date = scanner.date(), scanner.isAtEnd else { return nil }
        self = date
    }
}

extension CivilDate: Codable {
    public init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "a date as YYYY-MM-DD")
    }

    public func encode(to encoder: any Encoder) throws {
        try encoder.encodeText(self)
    }
}
