import TransitModel
import TransitQuery

/// What a change of one figure of a matrix means to those who are at its origins.
public struct WeightedChange: Sendable, Equatable, ResultRow {
    /// The figure's field, such as `jobs_30m` or `travel_seconds`.
    public var figure: String
    /// What the origins are weighted by, such as `population`.
    public var weight: String
    /// The weighted mean afterwards. That of travel times is of the pairs that are in reach on both sides.
    public var mean: Double?
    /// The same before.
    public var meanBefore: Double?
    /// The weight of the origins that reach more, or as many places sooner.
    public var gaining: Double = 0
    /// The weight of those that reach less, or as many places later.
    public var losing: Double = 0
    /// The weight of all other origins.
    public var unchanged: Double = 0

    /// Makes one by hand, for a preview or a test.
    public init(figure: String, weight: String) {
        self.figure = figure
        self.weight = weight
    }

    /// `mean` less `meanBefore`.
    public var meanChange: Double? { mean.flatMap { mean in meanBefore.map { (mean - $0).rounded(toOneIn: 100) + 0 } } }

    package static let fields: FieldList<WeightedChange> = [
        .field("figure") { $0.figure },
        .field("weight") { $0.weight },
        .field("mean") { $0.mean },
        .field("mean_before") { $0.meanBefore },
        .field("mean_change") { $0.meanChange },
        .field("gaining") { $0.gaining },
        .field("losing") { $0.losing },
        .field("unchanged") { $0.unchanged },
    ]
}

/// Adds up the compared rows of a matrix, which come an origin at a time.
package struct ChangeWeigher {
    /// What one origin has of one figure.
    private struct Sums {
        var before: Double = 0
        var after: Double = 0
        var count: Double = 0
        /// Destinations that have come into reach, less those that have left it.
        var reached: Int = 0
    }

    private let name: String
    private let weights: [String: Double]
    private var figures: [String] = []
    private var origins: [(id: String, sums: [Sums])] = []
    private var isLessBetter: Bool = false

    /// A point that does not name the weight has none.
    package init(weighing origins: MatrixPlaces, by name: String) throws {
        let weights = (origins.points ?? []).compactMap { point in point.opportunities[name].map { (point.id, $0) } }
        guard weights.contains(where: { $1 > 0 }), weights.allSatisfy({ $1 >= 0 }) else {
            throw TransitError(
                .invalidArgument, "the origins cannot be weighted by \"\(name)\"",
                advice: "They have to be points, with amounts of it that are not negative, and not all 0.")
        }
        self.name = name
        self.weights = Dictionary(weights, uniquingKeysWith: +)
    }

    package mutating func add(_ row: Compared<Accessibility>) {
        guard let before = row.before, let after = row.after else { return }
        figures = after.totals.map {
            Accessibility.Total.name(
                opportunity: $0.opportunity, cutoffSeconds: $0.cutoffSeconds, percentile: $0.percentile)
        }
        origins.append(
            (after.fromID, zip(before.totals, after.totals).map { Sums(before: $0.sum, after: $1.sum, count: 1) }))
    }

    package mutating func add(_ row: Compared<TravelTime>) {
        if origins.last?.id != row.either.fromID {
            (figures, isLessBetter) = (["travel_seconds"], true)
            origins.append((row.either.fromID, [Sums()]))
        }
        var sums = origins[origins.count - 1].sums[0]
        switch (row.before?.travelSeconds, row.after?.travelSeconds) {
        case (let before?, let after?):
            (sums.before, sums.after, sums.count) = (
                sums.before + Double(before), sums.after + Double(after), sums.count + 1
            )
        case (nil, _?): sums.reached += 1
        case (_?, nil): sums.reached -= 1
        case (nil, nil): break
        }
        origins[origins.count - 1].sums[0] = sums
    }

    /// One for each figure.
    package var changes: [WeightedChange] {
        // Points of one id have all their weight under it.
        let counted = origins.uniqued(by: \.id)
        return figures.enumerated().map { place, figure in
            var (change, all) = (WeightedChange(figure: figure, weight: name), Sums())
            for origin in counted {
                let (sums, weight) = (origin.sums[place], weights[origin.id, default: 0])
                all.before += sums.before * weight
                all.after += sums.after * weight
                all.count += sums.count * weight
                let gain =
                    sums.reached != 0 ? Double(sums.reached) : (sums.after - sums.before) * (isLessBetter ? -1 : 1)
                // Sums of fractions differ in their last digits.
                if gain > 1e-6 { change.gaining += weight }
                if gain < -1e-6 { change.losing += weight }
            }
            if all.count > 0 {
                change.mean = (all.after / all.count).rounded(toOneIn: 100)
                change.meanBefore = (all.before / all.count).rounded(toOneIn: 100)
            }
            change.unchanged = max(0, weights.values.sorted().reduce(0, +) - change.gaining - change.losing).rounded(
                toOneIn: 1e6)
            (change.gaining, change.losing) = (
                change.gaining.rounded(toOneIn: 1e6), change.losing.rounded(toOneIn: 1e6)
            )
            return change
        }
    }
}
