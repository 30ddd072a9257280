/// A time as GTFS writes it: counted from the origin of a service date, and free to pass 24:00:00.
package enum ServiceTime {
    /// The time as `HH:MM:SS`, with more digits for the hours where they need them.
    package static func text(seconds: Int) -> String {
        var text = DigitText()
        if seconds < 0 { text.append("-") }
        text.appendClock(seconds.magnitude)
        return text.string
    }
}
