import TransitModel
import TransitStore

/// A lane on one service date, in a search's time. A run's rank is how many runs the search meets before it.
struct LaneView {
    private let dated: DatedLane
    private let times: ArenaArray<Lane.RunTimes>
    private let offsets: ArenaArray<Int32>
    private let origin: Int
    private let direction: Direction

    /// Times count from the Unix time `start`.
    init(_ dated: DatedLane, going direction: Direction, since start: Int = 0) {
        self.dated = dated
        times = dated.lane.times
        offsets = dated.lane.offsets
        origin = dated.day.origin - start
        self.direction = direction
    }

    var runCount: Int { times.count }

    func run(rank: Int) -> LaneRun {
        LaneRun(dated: dated, place: place(rank: rank))
    }

    func rank(of run: LaneRun) -> Int {
        place(rank: run.place)
    }

    @inline(__always)
    func entryTime(rank: Int, at stop: LineStopIndex) -> Int {
        time(rank: rank, at: stop, isDeparture: direction == .forward)
    }

    @inline(__always)
    func exitTime(rank: Int, at stop: LineStopIndex) -> Int {
        time(rank: rank, at: stop, isDeparture: direction == .backward)
    }

    /// The first run that can be entered at or after a time. It is `end` where none before that can.
    @inline(__always)
    func firstRank(at stop: LineStopIndex, from time: Int, before end: Int) -> Int {
        guard end > 0, entryTime(rank: end &- 1, at: stop) >= time else { return end }
        return (0..<end &- 1).partitionPoint { entryTime(rank: $0, at: stop) >= time }
    }

    @inline(__always)
    private func place(rank: Int) -> Int {
        direction == .forward ? rank : times.count &- 1 &- rank
    }

    @inline(__always)
    private func time(rank: Int, at stop: LineStopIndex, isDeparture: Bool) -> Int {
        let run = times[place(rank: rank)]
        let offset = offsets[Int(run.firstOffset) &+ 2 &* stop.offset &+ (isDeparture ? 1 : 0)]
        return direction.sign &* (origin &+ Int(run.start) &+ Int(offset))
    }
}
