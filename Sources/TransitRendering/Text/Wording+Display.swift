import TransitModel

// What only a table or a terminal says.
extension Wording {
    /// `540 kB`, `25.6 MB`.
    package static func size(_ bytes: Int) -> String {
        switch bytes {
        case ..<1000: "\(bytes) B"
        case ..<1_000_000: "\(bytes / 1000) kB"
        case ..<1_000_000_000: "\(tenths(bytes / 100_000)) MB"
        default: "\(tenths(bytes / 100_000_000)) GB"
        }
    }

    /// `15` or `7.5`, with no unit.
    package static func minutes(_ seconds: Int) -> String {
        seconds.isMultiple(of: 60) ? number(seconds / 60) : decimal(Double(seconds) / 60)
    }

    /// `now`, `in 4 min`, `2 min ago`.
    package static func wait(_ seconds: Int) -> String {
        if seconds >= 60 { return "in \(duration(seconds))" }
        return seconds > -60 ? "now" : "\(duration(-max(seconds, -Int.max))) ago"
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
