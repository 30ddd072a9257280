/// Builds the text of dates and times, which a long listing does millions of times.
struct DigitText {
    private var bytes: [UInt8] = []

    init() {
        bytes.reserveCapacity(32)
    }

    var string: String { String(decoding: bytes, as: UTF8.self) }

    mutating func append(_ character: Unicode.Scalar) {
        bytes.append(UInt8(ascii: character))
    }

    /// Appends a number with zeros before it, up to `width` digits.
    mutating func append(_ number: UInt, width: Int) {
        if number >= 10 || width > 1 { append(number / 10, width: width - 1) }
        bytes.append(UInt8(ascii: "0") + UInt8(number % 10))
    }

    /// Appends `YYYY-MM-DD`.
    mutating func append(_ date: CivilDate) {
        let (year, month, day) = Gregorian.parts(ofDay: date.dayNumber)
        append(year.magnitude, width: 4)
        append("-")
        append(month.magnitude, width: 2)
        append("-")
        append(day.magnitude, width: 2)
    }

    /// Appends `HH:MM`, then `:SS` if asked.
    mutating func appendClock(_ seconds: UInt, showingSeconds: Bool = true) {
        append(seconds / 3600, width: 2)
        append(":")
        append(seconds / 60 % 60, width: 2)
        guard showingSeconds else { return }
        append(":")
        append(seconds % 60, width: 2)
    }
}
