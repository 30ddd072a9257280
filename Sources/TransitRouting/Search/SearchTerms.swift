import TransitStore

/// What one `Search` is asked.
struct SearchTerms {
    let direction: Direction
    /// The walks from where it sets out, one for each stop.
    let source: [Walk]
    /// The same for where it ends. Without any, it goes everywhere.
    var target: [Walk] = []
    /// The Unix time at which it sets out.
    let start: Int
    /// How many seconds from there a journey may end, at most.
    var length: Int
    var maxRides: Int
    /// No journey is known to end sooner, so the search takes up all before then at once.
    var leastLength: Int = 0
    /// No journey is known to take fewer, so none is looked for.
    var fewestRides: Int = 1
    /// How late a journey may end that saves some rides over one that ends at a time.
    var latestEnd: (_ time: Int, _ savedRides: Int) -> Int = { _, _ in .max }
    /// Left to itself, a search would ride a bus to and fro all day to save a change. Nil lets it.
    var secondsInBlocksAfterFastest: Int?
    var pace: Pace = .brisk
    var corridor: Corridor?
    /// Lower bounds take a scan of the whole timetable, so a search gets them only once it has done about as much work.
    var mostArrivalsWithoutBounds: Int = .max
    /// Bounds on rides pay only where journeys with fewer rides are looked for long after the fastest.
    var boundsRides: Bool = true
}

/// How much time a rider allows for walks and changes. A slower pace finds journeys that are easier at the true one.
struct Pace: Equatable {
    static var brisk: Pace { Pace(easySeconds: Int(Int32.max), margin: 0) }

    /// A walk counts twice from this many seconds on.
    let easySeconds: Int
    /// The seconds that each change has to spare.
    let margin: Int

    @inline(__always)
    func extraSeconds(walking seconds: Int) -> Int {
        max(0, seconds &- easySeconds)
    }

    func unavoidableSeconds(among walks: [Walk]) -> Int {
        extraSeconds(walking: walks.lazy.map { $0.seconds }.min() ?? 0)
    }

    /// No longer walk fits in some seconds, with its extra ones.
    @inline(__always)
    func longestWalk(within seconds: Int) -> Int {
        min(seconds, (seconds &+ easySeconds) >> 1)
    }
}

/// What a search has found out, as bounds for one that goes back from its target. That one can be only where and when
/// a rider can have come, which leaves it little to do.
struct Corridor {
    /// The seconds between the starts of the two searches.
    private let length: Int
    private let readyTimes: RoundTimes
    private let arrivalTimes: RoundTimes
    /// It keeps the times alive.
    private let arena: Arena
    private let singleRuns: [LaneRun: (entry: LineStopIndex, round: Int)]

    init(of search: Search, length: Int) {
        self.length = length
        readyTimes = search.readyTimes
        arrivalTimes = search.arrivalTimes
        arena = search.arena
        singleRuns = search.singleRuns
    }

    /// Going back, a rider is ready where the first search arrived.
    @inline(__always)
    func latestReadyTime(at stop: StopIndex, ridesLeft: Int) -> Int {
        latest(by: arrivalTimes, at: stop, round: ridesLeft &- 1)
    }

    @inline(__always)
    func latestArrival(at stop: StopIndex, ridesLeft: Int) -> Int {
        latest(by: readyTimes, at: stop, round: ridesLeft)
    }

    /// False where the first search did not come into a run by staying seated.
    func mayHaveStayedSeated(into run: LaneRun) -> Bool {
        !singleRuns.isEmpty && singleRuns[run] != nil
    }

    @inline(__always)
    private func latest(by times: RoundTimes, at stop: StopIndex, round: Int) -> Int {
        stop.offset < times.stopCount ? length &- times[stop, min(round, times.roundCount &- 1)] : -1
    }
}
