import TransitModel

/// Range RAPTOR: searches from one place for one time after another, latest first.
///
/// Whoever sets out earlier can wait, so all that the last search found still holds, and only what is better is followed.
/// A round has a label for each call too, the first run that is ridden from there, and a ride ends where it meets one.
final class RangeSearch {
    private let network: FlatNetwork
    private let maxRides: Int
    private let memory: SearchMemory = SearchMemory()
    /// By stop: the earliest arrival by vehicle so far, or `.max`.
    private let arrivals: UnsafeMutableBufferPointer<Int32>
    /// The calls at the stops where this round has a rider ready sooner than before.
    private let readyCalls: BitSet
    private let arrivedStops: BitSet
    private let improvedStops: BitSet
    private let walkers: Walkers
    // One thread uses these, and a check of each access would cost more than the access.
    @exclusivity(unchecked) private var latestTime: Int = 0
    /// By stop: when a rider can be ready for a round's ride, and when that ride can end there.
    @exclusivity(unchecked) private var readyTimes: RoundLabels
    @exclusivity(unchecked) private var arrivalTimes: RoundLabels
    /// By call: the first of its lane's runs that a rider who could wait for any later one leaves on.
    @exclusivity(unchecked) private var firstRanks: RoundLabels
    /// By run: the first call from which it has been ridden singly.
    @exclusivity(unchecked) private var singleEntries: RoundLabels
    private var boardings: [FlatNetwork.Boarding] = []
    private var nextBoardings: [FlatNetwork.Boarding] = []
    private var nextReadyTimes: [(stop: Int, time: Int)] = []

    init(in network: FlatNetwork, maxRides: Int) {
        self.network = network
        self.maxRides = maxRides
        arrivals = memory.buffer(repeating: .max, count: network.stopCount)
        readyTimes = RoundLabels(count: network.stopCount, in: memory)
        arrivalTimes = RoundLabels(count: network.stopCount, in: memory)
        firstRanks = RoundLabels(count: network.calls.count, in: memory)
        singleEntries = RoundLabels(count: network.links.count, in: memory)
        improvedStops = BitSet(count: network.stopCount, in: memory)
        readyCalls = BitSet(count: network.calls.count, in: memory)
        arrivedStops = BitSet(count: network.stopCount, in: memory)
        walkers = Walkers(along: network.changes, in: memory)
    }

    /// The stops whose arrivals the last search improved, in rising order.
    @inline(__always)
    func forEachImprovedStop(_ body: (Int) throws -> Void) rethrows {
        try withExtendedLifetime(memory) { try improvedStops.forEachNumber(body) }
    }

    /// The earliest arrival by vehicle so far at one of the improved stops.
    func arrival(at stop: Int) -> Int { Int(arrivals[stop]) }

    /// Forgets all, to search from another place.
    func reset() {
        arrivals.update(repeating: .max)
        readyTimes.reset()
        arrivalTimes.reset()
        firstRanks.reset()
        singleEntries.reset()
    }

    /// `time` must be earlier than that of the search before. Journeys may take up to `length` seconds.
    func setOut(at time: Int, by walks: ArraySlice<FlatNetwork.Step>, length: Int) {
        latestTime = time + length
        improvedStops.removeAll()
        readyTimes.begin(0)
        for walk in walks { makeReady(Int(walk.target), at: time + Int(walk.seconds)) }
        for round in 0..<maxRides {
            guard !readyCalls.isEmpty || !nextBoardings.isEmpty else { break }
            ride(round)
            if round + 1 < maxRides { change(before: round + 1) }
            nextReadyTimes.removeAll(keepingCapacity: true)
            arrivedStops.removeAll()
        }
        nextBoardings.removeAll(keepingCapacity: true)
    }

    // MARK: Riding

    private func ride(_ round: Int) {
        arrivalTimes.begin(round)
        firstRanks.begin(round)
        singleEntries.begin(round)
        swap(&boardings, &nextBoardings)
        var next = 0
        readyCalls.forEachNumber { if $0 >= next { next = ride(from: $0, rank: .max) } }
        readyCalls.removeAll()
        while let boarding = boardings.popLast() {
            if boarding.isOnlyRun { ride(only: boarding) } else { ride(from: boarding.call, rank: boarding.rank) }
        }
    }

