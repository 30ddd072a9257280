/// Quantities as people read them.
package enum Wording {
    /// `1,223`.
    package static func number(_ value: Int) -> String {
        let digits = Array(String(value.magnitude))
        var text = value < 0 ? "-" : ""
        for (index, digit) in digits.enumerated() {
            if index > 0, (digits.count - index).isMultiple(of: 3) { text += "," }
            text.append(digit)
        }
        return text
    }

    /// `1 stop`, `1,223 stops`.
    package static func count(_ value: Int, _ noun: String) -> String {
        "\(number(value)) \(noun)\(value == 1 ? "" : "s")"
    }

    /// `540 kB`, `25.6 MB`.
    package static func size(_ bytes: Int) -> String {
        switch bytes {
        case ..<1000: "\(bytes) B"
        case ..<1_000_000: "\(bytes / 1000) kB"
        case ..<1_000_000_000: "\(tenths(bytes / 100_000)) MB"
        default: "\(tenths(bytes / 100_000_000)) GB"
        }
    }

    /// `45 s`, `4 min`, `1 h 5 min`, `3 d`. The last unit is rounded down.
    package static func duration(_ seconds: Int) -> String {
        seconds < 172_800 ? travelTime(seconds) : "\(seconds / 86_400) d"
    }

    /// A duration that keeps its minutes however long it is: `67 h 20 min`.
    package static func travelTime(_ seconds: Int) -> String {
        switch seconds {
        case ..<60: "\(seconds) s"
        case ..<3600: "\(seconds / 60) min"
        default: "\(seconds / 3600) h" + (seconds % 3600 < 60 ? "" : " \(seconds % 3600 / 60) min")
        }
    }

    /// `1,223.5`.
    package static func decimal(_ value: Double) -> String {
        let tenths = Int((value * 10).rounded())
        return "\(number(tenths / 10)).\(tenths % 10)"
    }

    /// `15` or `7.5`, with no unit.
    package static func minutes(_ seconds: Int) -> String {
        seconds.isMultiple(of: 60) ? number(seconds / 60) : decimal(Double(seconds) / 60)
    }

    /// `25:10`, for `25:10:30`.
    package static func clock(_ time: String?) -> String? {
        time.map { String($0.dropLast(3)) }
    }

    /// `now`, `in 4 min`, `2 min ago`.
    package static func wait(_ seconds: Int) -> String {
        if seconds >= 60 { return "in \(duration(seconds))" }
        return seconds > -60 ? "now" : "\(duration(-max(seconds, -Int.max))) ago"
    }

    /// `standing room only`, for `standing_room_only`.
    package static func phrase(_ name: String) -> String {
        name.split(separator: "_").joined(separator: " ")
    }

    /// What a rider must arrange in order to get on or off. Nil where that is nothing.
    package static func booking(pickupType: Int? = nil, dropOffType: Int? = nil) -> String? {
        func arrangement(_ type: Int?) -> String? { type == 2 ? "phone ahead" : type == 3 ? "on request" : nil }
        let (pickup, dropOff) = (arrangement(pickupType), arrangement(dropOffType))
        guard pickup != dropOff else { return pickup }
        return [pickup.map { "pickup: \($0)" }, dropOff.map { "drop-off: \($0)" }].compactMap { $0 }.joined(
            separator: ", ")
    }

    /// The line that says why there are no rows, if there is a reason.
    package static func hints(_ reason: String?) -> [String] {
        reason.map { ["hint: \($0)"] } ?? []
    }

    private static func tenths(_ value: Int) -> String {
        "\(value / 10).\(value % 10)"
    }
}

extension [String] {
    /// `a, b or c`.
    package var alternatives: String {
        guard let last, count > 1 else { return joined() }
        return "\(dropLast().joined(separator: ", ")) or \(last)"
    }
}
