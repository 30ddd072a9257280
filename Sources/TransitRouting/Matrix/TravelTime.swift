import TransitModel

/// How long it takes from one origin of a matrix to one destination.
public struct TravelTime: Sendable, Equatable, ResultRow {
    /// The origin's id.
    public var fromID: String
    /// The destination's id.
    public var toID: String
    /// Waiting included. With a window it is the median, and nil where only a lower percentile is in reach.
    public var travelSeconds: Int?
    /// Those that the query asks for.
    public var percentiles: [Int] = []
    /// One for each of them. Nil is out of reach.
    public var percentileSeconds: [Int?] = []

    /// Makes one by hand, for a preview or a test.
    public init(fromID: String, toID: String, travelSeconds: Int?) {
        self.fromID = fromID
        self.toID = toID
        self.travelSeconds = travelSeconds
    }

    package static let fields: FieldList<TravelTime> = [
        .field("from_id") { $0.fromID },
        .field("to_id") { $0.toID },
        .field("travel_seconds") { $0.travelSeconds },
    ]

    /// All fields for a query with these percentiles.
    package static func allFields(percentiles: [Int]) -> FieldList<TravelTime> {
        let more: [FieldList<TravelTime>] = percentiles.enumerated().map { place, percentile in
            .field("p\(percentile)_seconds") { $0.percentileSeconds[place] }
        }
        return FieldList(joining: [fields] + more)
    }

    package var datum: Datum {
        Self.allFields(percentiles: Array(percentiles.prefix(percentileSeconds.count))).object(self)
    }
}