    /// Goes along a lane on the first run that can be caught so far, until that or an earlier one is ridden already.
    /// Returns the first call that it has not left.
    @discardableResult
    private func ride(from entry: Int, rank firstRank: Int) -> Int {
        let lane = network.lanes[Int(network.calls[entry].lane)]
        let (runCount, lastCall) = (lane.runs.count, lane.calls.upperBound - 1)
        var rank = firstRank
        for call in entry..<lastCall {
            let known = min(firstRanks[call], runCount)
            rank = min(rank, known)
            if readyCalls.contains(call) { rank = firstRun(of: lane, caughtAt: call, before: rank) }
            guard rank < known, alight(from: lane, rank: rank, at: call &+ 1) else { return call &+ 1 }
            firstRanks.lower(call, to: rank)
            guard network.calls[call &+ 1].hasLinks else { continue }
            for later in rank..<known { followLinks(of: lane.runs.lowerBound + later, at: call + 1) }
        }
        return lastCall + 1
    }

    /// It is `end` where none before that can be caught.
    @inline(__always)
    private func firstRun(of lane: FlatNetwork.Lane, caughtAt call: Int, before end: Int) -> Int {
        let time = readyTimes[Int(network.calls[call].stop)]
        func isCaught(_ rank: Int) -> Bool { network.times[lane.timeIndex(rank: rank, call: call)].departure >= time }
        guard end > 0, isCaught(end &- 1) else { return end }
        // Mostly the rider is aboard, and only just catches the run before.
        guard end > 1, isCaught(end &- 2) else { return end &- 1 }
        return (0..<end - 2).partitionPoint(where: isCaught)
    }

    private func ride(only boarding: FlatNetwork.Boarding) {
        let lane = network.lanes[Int(network.calls[boarding.call].lane)]
        let run = lane.runs.lowerBound + boarding.rank
        let known = singleEntries[run]
        guard boarding.call < known else { return }
        singleEntries.lower(run, to: boarding.call)
        for exit in boarding.call + 1..<min(known + 1, lane.calls.upperBound) {
            guard boarding.rank < firstRanks[exit - 1], alight(from: lane, rank: boarding.rank, at: exit) else {
                return
            }
            if network.calls[exit].hasLinks { followLinks(of: run, at: exit) }
        }
    }

    /// False once the run is past the latest time.
    @inline(__always)
    private func alight(from lane: FlatNetwork.Lane, rank: Int, at exit: Int) -> Bool {
        let time = Int(network.times[lane.timeIndex(rank: rank, call: exit)].arrival)
        guard time <= latestTime else { return false }
        let stop = Int(network.calls[exit].stop)
        guard time < arrivalTimes[stop], network.calls[exit].canAlight else { return true }
        arrivalTimes.lower(stop, to: time)
        arrivedStops.insert(stop)
        if time < arrivals[stop] {
            arrivals[stop] = Int32(truncatingIfNeeded: time)
            improvedStops.insert(stop)
        }
        return true
    }

    private func followLinks(of run: Int, at exit: Int) {
        for link in network.links[run] where link.exit == exit {
            switch link.outcome {
            case .staysSeated(let boarding): boardings.append(boarding)
            case .changes(let boarding): nextBoardings.append(boarding)
            case .isReady(let stop, let time): nextReadyTimes.append((stop, time))
            }
        }
    }

    // MARK: Changing

    private func change(before round: Int) {
        readyTimes.begin(round)
        arrivedStops.forEachNumber { walkers.setOut(from: $0, at: arrivalTimes[$0]) }
        walkers.arrive { makeReady($0, at: $1) }
        for (stop, time) in nextReadyTimes { makeReady(stop, at: time) }
    }

    @inline(__always)
    private func makeReady(_ stop: Int, at time: Int) {
        guard time <= latestTime, time < readyTimes[stop] else { return }
        readyTimes.lower(stop, to: time)
        for place in network.boardableCalls.indices(of: stop) {
            readyCalls.insert(Int(network.boardableCalls.elements[place]))
        }
    }
}
