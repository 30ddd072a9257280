import TransitModel
import TransitSystem

/// Numbers that read well in a legend or on a scale.
enum RoundNumber {
    /// The greatest 1, 2 or 5 times a power of ten that is at most `limit`, which is positive.
    static func atMost(_ limit: Double) -> Double {
        let power = pow(10, log10(limit).rounded(.down))
        return [5, 2].map { $0 * power }.first { $0 <= limit } ?? power
    }

    /// A number close to `value`, with one or two digits that matter.
    static func near(_ value: Double) -> Double {
        guard value.isNormal else { return 0 }
        let step = atMost(value.magnitude / 4)
        return (value / step).rounded() * step
    }

    /// `1,500`, `2.5`.
    static func text(_ value: Double) -> String {
        Int(exactly: value).map(Wording.number) ?? Float(value).description
    }
}
