import TransitStore
import TransitSystem

/// The least that it takes to get from a stop to a search's target, for a rider who is there or aboard a vehicle there.
struct LeastLeft {
    /// The seconds from a stop that has no way to the target. No search is long enough for them.
    static var never: Int32 { .max }

    var seconds: Int32 = 0
    /// Not counting the ride that led there.
    var rides: Int16 = 0
}

/// How far each stop is from one target in a `NetworkOutline`, which no real journey beats.
final class LowerBounds {
    private typealias Hop = (cell: Int, seconds: Int)

    let target: [Walk]
    let hasRides: Bool
    let settings: WalkSettings
    /// A run that has changed may be faster than any in the schedule, or go elsewhere.
    private let changedLanes: [DatedLane]
    private let outline: NetworkOutline
    private let stops: StopLoader
    /// By cell. The rides are empty where there are no bounds on them.
    private var seconds: [Int] = []
    private var rides: [Int16] = []
    private var ofStop: [LeastLeft] = []

    init(
        to target: [Walk], withRides: Bool, settings: WalkSettings, changedLanes: [DatedLane],
        in outline: NetworkOutline, stops: StopLoader
    ) {
        self.target = target
        hasRides = withRides
        self.settings = settings
        self.changedLanes = changedLanes
        self.outline = outline
        self.stops = stops
        let lastWalks: [Hop] = target.compactMap { walk in cell(of: walk.stop).map { ($0, walk.seconds) } }
        let neighbours = outline.grid.neighbours(within: CellGrid.Reach(meters: settings.maxMeters))
        let changed = changedLanes.map(hops(along:))
        seconds = leastSeconds(endingWith: lastWalks, alsoAlong: changed, neighbours: neighbours)
        // A run that is added or goes elsewhere is no line of the outline, so it may save any number of rides.
        if withRides, zip(changedLanes, changed).allSatisfy({ outline.covers($0.line, cells: $1.map { $0.cell }) }) {
            rides = fewestRides(to: lastWalks.map { $0.cell }, neighbours: neighbours)
        }
    }

    /// Whether staying seated by a block may save some of the rides.
    var mayHaveBlocks: Bool { outline.mayHaveBlocks }

    /// For the stops that have been read so far, from one of them on.
    func ofStops(from first: Int) -> ArraySlice<LeastLeft> {
        for stop in StopIndex(ofStop.count)..<StopIndex(stops.count) {
            ofStop.append(
                cell(of: stop).map {
                    LeastLeft(
                        seconds: Int32(seconds[$0]), rides: rides.isEmpty ? 0 : rides[$0])
                } ?? LeastLeft())
        }
        return ofStop[first...]
    }

    private func cell(of stop: StopIndex) -> Int? {
        outline.cell(of: stops[stop].key)
    }

    /// Each cell of a changed run, with the seconds from the one before. Predictions need not rise along a run, so each
    /// hop counts only the time that every ride across it spends there.
    private func hops(along dated: DatedLane) -> [Hop] {
        let run = LaneRun(dated: dated, place: 0)
        let calls = Array(dated.lane.stretch.first...dated.lane.stretch.last)
        var soonestArrivals = calls.map(run.arrival(at:))
        for place in calls.indices.dropLast().reversed() {
            soonestArrivals[place] = min(soonestArrivals[place], soonestArrivals[place + 1])
        }
        var counted = run.departure(at: calls[0])
        return zip(calls, soonestArrivals).compactMap { call, arrival in
            defer { counted = max(counted, arrival, run.departure(at: call)) }
            return cell(of: dated.line.stops[call].stop).map { ($0, max(0, arrival - counted)) }
        }
    }

