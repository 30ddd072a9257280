import TransitSystem

/// The travel times from one origin.
struct OriginTimes: Sendable {
    static var outOfReach: Int32 { .max }

    let origin: Int
    /// By percentile and destination.
    var seconds: [[Int32]]
    /// By destination: the walk all the way.
    let onFoot: [Int32]
}

/// All that the searches of a matrix read. It has no tie to the database.
struct MatrixSearches: Sendable {
    /// One for each instant at which the window of some origin begins.
    let networks: [FlatNetwork]
    let networkOfOrigin: [Int]
    let starts: OriginWalks
    let destinations: DestinationIndex
    /// The walks from stops to destinations.
    let egress: WalkTable
    let destinationCount: Int
    let window: DepartureWindow
    let maxRides: Int
    let percentiles: [Int]

    /// Searches on all cores, and hands the results over on this thread, in order of origin.
    func run(cancellation: Cancellation?, consume: (OriginTimes) throws -> Void) throws {
        try Parallel.map(networkOfOrigin.indices) {
            var worker = Worker(self)
            return { try worker.times(from: $0, cancellation: cancellation) }
        } consume: {
            try cancellation?.check()
            try consume($0)
        }
    }
}

/// What one thread writes while it searches.
private struct Worker {
    private let searches: MatrixSearches
    /// By network.
    private let rangeSearches: [RangeSearch]
    private let memory: Arena = Arena()
    private let walkers: Walkers
    private var steps: ArrivalSteps

    init(_ searches: MatrixSearches) {
        self.searches = searches
        rangeSearches = searches.networks.map { RangeSearch(in: $0, maxRides: searches.maxRides) }
        walkers = Walkers(along: searches.egress, in: memory)
        steps = ArrivalSteps(blockCount: searches.egress.blockCount, window: searches.window)
    }

    mutating func times(from origin: Int, cancellation: Cancellation?) throws -> OriginTimes {
        let (search, walkers, starts) = (rangeSearches[searches.networkOfOrigin[origin]], walkers, searches.starts)
        let (length, targets, inCrowds) = (
            searches.window.length, searches.egress.targets, starts.walksInCrowds(from: [origin])
        )
        let access = Array(starts.access[origin]) + inCrowds.map(FlatNetwork.Step.init)
        search.reset()
        for minute in (0..<searches.window.minuteCount).reversed() {
            try cancellation?.check()
            search.setOut(at: 60 * minute, by: access, length: length)
            walkers.walk(from: search.improvedStops, at: search.arrivals) {
                steps.arrive(at: $0, times: $1, minute: minute)
            }
        }

        // A walk all the way takes the same time at every minute, so it caps each percentile.
        var onFoot = [Int32](repeating: OriginTimes.outOfReach, count: searches.destinationCount)
        for walk in starts.direct[origin] + searches.destinations.destinations(after: inCrowds)
        where walk.seconds <= length {
            onFoot[Int(walk.target)] = min(walk.seconds, onFoot[Int(walk.target)])
        }
        var seconds: [[Int32]] = []
        for percentile in searches.percentiles {
            var least = onFoot
            steps.forEachTravelTime(atPercentile: percentile) { least[targets[$0]] = min($1, least[targets[$0]]) }
            seconds.append(least)
        }
        steps.removeAll()
        return OriginTimes(origin: origin, seconds: seconds, onFoot: onFoot)
    }
}
