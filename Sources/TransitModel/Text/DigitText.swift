/// Builds the text of dates and times, which a long listing does millions of times.
struct DigitText {
    /// Room for a date, a time and an offset, with no allocation.
    private var bytes: SIMD64<UInt8> = .zero
    private var count: Int = 0

    var string: String {
        withUnsafeBytes(of: bytes) { String(decoding: UnsafeRawBufferPointer(rebasing: $0[..<count]), as: UTF8.self) }
    }

    mutating func append(_ character: Unicode.Scalar) {
        append(byte: UInt8(ascii: character))
    }

    /// Appends a number with zeros before it, up to `width` digits.
    mutating func append(_ number: UInt, width: Int) {
        if number >= 10 || width > 1 { append(number / 10, width: width - 1) }
        append(byte: UInt8(ascii: "0") + UInt8(number % 10))
    }

    private mutating func append(byte: UInt8) {
        precondition(count < bytes.scalarCount)
        withUnsafeMutableBytes(of: &bytes) { [count] in $0[count] = byte }
        count += 1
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
