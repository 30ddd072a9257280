import TransitModel
import TransitQuery
import TransitStore

/// Runs of one line that keep their order at every stop.
///
/// RAPTOR rides only the first run that can be caught, which is exact only among such runs. A search looks at later
/// ones only where a rule names a trip, or a vehicle goes on as another.
final class Lane: Sendable {
    /// Where to find the times of one run.
    struct RunTimes {
        /// Seconds from the service date's origin.
        let start: Int
        /// Where its timing begins in `offsets`.
        let firstOffset: Int
    }

    let line: Line
    /// Earliest first. Never empty.
    let times: [RunTimes]
    /// One for each of `times`, except in the lane of an added trip.
    let runs: [StoredRun]
    /// Timings, one after another: seconds from a start to the arrival at and the departure from each stop.
    let offsets: [Int32]
    /// From its first time to its last, in seconds from the service date's origin.
    let span: ClosedRange<Int>
    /// The stops that it can be ridden between: all of the line's, unless its times fall on the way.
    let stretch: Stretch
    /// The stops whose departures belong to another lane of the same run. See `RideTimes`.
    private let foreignDepartures: [LineStopIndex]

    init(
        line: Line, times: [RunTimes], runs: [StoredRun], offsets: [Int32], span: ClosedRange<Int>, stretch: Stretch,
        foreignDepartures: [LineStopIndex] = []
    ) {
        self.line = line
        self.times = times
        self.runs = runs
        self.offsets = offsets
        self.span = span
        self.stretch = stretch
        self.foreignDepartures = foreignDepartures
    }

    func vehicle(run: Int) -> Vehicle {
        Vehicle(routeKey: line.routeKey, tripKey: runs.isEmpty ? nil : runs[run].tripKey)
    }

    /// Nil in the lane of an added run.
    func id(ofRun place: Int, on day: ServiceDay) -> RunID? {
        line.source.patternKey.map { RunID(runs[place], along: $0, on: day.date) }
    }

    /// Whether a search that is aboard already can go on from a stop, whatever the doors do there.
    func continues(from stop: LineStopIndex, going direction: Direction) -> Bool {
        stretch.contains(stop) && stop != stretch.last(going: direction)
            && (direction == .backward || !foreignDepartures.contains(stop))
    }
}

/// A lane on one service date.
struct DatedLane: NumberHashable {
    let lane: LaneIndex
    let day: ServiceDay

    var hashedNumber: Int { lane.offset << 32 ^ day.origin }
}

/// One run of a lane, on one service date.
struct LaneRun: NumberHashable {
    let lane: DatedLane
    /// Its place in the lane's arrays.
    let run: Int

    var hashedNumber: Int { lane.hashedNumber &+ run }
}

/// A way to stay seated, as a search meets it: it leaves one run at `exit`, and is aboard `next` at `entry`.
struct SeatedLink {
    let exit: LineStopIndex
    let next: LaneRun
    let entry: LineStopIndex
    /// Whether it comes from a shared `block_id`, and not from a rule.
    let isByBlock: Bool
}

/// A vehicle, as far as transfers.txt can tell one from another.
struct Vehicle {
    var routeKey: RouteKey?
    var tripKey: TripKey?
}
