import TransitModel

/// Range RAPTOR: searches from one place for one time after another, latest first.
///
/// Whoever sets out earlier can wait, so all that the last search found still holds, and only what is better is followed.
/// A round has a label for each call too, the first run that is ridden from there, and a ride ends where it meets one.
final class RangeSearch {
    private let network: FlatNetwork
    private let maxRides: Int
    private let memory: Arena = Arena()
    /// By stop: the earliest arrival by vehicle so far, or `.max`.
    let arrivals: UnsafeMutableBufferPointer<Int32>
    /// The calls at the stops where this round has a rider ready sooner than before.
    private let readyCalls: BitSet
    private let arrivedStops: BitSet
    /// Those whose arrivals the last search improved.
    let improvedStops: BitSet
    private let walkers: Walkers
    /// Room for the stops that one round's walks get to sooner than before.
    private let sooner: UnsafeMutableBufferPointer<(stop: Int32, time: Int32)>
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
        sooner = memory.buffer(repeating: (0, 0), count: network.stopCount + 1)
    }

    /// Forgets all, to search from another place.
    func reset() {
        arrivals.update(repeating: .max)
        readyTimes.reset()
        arrivalTimes.reset()
        firstRanks.reset()
        singleEntries.reset()
    }

    /// `time` must be earlier than that of the search before. Journeys may take up to `length` seconds.
    func setOut(at time: Int, by walks: [FlatNetwork.Step], length: Int) {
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
        let (sooner, known, end) = (sooner, readyTimes.current, Int32(latestTime + 1))
        var count = 0
        network.changes.targets.withUnsafeBufferPointer { stops in
            walkers.walk(from: arrivedStops, at: arrivalTimes.current) { block, times in
                // Whether a time is sooner cannot be foreseen, so it is counted and not branched on.
                times.forEachSlot { slot, time in
                    let stop = stops[block &* times.scalarCount &+ slot]
                    sooner[count] = (Int32(truncatingIfNeeded: stop), time)
                    count &+= time < min(known[stop], end) ? 1 : 0
                }
            }
        }
        for (stop, time) in sooner[..<count] { makeReady(Int(stop), at: Int(time)) }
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

/// For each round, the lowest value that each of some things has had in that round or an earlier one.
private struct RoundLabels {
    private let memory: Arena
    /// Those past `usedCount` are left from an earlier origin.
    private var rounds: [UnsafeMutableBufferPointer<Int32>]
    private var usedCount: Int = 1
    private var round: Int = 0
    private(set) var current: UnsafeMutableBufferPointer<Int32>

    init(count: Int, in memory: Arena) {
        self.memory = memory
        current = memory.buffer(repeating: .max, count: count)
        rounds = [current]
    }

    /// In the round that began last.
    subscript(index: Int) -> Int { Int(current[index]) }

    mutating func reset() {
        rounds[0].update(repeating: .max)
        usedCount = 1
    }

    /// A search's rounds begin in order. Most searches need far fewer than they are allowed.
    mutating func begin(_ round: Int) {
        if round == rounds.count { rounds.append(memory.buffer(repeating: .max, count: current.count)) }
        if round == usedCount {
            _ = rounds[round].update(fromContentsOf: rounds[round - 1])
            usedCount += 1
        }
        (self.round, current) = (round, rounds[round])
    }

    @inline(__always)
    func lower(_ index: Int, to value: Int) {
        current[index] = Int32(truncatingIfNeeded: value)
        var later = round &+ 1
        while later < usedCount, value < rounds[later][index] {
            rounds[later][index] = Int32(truncatingIfNeeded: value)
            later &+= 1
        }
    }
}
