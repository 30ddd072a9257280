import TransitModel
import TransitQuery
import TransitStore

/// Finds the runs that the vehicle of a run goes on as, by transfers.txt or by `block_id`. Going backward, it finds
/// those that the vehicle came as. Both ways give the same links.
final class SeatedLinkFinder {
    /// The longest wait between two trips that a rule links. It tells the run that follows from the next day's.
    private static let longestWaitByRule: Int = 12 * 3600
    /// A vehicle drives this many metres from the end of one trip to the start of the next, as around a terminus.
    private static let longestShunt: Double = 500

    private let lines: LineLoader
    private let stops: StopLoader
    private let blocks: BlockFinder
    private var runsOfTrips: [LaneIndex: [TripKey: [Int]]] = [:]

    init(lines: LineLoader, stops: StopLoader) {
        self.lines = lines
        self.stops = stops
        blocks = BlockFinder(lines: lines, stops: stops)
    }

    func links(of run: LaneRun, going direction: Direction) throws -> [SeatedLink] {
        guard let trip = lines.trip(of: run) else { return [] }
        let line = lines.lane(of: run).line
        let rules = line.seatedRules[direction][trip] ?? []
        var all = try rules.filter { $0.isAllowed }.flatMap { try links(of: run, by: $0, going: direction) }
        for next in try blocks.neighbours(of: run, going: direction) {
            let isForbidden = rules.contains { !$0.isAllowed && $0.otherTrip == lines.trip(of: next) }
            guard !isForbidden else { continue }
            // Where another trip of the block lies between the two, it is the nearer neighbour of one of them.
            let before = try blocks.neighbours(of: next, going: direction.reversed)
            guard before.contains(where: { lines.trip(of: $0) == trip }) else { continue }
            let entry = lines.lane(of: next).line.firstStop(going: direction)
            all.append(SeatedLink(exit: line.lastStop(going: direction), next: next, entry: entry, isByBlock: true))
        }
        return all
    }

    private func links(of run: LaneRun, by rule: SeatedRule, going direction: Direction) throws -> [SeatedLink] {
        let line = lines.lane(of: run).line
        var links: [SeatedLink] = []
        for other in try lines.lines(ofTrip: rule.otherTrip) {
            let meeting =
                try direction == .forward
                ? meeting(of: line, and: other, by: rule) : meeting(of: other, and: line, by: rule)
            let (exit, entry) = direction == .forward ? (meeting.end, meeting.start) : (meeting.start, meeting.end)
            guard let time = lines.time(leaving: run, at: exit, going: direction) else { continue }
            let times = time...time + Self.longestWaitByRule
            var days = SearchDays(times: times, going: direction)
            for dated in try lines.lanes(of: other, enteredAt: entry, on: &days, going: direction) {
                let view = lines.view(of: dated, going: direction)
                for place in runs(of: rule.otherTrip, in: dated.lane)
                where times.contains(view.entryTime(rank: view.rank(run: place), at: entry)) {
                    links.append(
                        SeatedLink(exit: exit, next: LaneRun(lane: dated, run: place), entry: entry, isByBlock: false))
                }
            }
        }
        return links
    }

    /// Where a rule has the ride on its first trip end, and that on its second start.
    private func meeting(of first: Line, and second: Line, by rule: SeatedRule) throws
        -> (end: LineStopIndex, start: LineStopIndex)
    {
        let (end, start) = (first.lastStop(going: .forward), second.firstStop(going: .forward))
        if let from = rule.fromStop ?? rule.toStop, let to = rule.toStop ?? rule.fromStop {
            return try (
                visit(of: first, to: stops.index(of: from), going: .backward) ?? end,
                visit(of: second, to: stops.index(of: to), going: .forward) ?? start
            )
        }
        let (lastStop, firstStop) = (first.stops[end].stop, second.stops[start].stop)
        if let here = stops[lastStop].position, let there = stops[firstStop].position,
            here.distance(to: there) <= Self.longestShunt
        {
            return (end, start)
        }
        if let joining = visit(of: second, to: lastStop, going: .forward) { return (end, joining) }
        return (visit(of: first, to: firstStop, going: .backward) ?? end, start)
    }

    /// The first visit to a stop or its station from which the line goes on.
    private func visit(of line: Line, to stop: StopIndex, going direction: Direction) -> LineStopIndex? {
        line.stops(from: line.firstStop(going: direction), going: direction).first {
            $0 != line.lastStop(going: direction)
                && stops[line.stops[$0].stop].stationOrOwnKey == stops[stop].stationOrOwnKey
        }
    }

    private func runs(of trip: TripKey, in lane: LaneIndex) -> [Int] {
        if runsOfTrips[lane] == nil {
            let runs = lines.loaded.timetable.lanes[lane].runs
            runsOfTrips[lane] = Dictionary(grouping: runs.indices) { runs[$0].tripKey }
        }
        return runsOfTrips[lane]?[trip] ?? []
    }
}
