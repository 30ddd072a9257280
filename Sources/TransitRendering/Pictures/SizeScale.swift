import TransitModel
import TransitSystem

/// The radius of a point and the width of a line, by a row's value.
struct SizeScale {
    /// Nil where all rows have one size.
    let heading: String?
    /// For each row.
    let values: [Double?]
    private let greatest: Double
    private let stacksLines: Bool
    /// From 1 for a few marks down to a third for thousands, which would otherwise hide each other.
    private let roominess: Double

    init<Row>(_ size: MapSize<Row>?, stacksLines: Bool, rows: [Row], markCount: Int) {
        self.stacksLines = stacksLines
        values = rows.map { size?.value($0).flatMap { $0.isFinite ? max(0, $0) : nil } }
        greatest = values.compactMap { $0 }.max() ?? 0
        heading = greatest.isNormal ? size?.heading : nil
        roominess = (22 / Double(max(1, markCount)).squareRoot()).clamped(to: 0.35...1)
    }

    /// Round values for the legend, greatest first.
    var samples: [Double] {
        guard heading != nil else { return [] }
        let least = values.compactMap { $0 }.min() ?? 0
        let smaller = [3, 12].map { RoundNumber.atMost(greatest / $0) }.filter { $0 >= least }
        return [RoundNumber.near(greatest)] + smaller
    }

    func radius(for value: Double?) -> Double {
        guard let heading else { return roominess * 5 }
        // Sizes that the legend does not explain only stress what the colours say.
        return roominess * max(2.5, (heading.isEmpty ? 9 : 14) * ((value ?? 0) / greatest).squareRoot())
    }

    func width(ofRow row: Int) -> Double {
        stacksLines ? Double(max(2, min(9, 2 + 2 * values.count) - 3 * row)) : width(for: values[row])
    }

    func width(for value: Double?) -> Double {
        heading == nil ? 3 * roominess : 0.8 + 7 * (value ?? 0) / greatest
    }
}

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
