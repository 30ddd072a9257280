import TransitModel

/// How much can be reached from one origin of a matrix.
public struct Accessibility: Sendable, Equatable, ResultRow {
    /// The sum of one opportunity, over the destinations that take less than one cutoff.
    public struct Total: Sendable, Equatable {
        /// Its name, such as `jobs`.
        public var opportunity: String
        /// The cutoff.
        public var cutoffSeconds: Int
        /// The percentile of the travel times that is held against the cutoff. Nil is the median.
        public var percentile: Int?
        /// The sum.
        public var sum: Double

        /// Makes one by hand, for a preview or a test.
        public init(opportunity: String, cutoffSeconds: Int, percentile: Int?, sum: Double) {
            self.opportunity = opportunity
            self.cutoffSeconds = cutoffSeconds
            self.percentile = percentile
            self.sum = sum
        }

        /// The name of its field, such as `jobs_30m` or `jobs_90s_p25`.
        package static func name(opportunity: String, cutoffSeconds seconds: Int, percentile: Int?) -> String {
            let cutoff = seconds.isMultiple(of: 60) ? "\(seconds / 60)m" : "\(seconds)s"
            return "\(opportunity)_\(cutoff)" + (percentile.map { "_p\($0)" } ?? "")
        }
    }

    /// The origin's id.
    public var fromID: String
    /// Where it is. Nil for a stop that has no position.
    public var coordinate: Coordinate?
    /// For each opportunity in turn, and each cutoff of it: the median's total, and then those of the percentiles.
    public var totals: [Total]

    /// Makes one by hand, for a preview or a test.
    public init(fromID: String, coordinate: Coordinate?, totals: [Total]) {
        self.fromID = fromID
        self.coordinate = coordinate
        self.totals = totals
    }

    package static let fields: FieldList<Accessibility> = [
        .field("from_id") { $0.fromID },
        .field("lat") { $0.coordinate?.latitude },
        .field("lon") { $0.coordinate?.longitude },
    ]

    /// The fields that follow those, one for each of the totals. A whole sum is written as an integer.
    package static func totalFields(named names: [String]) -> FieldList<Accessibility> {
        FieldList(
            joining: names.enumerated().map { place, name in
                FieldList<Accessibility>.field(name) { row -> Datum in
                    Int(exactly: row.totals[place].sum).map(Datum.integer) ?? .real(row.totals[place].sum)
                }
            })
    }

    package var datum: Datum {
        let names = totals.map {
            Total.name(opportunity: $0.opportunity, cutoffSeconds: $0.cutoffSeconds, percentile: $0.percentile)
        }
        return FieldList(joining: [Self.fields, Self.totalFields(named: names)]).object(self)
    }
}
