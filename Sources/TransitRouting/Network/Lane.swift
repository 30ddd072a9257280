import TransitModel
import TransitQuery
import TransitStore

/// Runs of one line that keep their order at every stop.
///
/// RAPTOR rides only the first run that can be caught, which is exact only among such runs. A search looks at later
/// ones only where a rule names a trip, or a vehicle goes on as another.
struct Lane {
    /// Where to find the times of one run.
    struct RunTimes {
        /// Seconds from the service date's origin.
        let start: Int32
        /// Where its timing begins in `offsets`.
        let firstOffset: Int32
    }

    /// Earliest first. Never empty.
    let times: ArenaArray<RunTimes>
    /// One for each of `times`, except in the lane of an added trip.
    let runs: ArenaArray<StoredRun>
    /// Timings, one after another: seconds from a start to the arrival at and the departure from each stop.
    let offsets: ArenaArray<Int32>
    /// From its first time to its last, in seconds from the service date's origin.
    let span: ClosedRange<Int>
    /// The stops that it can be ridden between: all of the line's, unless its times fall on the way.
    let stretch: Stretch
}

/// A lane on one service date.
struct DatedLane: Hashable {
    private let lineReference: ArenaReference<Line>
    private let laneReference: ArenaReference<Lane>
    let day: ServiceDay

    init(_ lane: ArenaReference<Lane>, of line: ArenaReference<Line>, on day: ServiceDay) {
        (laneReference, lineReference) = (lane, line)
        self.day = day
    }

    var lane: Lane { laneReference.value }
    var line: Line { lineReference.value }

    /// Whether a search that is aboard already can go on from a stop, whatever the doors do there.
    func continues(from stop: LineStopIndex, going direction: Direction) -> Bool {
        lane.stretch.contains(stop) && stop != lane.stretch.last(going: direction)
            && (direction == .backward || !line.stops[stop].departsOnOtherLine)
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(laneReference)
        hasher.combine(day.origin)
    }
}

/// The lanes of a line on one service date.
struct DatedLanes: RandomAccessCollection {
    let lanes: ArenaArray<Lane>
    let line: ArenaReference<Line>
    let day: ServiceDay

    var startIndex: Int { 0 }
    var endIndex: Int { lanes.count }

    subscript(place: Int) -> DatedLane { DatedLane(lanes.reference(at: place), of: line, on: day) }
}

/// One run of a lane, on one service date.
struct LaneRun: Hashable {
    let dated: DatedLane
    /// Its place in the lane's arrays.
    let place: Int

    /// Nil for an added run.
    var id: RunID? {
        dated.line.patternKey.map { RunID(dated.lane.runs[place], along: $0, on: dated.day.date) }
    }

    var vehicle: RuledVehicle {
        RuledVehicle(
            routeKey: dated.line.routeKey, tripKey: dated.lane.runs.isEmpty ? nil : dated.lane.runs[place].tripKey)
    }

    /// In Unix time.
    func arrival(at stop: LineStopIndex) -> Int { LaneView(dated, going: .forward).exitTime(rank: place, at: stop) }
    func departure(at stop: LineStopIndex) -> Int { LaneView(dated, going: .forward).entryTime(rank: place, at: stop) }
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
struct RuledVehicle {
    var routeKey: RouteKey?
    var tripKey: TripKey?
}
