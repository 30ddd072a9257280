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

    /// `25:10`, for `25:10:30`.
    package static func clock(_ time: String?) -> String? {
        time.map { String($0.dropLast(3)) }
    }

    /// `standing room only`, for `standing_room_only`.
    package static func phrase(_ name: String) -> String {
        name.split(separator: "_").joined(separator: " ")
    }
}
