import TransitSystem

/// The travel times from one origin to each destination that is in reach.
struct OriginTimes: Sendable {
    static var outOfReach: Int32 { -1 }

    let origin: Int
    /// In order.
    var destinations: [Int32] = []
    /// For each destination in turn, its time at each percentile.
    var seconds: [Int32] = []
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
    /// The ranks of the percentiles, rising and each once, and where each percentile's is among them.
    private let ranks: [Int]
    private let placeOfPercentile: [Int]
    /// By network.
    private let rangeSearches: [RangeSearch]
    private let memory: SearchMemory = SearchMemory()
    private let walkers: Walkers
    private var steps: ArrivalSteps
    /// By destination.
    private var walkSeconds: [Int]

    init(_ searches: MatrixSearches) {
        let wanted = searches.percentiles.map(searches.window.rank(ofPercentile:))
        self.searches = searches
        let ranks = wanted.uniqued().sorted()
        self.ranks = ranks
        placeOfPercentile = wanted.compactMap(ranks.firstIndex(of:))
        rangeSearches = searches.networks.map { RangeSearch(in: $0, maxRides: searches.maxRides) }
        walkers = Walkers(along: searches.egress, in: memory)
        steps = ArrivalSteps(destinationCount: searches.destinationCount)
        walkSeconds = Array(repeating: .max, count: searches.destinationCount)
    }

    mutating func times(from origin: Int, cancellation: Cancellation?) throws -> OriginTimes {
        let (search, walkers) = (rangeSearches[searches.networkOfOrigin[origin]], self.walkers)
        var (access, walks) = (searches.starts.access[origin], searches.starts.direct[origin])
        if !searches.starts.crowds[origin].isEmpty {
            let inCrowds = searches.starts.walksInCrowds(from: [origin])
            access = ArraySlice(Array(access) + inCrowds.map(FlatNetwork.Step.init))
            walks = ArraySlice(Array(walks) + searches.destinations.destinations(after: inCrowds))
        }
        search.reset()
        steps.removeAll()
        for minute in (0..<searches.window.minuteCount).reversed() {
            try cancellation?.check()
            search.setOut(at: 60 * minute, by: access, length: searches.window.length)
            search.forEachImprovedStop { walkers.setOut(from: $0, at: search.arrival(at: $0)) }
            walkers.arrive { steps.arrive(at: $0, time: $1, minute: minute) }
        }
        for walk in walks { walkSeconds[Int(walk.target)] = min(Int(walk.seconds), walkSeconds[Int(walk.target)]) }
        defer { for walk in walks { walkSeconds[Int(walk.target)] = .max } }
        return percentiles(from: origin)
    }

    /// A walk takes the same time at every minute, so it can cap each percentile afterwards.
    private mutating func percentiles(from origin: Int) -> OriginTimes {
        var found = OriginTimes(origin: origin)
        var times = ranks
        let length = searches.window.length
        for destination in walkSeconds.indices where steps.isReached(destination) || walkSeconds[destination] <= length
        {
            steps.travelTimes(to: destination, ranks: ranks, into: &times)
            guard min(times[0], walkSeconds[destination]) <= length else { continue }
            found.destinations.append(Int32(destination))
            for place in placeOfPercentile {
                let seconds = min(times[place], walkSeconds[destination])
                found.seconds.append(seconds <= length ? Int32(seconds) : OriginTimes.outOfReach)
            }
        }
        return found
    }
}
