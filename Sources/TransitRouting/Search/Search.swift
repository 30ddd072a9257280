import TransitStore

/// One run of RAPTOR (Delling, Pajor and Werneck, 2012). Round k finds the earliest arrivals with k rides: it rides
/// every line from the stops that the last round improved, then makes the changes from where those rides lead.
///
/// It holds all that a search writes, and only reads the network. It works in steps, and a step that meets a gap in the
/// network throws before it has changed anything, so the search can go on once the gap is filled.
///
/// All times are the search's own; see `Direction`. Among ways that tie, it keeps the one with less walking.
struct Search: Sendable {
    enum Stage {
        case choosingLines
        case riding
        case changing
    }

    /// Following blocks takes a look at every run, so a longer search does it only for its first two days.
    static let usualBlockSeconds: Int = 2 * 86_400

    let direction: Direction
    private let maxRides: Int
    private(set) var secondsToTarget: IndexMap<RoutingStop, Int?> = IndexMap(default: nil)
    var days: SearchDays

    /// The journeys to the target that no other beats on both time and rides, fewest rides first.
    private(set) var itineraries: [Itinerary] = []
    /// The latest time that is still of use.
    var latestTime: Int
    /// The latest time at which the rider stays seated from one trip of a block into the next.
    let latestBlockTime: Int
    /// Whether it has ridden a line whose trips may have blocks.
    var hasMetBlocks: Bool = false
    /// Lower bounds on the rest of a journey. Where there are none, they are zero.
    var leastLeft: IndexMap<RoutingStop, LeastLeft> = IndexMap(default: LeastLeft())
    /// Whether their rides hold too, as they do unless it may follow a block.
    var heedsLeastRides: Bool = false
    /// How many stops it has ridden to. One where rules tell vehicles apart counts once for each lane.
    var stopCount: Int = 0
    /// It gives up after a round that takes it to more stops than this, and its itineraries are then not all there are.
    var mostStops: Int = .max
    private(set) var hasGivenUp: Bool = false
    var labels: IndexMap<RoutingStop, StopLabel> = IndexMap(default: StopLabel())
    var boardings: [Boarding] = []
    /// In order of rides.
    var arrivals: [Arrival] = []
    /// The best arrival of each lane, at the stops where rules tell vehicles apart.
    var laneArrivals: [LaneExit: ArrivalIndex] = [:]
    /// For the runs that have been ridden singly, the first stop that they were entered at.
    var singleRunEntries: [LaneRun: LineStopIndex] = [:]
    var settledClusters: SettledClusters = SettledClusters()

    /// Nil once the search has ended.
    private var stage: Stage? = .choosingLines
    private(set) var round: Int = 0
    private var firstArrivalOfRound: ArrivalIndex = ArrivalIndex(0)
    /// The stops that the next round starts from.
    var markedStops: [StopIndex] = []
    var openChanges: [StopIndex: OpenChanges] = [:]
    var rideQueue: RideQueue = RideQueue()
    /// The arrivals that this round has yet to change from, earliest last.
    var changeQueue: [ArrivalIndex] = []
    /// The changes by vehicle that the last of them has yet to make.
    var runTrials: [RunTrial] = []
    /// This round's best way to the target.
    var finish: (arrival: Arrival, time: Int, walked: Int)?

    /// - Parameters:
    ///   - source: The walks from where it sets out, one for each stop.
    ///   - target: The same for where it ends. Without any, it goes everywhere.
    ///   - start: The Unix time at which it sets out.
    ///   - length: How many seconds from there a journey may end, at most.
    ///   - blockSeconds: For how many seconds from there it follows blocks. Nil means not at all.
    init(
        going direction: Direction, from source: [Walk], to target: [Walk], start: Int, length: Int, maxRides: Int,
        blockSeconds: Int? = Search.usualBlockSeconds
    ) {
        self.direction = direction
        self.maxRides = maxRides
        days = SearchDays(window: direction.window(from: start, length: length), going: direction)
        latestTime = direction.sign * start + length
        latestBlockTime = blockSeconds.map { direction.sign * start + $0 } ?? .min
        for walk in target { secondsToTarget[walk.stop] = walk.seconds }
        for walk in source {
            improve(walk.stop, to: ReadyTime(time: direction.sign * start + walk.seconds, walked: walk.seconds))
        }
    }

    /// Searches to the end. After it has thrown a `Network.Gap`, call it again with a network that has the part.
    mutating func run(in network: Network, checkCancellation: () throws -> Void) throws {
        while let current = stage {
            try checkCancellation()
            switch current {
            case .choosingLines: stage = try beginRound(in: network.lineTable)
            case .riding where rideQueue.isEmpty: stage = finishRiding(in: network.lineTable)
            case .riding: try rideNext(in: network.lineTable)
            case .changing where changeQueue.isEmpty && runTrials.isEmpty: stage = .choosingLines
            case .changing: try changeNext(in: network)
            }
        }
    }

    func isOfThisRound(_ arrival: ArrivalIndex) -> Bool {
        arrival >= firstArrivalOfRound
    }

    /// The latest that a rider can arrive or be ready at a stop in this round, and still get to the target in time.
    /// It never rises as the search goes on, so what it has ruled out stays out.
    func deadline(at stop: StopIndex) -> Int {
        let least = leastLeft[stop]
        return latestTime - (heedsLeastRides && least.rides > maxRides - round ? LeastLeft.never : least.seconds)
    }

    private mutating func beginRound(in lineTable: LineTable) throws -> Stage? {
        guard !markedStops.isEmpty else { return nil }
        rideQueue.lines = try linesFromMarkedStops(in: lineTable).reversed()
        markedStops.removeAll(keepingCapacity: true)
        round += 1
        firstArrivalOfRound = arrivals.nextIndex
        return .riding
    }

    private mutating func finishRiding(in lineTable: LineTable) -> Stage? {
        if let finish {
            itineraries.append(itinerary(endingWith: finish.arrival, at: finish.time, in: lineTable))
            // More rides are worth it only if they are sooner.
            latestTime = finish.time - 1
        }
        finish = nil
        openChanges = [:]
        guard round < maxRides else { return nil }
        changeQueue = (firstArrivalOfRound..<arrivals.nextIndex)
            .filter { arrivals[$0].time <= deadline(at: arrivals[$0].stop) }
            .sorted { (arrivals[$0].time, arrivals[$0].walked) > (arrivals[$1].time, arrivals[$1].walked) }
        hasGivenUp = stopCount > mostStops && !changeQueue.isEmpty
        return hasGivenUp ? nil : .changing
    }
}
