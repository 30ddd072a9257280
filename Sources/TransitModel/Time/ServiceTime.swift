/// A time as GTFS writes it: counted from the origin of a service date, and free to pass 24:00:00.
package enum ServiceTime {
    /// The time as `HH:MM:SS`, with more digits for the hours where they need them.
    package static func text(seconds: Int) -> String {
        var text = DigitText()
        if seconds < 0 { text.append("-") }
        text.appendClock(seconds.magnitude)
        return text.string
    }

    /// Reads `H:MM` or `H:MM:SS`.
    package static func seconds(in text: String) -> Int? {
        var scanner = TextScanner(text)
        guard let hours = scanner.number(digits: 1...5), scanner.skip(":"), let minutes = scanner.number(digits: 2...2),
            let seconds = scanner.skip(":") ? scanner.number(digits: 2...2) : 0, scanner.isAtEnd,
            minutes < 60, seconds < 60
        else { return nil }
        return hours * 3600 + minutes * 60 + seconds
    }
}
