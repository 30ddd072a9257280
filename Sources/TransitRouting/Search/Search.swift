import TransitModel
import TransitStore

/// One run of RAPTOR (Delling, Pajor and Werneck, 2012). Each round makes the changes from where the last one's rides
/// led, and then rides every line from the stops that those have bettered.
///
/// RAPTOR comes to a far target only in its last rounds, and until then would spread without end. So a search takes up
/// only what lies within a *limit*, and leaves the rest waiting. It raises the limit and goes through its rounds again,
/// until nothing that waits could better a journey. It never starts afresh, and reads only what it takes up.
///
/// Times are seconds from its start, in its own `Direction`. Among ways that tie, it keeps the one with less walking.
struct Search {
    /// What one round has yet to do. The first round's number is 0, and it begins with the walks from the source.
    struct Round {
        var arrivals: [ArrivalIndex] = []
        var trials: [RunTrial] = []
        var markedStops: [StopIndex] = []
        /// Lines whose later dates have yet to be ridden.
        var lineStarts: [LineStart] = []
        /// Rides whose vehicles may go on as other trips.
        var continuing: [Boarding] = []
        var openChanges: [StopIndex: OpenChanges] = [:]
        var settledClusters: SettledClusters = SettledClusters()
        /// Its best way to the target, and when that ends at the search's pace.
        var finish: (arrival: Arrival, time: Int, walked: Int)?
    }

    /// Following blocks takes a look at every run, so a longer search does it only for its first two days.
    private static let longestInBlocks: Int = 2 * Gregorian.secondsPerDay
    /// The least by which the limit rises.
    private static let leastStep: Int = 10 * 60

    let terms: SearchTerms
    let lines: LineTable
    let footpaths: FootpathLoader
    let transferSeconds: Int
    let arena: Arena = Arena()
    private let router: Router
    private(set) var secondsToTarget: IndexMap<RoutingStop, Int?> = IndexMap(default: nil)
    /// What the nearest stop's last walk costs beyond its seconds. No journey can avoid that.
    let unavoidableToTarget: Int

    /// By the number of rides that led there.
    private(set) var readyTimes: RoundTimes = RoundTimes()
    /// By the round that led there. Arriving by vehicle is kept apart from being ready, since only it allows a walk.
    private(set) var arrivalTimes: RoundTimes = RoundTimes()
    var boardings: [Boarding] = []
    var arrivals: [Arrival] = []
    /// The best arrival of each lane, at the stops where rules tell vehicles apart.
    var laneArrivals: [LaneExit: ArrivalIndex] = [:]
    /// For the runs that have been ridden singly, where and in which round they were entered.
    var singleRuns: [LaneRun: (entry: LineStopIndex, round: Int)] = [:]
    var loneEntries: [LoneEntry] = []
    var lastLoneEntry: IndexMap<Line, LoneEntry?> = IndexMap(default: nil)
    var daysInZone: IndexMap<ServiceZone, ArenaArray<LineTable.Day>?> = IndexMap(default: nil)
    /// By line: its place in the round's `lineStarts`, while those are gathered.
    var placeOfLine: IndexMap<Line, TypedIndex<LineStart>?> = IndexMap(default: nil)

    private var rounds: [Round] = [Round()]
    /// The round at work is taken out of `rounds`.
    var current: Round = Round()
    private(set) var round: Int = 0
    /// Its arrivals that are new, which the next round changes from.
    var newArrivals: [ArrivalIndex] = []
    /// The arrival that it is changing from.
    var changingFrom: ReadyTime = ReadyTime()

    /// By round: the latest end of a journey that is still of use. Later rounds have the last one's.
    private var latestTimes: [Int]
    /// That of the round at work.
    private(set) var latestTime: Int
    /// The latest time at which the rider stays seated from one trip of a block into the next.
    private(set) var latestBlockTime: Int
    private var limit: Int = 0
    private var soonestWaiting: Int = .max
    private var bounds: LowerBounds?
    /// By stop. Empty without bounds.
    private var leastLeft: [LeastLeft] = []
    private var blocksMaySaveRides: Bool = false

