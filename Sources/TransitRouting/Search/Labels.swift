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
            source: ready.arrival.map(Source.change) ?? .start,
            isOnlyRun: isOnlyRun)
    }
}

/// Leaving a vehicle.
struct Arrival {
    let stop: StopIndex
    var time: Int
    let walked: Int
    let rideCount: Int
    var boarding: BoardingIndex
    let exit: LineStopIndex
}

/// The best so far at one stop. Arriving by vehicle is kept apart from being ready, since only it allows a walk.
struct StopLabel {
    var arrivalTime: Int = .max
    var arrival: ArrivalIndex?
    var ready: ReadyTime = ReadyTime()
    /// The last round that had a reason to enter vehicles here.
    var markedForRound: Int = 0
}

/// Where a lane is left. Of the arrivals that share one, the first can do all that the others can.
struct LaneExit: NumberHashable {
    private let lane: DatedLane
    private let stop: LineStopIndex
    /// Set where the rider has no choice of run.
    private let onlyRank: Int?

    var hashedNumber: Int { lane.hashedNumber &+ stop.offset << 20 &+ (onlyRank ?? -1) }

    init(of boarding: Boarding, at stop: LineStopIndex) {
        lane = boarding.lane
        self.stop = stop
        onlyRank = boarding.isOnlyRun ? boarding.rank : nil
    }
}

typealias ArrivalIndex = TypedIndex<Arrival>
typealias BoardingIndex = TypedIndex<Boarding>
