import TransitModel

/// The radius of a point and the width of a line, by a row's value.
struct SizeScale {
    /// Nil where all rows have one size.
    let heading: String?
    /// For each row.
    let values: [Double?]
    private let greatest: Double
    /// From 1 for a few marks down to a third for thousands, which would otherwise hide each other.
    private let roominess: Double

    init<Row>(_ size: MapSize<Row>?, rows: [Row], markCount: Int) {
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
        roominess * (heading == nil ? 5 : max(2.5, 14 * ((value ?? 0) / greatest).squareRoot()))
    }

    func width(for value: Double?) -> Double {
        heading == nil ? 3 * roominess : 0.8 + 7 * (value ?? 0) / greatest
    }
}