    /// Searches to the end.
    init(_ terms: SearchTerms, by router: Router) throws {
        self.terms = terms
        self.router = router
        lines = router.lines
        footpaths = router.footpaths
        transferSeconds = footpaths.settings.transferSeconds
        latestTime = terms.length
        latestTimes = [terms.length]
        latestBlockTime = terms.corridor == nil ? min(terms.length, Self.longestInBlocks) : terms.length
        unavoidableToTarget = terms.pace.unavoidableSeconds(among: terms.target)
        for walk in terms.target { secondsToTarget[walk.stop] = walk.seconds }
        guard terms.maxRides > 0, terms.length >= 0 else { return }
        coverStops()
        // A search that retraces another has its end fixed, and cannot take longer to set out.
        let firstPace = terms.corridor == nil ? terms.pace : .brisk
        let unavoidable = firstPace.unavoidableSeconds(among: terms.source)
        for walk in terms.source {
            let time = walk.seconds + firstPace.extraSeconds(walking: walk.seconds) - unavoidable
            improve(walk.stop, to: ReadyTime(time: time, walked: walk.seconds))
        }
        swap(&current, &rounds[0])
        try run()
        // A corridor has to let through whoever was ready for some vehicles, and not only those ready for all.
        for (round, state) in rounds.enumerated() {
            for (stop, open) in state.openChanges where open.soonest < readyTimes[stop, round] {
                readyTimes.lower(stop, in: round, to: open.soonest, origin: RoundTimes.Origin(walked: 0))
            }
        }
    }

    var direction: Direction { terms.direction }

    /// The journeys to the target that no other beats on both time and rides, fewest rides first.
    var itineraries: [Itinerary] {
        var soonest = Int.max
        return rounds.indices.compactMap { round in
            guard let finish = rounds[round].finish, finish.time < soonest, finish.time <= latestTime(in: round) else {
                return nil
            }
            soonest = finish.time
            return itinerary(endingWith: finish.arrival)
        }
    }

    /// What a search the other way can count on.
    func corridor(endingAt unixTime: Int) -> Corridor {
        Corridor(of: self, length: direction.sign * (unixTime - terms.start))
    }

    // MARK: The limit

    private mutating func run() throws {
        // The least that a journey could take, as far as the search knew before it took anything up.
        var base: Int?
        limit = terms.target.isEmpty ? .max : -1
        while true {
            if bounds == nil, arrivals.count >= terms.mostArrivalsWithoutBounds {
                bounds = try router.bounds(to: terms.target, withRides: terms.boundsRides)
                blocksMaySaveRides = bounds?.mayHaveBlocks == true
                coverStops()
                base = nil
            }
            try goThroughRounds()
            guard soonestWaiting < .max else { return }
            base = base ?? soonestWaiting
            // Each time through the rounds rides some lines again, so the steps grow.
            let step = (soonestWaiting - (base ?? 0)) / 3
            limit = max(soonestWaiting + max(Self.leastStep, step), terms.leastLength + terms.leastLength / 8)
        }
    }

    private mutating func goThroughRounds() throws {
        soonestWaiting = .max
        round = 0
        while round < rounds.count {
            try router.schedule.checkCancellation()
            swap(&current, &rounds[round])
            latestTime = latestTime(in: round)
            if round == readyTimes.roundCount { coverStops() }
            try change()
            try ride()
            swap(&current, &rounds[round])
            round += 1
            if !newArrivals.isEmpty, round < terms.maxRides {
                if round == rounds.count { rounds.append(Round()) }
                rounds[round].arrivals += newArrivals
            }
            newArrivals.removeAll(keepingCapacity: true)
        }
    }

