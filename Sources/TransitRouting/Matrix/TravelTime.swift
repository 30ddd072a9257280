import TransitModel
import TransitQuery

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
    /// That of the fastest journey, whose tickets count its rides as legs. Nil unless the query asks for fares.
    public var fare: Fare?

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
    package static func allFields(percentiles: [Int], withFares: Bool) -> FieldList<TravelTime> {
        let more: [FieldList<TravelTime>] = percentiles.enumerated().map { place, percentile in
            .field("p\(percentile)_seconds") { $0.percentileSeconds[place] }
        }
        return FieldList(joining: [fields] + more + (withFares ? [.optionalPart(Fare.summaryFields) { $0.fare }] : []))
    }

    package var datum: Datum {
        Self.allFields(percentiles: Array(percentiles.prefix(percentileSeconds.count)), withFares: fare != nil).object(
            self)
    }
}
