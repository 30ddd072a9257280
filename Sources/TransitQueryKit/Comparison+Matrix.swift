import TransitQuery
import TransitRouting
import TransitSystem

/// How a comparison of two matrices ended.
public struct ComparedMatrixSummary: Sendable, Equatable {
    /// That of the later side, with the count of the compared rows and the warnings of both sides.
    public var matrix: MatrixSummary
    /// With a weight, one for each figure. They are of all origins, whatever the limit.
    public var changes: [WeightedChange]

    /// Makes one by hand, for a preview or a test.
    public init(matrix: MatrixSummary, changes: [WeightedChange] = []) {
        self.matrix = matrix
        self.changes = changes
    }
}

// Both sides search at once, and memory does not grow with the rows. `progress` and `body` are called on this thread.
extension Comparison {
    private typealias Search<Row> =
        @Sendable (
            TransitDatabase, MatrixQuery, _ progress: (MatrixProgress) -> Void, _ each: (Row) throws -> Void
        ) throws -> MatrixSummary

    /// Hands over each pair that is in reach on either side. `weight` names an opportunity of the origins.
    @discardableResult
    public func matrix(
        _ query: MatrixQuery, weightedBy weight: String? = nil, progress: (MatrixProgress) -> Void = { _ in },
        each body: (Compared<TravelTime>) throws -> Void
    ) throws -> ComparedMatrixSummary {
        let (origins, destinations) = try (
            order(of: query.origins, in: query), order(of: query.destinations, in: query)
        )
        return try compare(
            query, weightedBy: weight, by: { try $0.matrix($1, progress: $2, each: $3) },
            order: { $0.fromID == $1.fromID ? destinations($0.toID, $1.toID) : origins($0.fromID, $1.fromID) },
            weigh: { $0.add($1) }, progress: progress, each: body)
    }

    /// Hands over what each origin reaches. `weight` names an opportunity of the origins.
    @discardableResult
    public func accessibility(
        _ query: MatrixQuery, to opportunities: [String], cutoffs: [Duration], weightedBy weight: String? = nil,
        progress: (MatrixProgress) -> Void = { _ in }, each body: (Compared<Accessibility>) throws -> Void
    ) throws -> ComparedMatrixSummary {
        let origins = try order(of: query.origins, in: query)
        return try compare(
            query, weightedBy: weight,
            by: { try $0.accessibility($1, to: opportunities, cutoffs: cutoffs, progress: $2, each: $3) },
            order: { origins($0.fromID, $1.fromID) }, weigh: { $0.add($1) }, progress: progress, each: body)
    }

    private func compare<Row>(
        _ given: MatrixQuery, weightedBy weight: String?, by search: @escaping Search<Row>, order: (Row, Row) -> Int,
        weigh: (inout ChangeWeigher, Compared<Row>) -> Void, progress: (MatrixProgress) -> Void,
        each body: (Compared<Row>) throws -> Void
    ) throws -> ComparedMatrixSummary {
        guard given.shard == nil || given.origins.points != nil && weight == nil else {
            throw TransitError(
                .invalidArgument, "a comparison of shards needs points as its origins, and can have no weight",
                advice: "A new stop would move the shards' edges, and a mean is of all origins.")
        }
        var weigher = try weight.map { try ChangeWeigher(weighing: given.origins, by: $0) }
        let limit = try QueryLimits.rows(given.limit) ?? .max
        var query = given
        let departure = try departure(of: given)
        query.at = departure.moment
        if weigher != nil { query.limit = nil }
        var count = 0
        let summaries = try MatrixPairing.forEachPair(
            before: { [query] stop, emit in try search(before.with(cancellation: stop), query, { _ in }, emit) },
            after: { try search(after, query, progress, $0) }, order: order, cancellation: after.cancellation
        ) { row in
            if var sums = weigher.take() {
                weigh(&sums, row)
                weigher = sums
            }
            count += 1
            if count <= limit { try body(row) }
        }
        var summary = summaries.after
        summary.rowCount = min(count, limit)
        summary.isTruncated = count > limit || summaries.before.isTruncated || summary.isTruncated
        summary.warnings = (departure.warnings + summaries.before.warnings + summary.warnings).uniqued()
        if count > 0 { summary.hint = nil }
        return ComparedMatrixSummary(matrix: summary, changes: weigher?.changes ?? [])
    }

    /// When the riders of both sides set out. Outside the dates of both, any proposal would seem to change nothing.
    private func departure(of query: MatrixQuery) throws -> (moment: Moment, warnings: [String]) {
        let (moment, warning) = try before.readReplaying { schedule, _ in
            let (moment, warning) = try schedule.departure(of: query)
            return (try schedule.settled(moment, in: schedule.feeds.scope(named: query.options.feed)), warning)
        }
        let reasons = try [before, after].compactMap { side in
            try side.read { try $0.lapse(of: $0.feeds.scope(named: query.options.feed), at: moment)?.reason }
        }
        guard reasons.count < 2 else {
            throw TransitError(
                .notFound, "there is nothing to compare at that time; \(reasons[0])",
                advice: "Try \(setting: .at, value: "weekday 07:00").")
        }
        return (moment, warning.map { [$0] } ?? [])
    }

    /// Compares two ids by their places in a matrix: as the points are given, or for stops by feed and id.
    private func order(of places: MatrixPlaces, in query: MatrixQuery) throws -> (String, String) -> Int {
        if let points = places.points {
            let numbers = Dictionary(zip(points.map(\.id), 0...)) { first, _ in first }
            return { $0 == $1 ? 0 : numbers[$0, default: 0] - numbers[$1, default: 0] }
        }
        let namesFeeds = try after.read { try $0.feeds.scope(named: query.options.feed).feeds.count > 1 }
        func key(_ id: String) -> (ExactText, ExactText) {
            (ExactText(namesFeeds ? String(id.prefix { $0 != ":" }) : nil), ExactText(id))
        }
        return { $0 == $1 ? 0 : key($0) < key($1) ? -1 : 1 }
    }
}