    /// Whether something at a stop and a time lies within the limit. If not, the caller has to keep it waiting.
    mutating func isDue(_ time: Int, at stop: StopIndex?) -> Bool {
        let soonestEnd = time + (stop.map(leastSeconds(from:)) ?? 0)
        if soonestEnd > limit { soonestWaiting = min(soonestWaiting, soonestEnd) }
        return soonestEnd <= limit
    }

    /// To be called after anything that may have read more stops.
    @inline(__always)
    mutating func coverNewStops() {
        if router.stops.count > readyTimes.stopCount { coverStops() }
    }

    private mutating func coverStops() {
        let count = router.stops.count
        let roundCount =
            round < readyTimes.roundCount
            ? readyTimes.roundCount : min(terms.maxRides, max(6, 2 * readyTimes.roundCount))
        let spareCount = max(count, min(router.stops.totalCount, max(4 * count, 10_000)))
        readyTimes.cover(stops: count, rounds: roundCount, spareCount: spareCount, in: arena)
        arrivalTimes.cover(stops: count, rounds: roundCount, spareCount: spareCount, in: arena)
        if let bounds { leastLeft += bounds.ofStops(from: leastLeft.count) }
    }

    // MARK: What is still of use

    @inline(__always)
    func leastSeconds(from stop: StopIndex) -> Int {
        leastLeft.isEmpty ? 0 : Int(leastLeft[stop.offset].seconds)
    }

    /// The latest that a rider can be ready at a stop in this round, and still get to the target in time. It never
    /// rises as the search goes on, so what it has ruled out stays out.
    @inline(__always)
    func latestReadyTime(at stop: StopIndex) -> Int {
        let own = deadline(at: stop, rideCount: round)
        guard let corridor = terms.corridor else { return own }
        return min(own, corridor.latestReadyTime(at: stop, ridesLeft: terms.maxRides &- round))
    }

    /// The same for an arrival after some rides.
    @inline(__always)
    func latestArrival(at stop: StopIndex, rideCount: Int) -> Int {
        let own = deadline(at: stop, rideCount: rideCount)
        guard let corridor = terms.corridor else { return own }
        return min(own, corridor.latestArrival(at: stop, ridesLeft: terms.maxRides &- rideCount))
    }

    @inline(__always)
    private func deadline(at stop: StopIndex, rideCount: Int) -> Int {
        guard !leastLeft.isEmpty else { return latestTime }
        let least = leastLeft[stop.offset]
        let lastRound = max(round, rideCount &+ Int(least.rides) &- 1)
        let byRides = lastRound < terms.maxRides ? latestTime(in: lastRound) &- Int(least.seconds) : -1
        return blocksMaySaveRides ? max(byRides, min(latestBlockTime, latestTime &- Int(least.seconds))) : byRides
    }

    @inline(__always)
    private func latestTime(in round: Int) -> Int {
        latestTimes[min(round, latestTimes.count &- 1)]
    }

    /// Keeps a way to the target if it is the round's best, and gives up what cannot compete with it.
    mutating func finish(after arrival: Arrival, walking seconds: Int) {
        let time = arrival.time + seconds + terms.pace.extraSeconds(walking: seconds) - unavoidableToTarget
        let walked = arrival.walked + seconds
        guard time <= latestTime, (time, walked) < (current.finish?.time ?? .max, current.finish?.walked ?? 0) else {
            return
        }
        current.finish = (arrival, time, walked)
        while latestTimes.count <= round { latestTimes.append(latestTime) }
        for other in latestTimes.indices {
            let savedRides = round - max(other, terms.fewestRides - 1)
            latestTimes[other] = min(latestTimes[other], savedRides > 0 ? terms.latestEnd(time, savedRides) : time)
        }
        latestTime = time
        if let seconds = terms.secondsInBlocksAfterFastest { latestBlockTime = min(latestBlockTime, time + seconds) }
    }
}