    /// Dijkstra's algorithm. A change that no station or rule covers takes at least its straight walk, and at least the
    /// time for a change.
    private func leastSeconds(endingWith lastWalks: [Hop], alsoAlong changed: [[Hop]], neighbours: CellGrid.Neighbours)
        -> [Int]
    {
        let (outline, settings) = (outline, settings)
        let changedHops = Lists<Hop>(
            changed.flatMap { zip($0, $0.dropFirst()) }.flatMap { from, to in
                [(list: from.cell, element: to), (list: to.cell, element: (from.cell, to.seconds))]
            }, listCount: changed.isEmpty ? 0 : outline.cellCount)
        var frontier = Frontier(cellCount: outline.cellCount)
        for walk in lastWalks { frontier.reach(walk.cell, in: walk.seconds) }
        while let cell = frontier.popNearest() {
            let seconds = frontier.least[cell]
            for hop in outline.hops[cell] { frontier.reach(Int(hop.cell), in: seconds + Int(hop.seconds)) }
            if !changed.isEmpty {
                for hop in changedHops[cell] { frontier.reach(hop.cell, in: seconds + hop.seconds) }
            }
            for other in outline.joins[cell] { frontier.reach(other, in: seconds) }
            let afterChange = seconds + settings.transferSeconds
            neighbours.forEach(of: cell) { other in
                guard afterChange < frontier.least[other] else { return }
                let walk = Int(outline.grid.leastMeters(from: cell, to: other) / settings.speed)
                frontier.reach(other, in: max(afterChange, seconds + walk))
            }
        }
        return frontier.least
    }

    /// Each round takes the lines that lead to the cells of the last, and then one change before them: a walk, with
    /// any number of joins at either end, since it may go from the entrance of one station to that of another.
    private func fewestRides(to targets: [Int], neighbours: CellGrid.Neighbours) -> [Int16] {
        let outline = outline
        let visitsInCell = outline.visitsInCell
        var fewest = [Int16](repeating: .max, count: outline.cellCount)
        var isRidden = [Bool](repeating: false, count: outline.lineCount)
        var isBeforeBoarding = [Bool](repeating: false, count: outline.cellCount)
        var isBeforeWalk = isBeforeBoarding
        var (reached, rides): ([Int], Int16) = (targets, 0)
        for cell in targets { fewest[cell] = 0 }
        while !reached.isEmpty {
            var (lines, boarded): ([Int], [Int]) = ([], [])
            func ride(_ line: Int) {
                if !isRidden[line] { lines.append(line) }
                isRidden[line] = true
            }
            for cell in reached {
                for place in visitsInCell[cell] { ride(Int(outline.visits[Int(place)].line)) }
            }
            while let line = lines.popLast() {
                for other in outline.seatedLines[line] { ride(other) }
                for place in outline.places(of: line) where !isBeforeBoarding[Int(outline.visits[place].cell)] {
                    boarded.append(Int(outline.visits[place].cell))
                }
            }
            rides = min(rides + 1, .max - 1)
            var walkStarts = cells(joinedTo: boarded, marking: &isBeforeBoarding)
            for cell in walkStarts {
                neighbours.forEach(of: cell) { if !isBeforeWalk[$0] { walkStarts.append($0) } }
            }
            reached = cells(joinedTo: walkStarts, marking: &isBeforeWalk).filter { rides < fewest[$0] }
            for cell in reached { fewest[cell] = rides }
        }
        return fewest
    }

    /// Some cells, and all that joins lead to from them, but for those that are marked already.
    private func cells(joinedTo starts: [Int], marking isMarked: inout [Bool]) -> [Int] {
        var (found, waiting): ([Int], [Int]) = ([], starts)
        while let cell = waiting.popLast() {
            guard !isMarked[cell] else { continue }
            isMarked[cell] = true
            found.append(cell)
            waiting.append(contentsOf: outline.joins[cell])
        }
        return found
    }
}

/// The least seconds that are known for each cell, and the cells that have yet to be gone on from.
private struct Frontier {
    private(set) var least: [Int]
    /// Each has its seconds above its cell, and is negated so that the nearest comes first.
    private var queue: MaxHeap = MaxHeap()

    init(cellCount: Int) {
        least = [Int](repeating: Int(LeastLeft.never), count: cellCount)
    }

    @inline(__always)
    mutating func reach(_ cell: Int, in seconds: Int) {
        guard seconds < least[cell] else { return }
        least[cell] = seconds
        queue.insert(-(seconds << 32 | cell))
    }

    mutating func popNearest() -> Int? {
        while let next = queue.popLargest() {
            let cell = (-next) & 0xFFFF_FFFF
            if (-next) >> 32 == least[cell] { return cell }
        }
        return nil
    }
}
