/// How far each cell of a `NetworkOutline` is from one target.
struct CellBounds: Sendable {
    /// The walks that end a journey, each by the cell of its stop.
    let lastWalks: [NetworkOutline.Hop]
    let settings: WalkSettings
    /// By cell.
    let seconds: [Int]
    let rides: [Int]

    init(endingWith lastWalks: [NetworkOutline.Hop], settings: WalkSettings, in outline: NetworkOutline) {
        self.lastWalks = lastWalks
        self.settings = settings
        let neighbours = outline.grid.neighbours(within: CellGrid.Reach(meters: settings.maxMeters))
        seconds = outline.leastSeconds(endingWith: lastWalks, settings: settings, neighbours: neighbours)
        rides = outline.fewestRides(to: lastWalks.map { $0.cell }, neighbours: neighbours)
    }
}

/// The least seconds that are known for each cell, and the cells that have yet to be gone on from.
private struct Frontier {
    private(set) var least: [Int]
    /// Each has its seconds above its cell, and is negated so that the nearest comes first.
    private var queue: MaxHeap = MaxHeap()

    init(cellCount: Int) {
        least = [Int](repeating: LeastLeft.never, count: cellCount)
    }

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

extension NetworkOutline {
    /// Dijkstra's algorithm. A change that no station or rule covers takes at least its straight walk, and at least the
    /// time for a change.
    fileprivate func leastSeconds(endingWith lastWalks: [Hop], settings: WalkSettings, neighbours: CellGrid.Neighbours)
        -> [Int]
    {
        var frontier = Frontier(cellCount: cellCount)
        for walk in lastWalks { frontier.reach(walk.cell, in: walk.seconds) }
        while let cell = frontier.popNearest() {
            let seconds = frontier.least[cell]
            for hop in hops[cell] { frontier.reach(hop.cell, in: seconds + hop.seconds) }
            for other in joins[cell] { frontier.reach(other, in: seconds) }
            let afterChange = seconds + settings.transferSeconds
            neighbours.forEach(of: cell) { other in
                guard afterChange < frontier.least[other] else { return }
                let walk = Int(grid.leastMeters(from: cell, to: other) / settings.speed)
                frontier.reach(other, in: max(afterChange, seconds + walk))
            }
        }
        return frontier.least
    }

    /// Each round takes the lines that lead to the cells of the last, and then one change before them: a walk, with
    /// any number of joins at either end, since it may go from the entrance of one station to that of another.
    fileprivate func fewestRides(to targets: [Int], neighbours: CellGrid.Neighbours) -> [Int] {
        var fewest = [Int](repeating: LeastLeft.never, count: cellCount)
        var isRidden = [Bool](repeating: false, count: cellsOfLine.groupCount)
        var isBoarded = [Bool](repeating: false, count: cellCount)
        var (isBeforeBoarding, isBeforeWalk) = (isBoarded, isBoarded)
        var rides = 0
        var reached = targets
        for cell in targets { fewest[cell] = 0 }
        while !reached.isEmpty {
            var lines = reached.flatMap { linesInCell[$0] }
            var boarded: [Int] = []
            while let line = lines.popLast() {
                guard !isRidden[line] else { continue }
                isRidden[line] = true
                lines.append(contentsOf: seatedLines[line])
                for cell in cellsOfLine[line] where !isBoarded[cell] {
                    isBoarded[cell] = true
                    boarded.append(cell)
                }
            }

            rides += 1
            let walkEnds = cells(joinedTo: boarded, marking: &isBeforeBoarding)
            var walkStarts = walkEnds
            for cell in walkEnds {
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
            waiting.append(contentsOf: joins[cell])
        }
        return found
    }
}
