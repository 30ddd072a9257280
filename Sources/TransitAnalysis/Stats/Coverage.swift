import TransitModel

/// Which people or jobs to count within a walk of which stops.
public struct CoverageQuery: Sendable, Equatable {
    /// The points, each with its amounts. All amounts are counted, and where there are none, the points themselves.
    public var places: MatrixPlaces
    /// The stops are the rows of `stopStats` for this. Its `areas` split the points, and leave the stops alone.
    public var service: StatsQuery
    /// In metres along the streets, or a straight line where there are none. It can be up to 10 km.
    public var maxWalk: Double = 500
    /// Makes every walk a straight line, even where streets are stored.
    public var walksStraight: Bool = false

    /// Asks how much of what is at some points is near some service.
    public init(of places: MatrixPlaces, by service: StatsQuery = StatsQuery()) {
        self.places = places
        self.service = service
    }

    /// The same question about other stops.
    package func asking(_ service: StatsQuery) -> CoverageQuery {
        var query = self
        query.service = service
        return query
    }
}

/// How much of one amount, such as jobs, lies within a walk of a stop.
public struct Coverage: Sendable, Equatable, ResultRow {
    /// Where the query has areas, the one that the points are in.
    public var area: AreaLabel?
    /// The amount's name, or `points`.
    public var opportunity: String
    /// Its sum over the points that are within the walk.
    public var covered: Double = 0
    /// Its sum over all points.
    public var total: Double = 0
    /// The longest walk, in metres.
    public var maxWalk: Double = 0
    /// How many stops pass the query, in all areas together.
    public var stopCount: Int = 0
    /// That of the first feed that has such a stop.
    public var serviceDate: CivilDate?

    /// Makes one by hand, for a preview or a test.
    public init(opportunity: String) {
        self.opportunity = opportunity
    }

    /// `covered` as a part of `total`, to a hundredth of a percent. Nil where that is 0.
    public var percent: Double? { total > 0 ? (covered / total * 100).rounded(toOneIn: 100) : nil }

    package static let fields: FieldList<Coverage> = [
        .extra(.optionalPart(AreaLabel.fields) { $0.area }),
        .field("opportunity") { $0.opportunity },
        .field("covered") { $0.covered },
        .field("total") { $0.total },
        .field("percent") { $0.percent },
        .field("max_walk_m") { $0.maxWalk },
        .field("stops") { $0.stopCount },
        .field("service_date") { $0.serviceDate },
    ]
}

/// Adds up a query's points, once it is known which are covered.
struct CoverageReport {
    private let query: CoverageQuery
    private let points: [MatrixPoint]

    init(_ query: CoverageQuery) throws {
        guard let points = query.places.points, !points.isEmpty else {
            throw TransitError(.invalidArgument, "there are no points to cover", advice: "Give points, not the stops.")
        }
        for point in points { try point.coordinate.validate() }
        for area in query.service.areas { try area.validate() }
        self.query = query
        self.points = points
    }

    /// By area, and then in order of the amounts' names.
    func rows(covered: [Bool], stopCount: Int, on date: CivilDate?) -> [Coverage] {
        let names = Set(points.flatMap { $0.opportunities.keys }).sorted()
        let split = AreaSplit(query.service.areas)
        var members: [[Int]] = split.labels.map { _ in [] }
        for (number, point) in points.enumerated() {
            for area in split.areas(at: point.coordinate) { members[area].append(number) }
        }
        var groups: [(area: AreaLabel?, points: [Int])] = []
        if !query.service.areas.isEmpty {
            groups = zip(split.labels, members).filter { $0.number != nil || !$1.isEmpty }.map { ($0, $1) }
        }
        if groups.isEmpty || query.service.includesTotal { groups.append((nil, Array(points.indices))) }
        return groups.flatMap { area, numbers in
            (names.isEmpty ? ["points"] : names).map { name in
                func sum(of numbers: [Int]) -> Double {
                    let amounts = numbers.map { names.isEmpty ? 1 : points[$0].opportunities[name, default: 0] }
                    return amounts.reduce(0, +).rounded(toOneIn: 1e6)
                }
                var row = Coverage(opportunity: name)
                (row.covered, row.total) = (sum(of: numbers.filter { covered[$0] }), sum(of: numbers))
                (row.area, row.maxWalk, row.stopCount, row.serviceDate) = (area, query.maxWalk, stopCount, date)
                return row
            }
        }
    }
}
