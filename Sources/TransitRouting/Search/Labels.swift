import TransitModel

// What a search notes on its way. Times are the search's own, and `walked` is the seconds on foot so far.

/// When a rider is ready to enter a vehicle at a stop.
struct ReadyTime {
    var time: Int = .max
    var walked: Int = 0
    /// The arrival that the rider changed from. Nil at the start.
    var arrival: ArrivalIndex?

    func later(by seconds: Int) -> ReadyTime {
        ReadyTime(time: time + seconds, walked: walked, arrival: arrival)
    }
}

/// Entering one run.
struct Boarding {
    enum Source {
        case start
        case change(ArrivalIndex)
        /// The vehicle of that boarding goes on as this run, from that stop of its own line.
        case seated(BoardingIndex, exit: LineStopIndex)
    }

    let lane: DatedLane
    var rank: Int
    let entry: LineStopIndex
    let walked: Int
    let source: Source
    /// False where the rider could as well wait for any later run of the lane.
    let isOnlyRun: Bool
}

extension Boarding {
    init(_ lane: DatedLane, rank: Int, entry: LineStopIndex, when ready: ReadyTime, isOnlyRun: Bool) {
        self.init(
            lane: lane, rank: rank, entry: entry, walked: ready.walked,
            source: ready.arrival.map(Source.change) ?? .start, isOnlyRun: isOnlyRun)
    }
}

/// Leaving a vehicle.
struct Arrival {
    let stop: StopIndex
    let exit: LineStopIndex
    var boarding: BoardingIndex
    /// Whether its changes have yet to be made. Until then nothing refers to it, so a better one can take its place.
    var isWaiting: Bool = true
    var time: Int
    let walked: Int
    let rideCount: Int

    /// When the rider would be ready after a walk from here, if it took no time. `index` is this arrival's.
    func ready(_ index: ArrivalIndex, by walk: Walk) -> ReadyTime {
        ReadyTime(time: time, walked: walked + walk.seconds, arrival: index)
    }
}

/// Where a lane is left. Of the arrivals that share one, the first can do all that the others can.
struct LaneExit: Hashable {
    private let lane: DatedLane
    private let stop: LineStopIndex
    /// Set where the rider has no choice of run.
    private let onlyRank: Int?

    init(of boarding: Boarding, at stop: LineStopIndex) {
        lane = boarding.lane
        self.stop = stop
        onlyRank = boarding.isOnlyRun ? boarding.rank : nil
    }
}

/// For each stop and round, the best time of that round or an earlier one. Copies share their times.
struct RoundTimes {
    /// How a round came by its own time.
    struct Origin {
        var arrival: ArrivalIndex?
        /// Whether the round has yet to go on from it.
        var isWaiting: Bool = true
        var walked: Int32
    }

    static var never: Int { Int(Int32.max) }

    private(set) var stopCount: Int = 0
    private(set) var roundCount: Int = 0
    /// Stop after stop, each with its rounds.
    private var times: UnsafeMutableBufferPointer<Int32> = UnsafeMutableBufferPointer(start: nil, count: 0)
    /// At the same places. Only those of a round's own times are initialised.
    private var origins: UnsafeMutableBufferPointer<Origin> = UnsafeMutableBufferPointer(start: nil, count: 0)

    @inline(__always)
    subscript(stop: StopIndex, round: Int) -> Int { Int(times[place(stop, round)]) }

    /// Nil unless the round itself has bettered the stop.
    @inline(__always)
    func origin(at stop: StopIndex, in round: Int) -> Origin? {
        self[stop, round] < (round == 0 ? Self.never : self[stop, round &- 1]) ? origins[place(stop, round)] : nil
    }

    /// It is never, unless the round itself has bettered the stop.
    @inline(__always)
    func readyTime(at stop: StopIndex, in round: Int) -> ReadyTime {
        origin(at: stop, in: round).map {
            ReadyTime(time: self[stop, round], walked: Int($0.walked), arrival: $0.arrival)
        }
            ?? ReadyTime()
    }

    /// Among times that tie in one round, the one with less walking is better.
    @inline(__always)
    func isBettered(at stop: StopIndex, in round: Int, by time: Int, walked: Int) -> Bool {
        let known = self[stop, round]
        return time < known || (time == known && walked < origin(at: stop, in: round)?.walked ?? 0)
    }

    @inline(__always)
    func lower(_ stop: StopIndex, in round: Int, to time: Int, origin: Origin) {
        origins.initializeElement(at: place(stop, round), to: origin)
        var later = round
        while later < roundCount, time < self[stop, later] {
            times[place(stop, later)] = Int32(truncatingIfNeeded: time)
            later &+= 1
        }
    }

    func endWaiting(at stop: StopIndex, in round: Int) {
        origins[place(stop, round)].isWaiting = false
    }

    /// Makes room for more stops or more rounds, and for `spareCount` stops in all if it has to move.
    mutating func cover(stops: Int, rounds: Int, spareCount: Int, in arena: Arena) {
        if rounds != roundCount || stops * rounds > times.count {
            let old = self
            (times, origins) = (arena.allocate(count: spareCount * rounds), arena.allocate(count: spareCount * rounds))
            roundCount = rounds
            for stop in StopIndex(0)..<StopIndex(old.stopCount) {
                for round in 0..<rounds {
                    times[place(stop, round)] = Int32(old[stop, min(round, old.roundCount - 1)])
                    guard round < old.roundCount, let origin = old.origin(at: stop, in: round) else { continue }
                    origins.initializeElement(at: place(stop, round), to: origin)
                }
            }
        }
        times[stopCount * rounds..<stops * rounds].initialize(repeating: .max)
        stopCount = stops
    }

    @inline(__always)
    private func place(_ stop: StopIndex, _ round: Int) -> Int { stop.offset &* roundCount &+ round }
}

typealias ArrivalIndex = TypedIndex<Arrival>
typealias BoardingIndex = TypedIndex<Boarding>
