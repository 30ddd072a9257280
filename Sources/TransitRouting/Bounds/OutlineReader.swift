import TransitModel
import TransitQuery
import TransitStore

/// Reads what a `NetworkOutline` is made of, for all stops and patterns at once.
struct OutlineReader {
    typealias Pair = (group: Int, value: Int)

    private struct Visit {
        let cell: Int
        /// Among the stops of its pattern.
        let position: Int
        /// Of the fastest ride from the visit before.
        var seconds: Int = LeastLeft.never
    }

    private(set) var stops: KeyNumbers<StopsTable> = KeyNumbers()
    private(set) var cellOfStop: [Int] = []
    private(set) var grid: CellGrid = CellGrid([])
    private(set) var cellCount: Int = 0
    private(set) var joins: [Pair] = []
    private(set) var seatedLines: [Pair] = []
    private var patterns: KeyNumbers<PatternsTable> = KeyNumbers()
    private var visits: [Visit] = []
    /// Where each line's visits begin, and at last where they all end.
    private var lineStarts: [Int] = []

    init(scope: FeedScope, schedule: Schedule) throws {
        // Keys have to rise.
        let feeds = scope.feeds.map { $0.key }.sorted()
        try readStops(of: feeds, from: schedule.stopOutlines)
        try schedule.checkCancellation()
        try readLines(try schedule.tables.patterns.keys(among: scope.keys), from: schedule.packedPatterns)
        try schedule.checkCancellation()
        try readTimings(among: scope.keys, from: schedule.tables.timings)
        let transfers = schedule.tables.transfers
        for ends in try transfers.distinctEnds(among: scope.keys) + feeds.flatMap(transfers.seatedEnds(in:)) {
            add(ends)
        }
        for pathway in try feeds.flatMap(schedule.tables.pathways.pathways(of:)) {
            join([cell(of: pathway.from.stopKey), cell(of: pathway.to.stopKey)])
        }
    }

    var lineCount: Int { patterns.count }

    /// Each by the cells at both its ends.
    func hops() -> [(group: Int, value: NetworkOutline.Hop)] {
        var hops: [(group: Int, value: NetworkOutline.Hop)] = []
        for line in 0..<lineCount {
            for index in places(of: line).dropFirst() where visits[index - 1].cell != visits[index].cell {
                let (from, to) = (visits[index - 1], visits[index])
                hops.append((from.cell, NetworkOutline.Hop(cell: to.cell, seconds: to.seconds)))
                hops.append((to.cell, NetworkOutline.Hop(cell: from.cell, seconds: to.seconds)))
            }
        }
        return hops
    }

    func cellsByLine() -> [Pair] {
        var pairs: [Pair] = []
        for line in 0..<lineCount {
            for index in places(of: line) { pairs.append((line, visits[index].cell)) }
        }
        return pairs
    }

    private mutating func readStops(of feeds: [FeedKey], from outlines: StopOutlineCatalog) throws {
        var projection: CellGrid.Projection?
        var squares: [CellGrid.Square?] = []
        var families: [(child: StopKey, parent: StopKey)] = []
        for feed in feeds {
            try outlines.forEach(in: feed) { key, stop in
                stops.append(key)
                if let parent = stop.parentKey { families.append((key, parent)) }
                if projection == nil { projection = stop.position.map(CellGrid.Projection.init(above:)) }
                squares.append(stop.position.flatMap { projection?.square(at: $0) })
            }
        }
        grid = CellGrid(squares.compactMap { $0 })
        cellCount = grid.cellCount
        for square in squares {
            if let square {
                cellOfStop.append(grid.cell(from: square))
            } else {
                cellOfStop.append(cellCount)
                cellCount += 1
            }
        }
        for (child, parent) in families { join([cell(of: child), cell(of: parent)]) }
    }

    private mutating func readLines(_ keys: [PatternKey], from table: PackedPatternsTable) throws {
        for key in keys {
            let start = visits.count
            for stop in try table.timedStops(of: key) {
                if let cell = cell(of: stop.stopKey) { visits.append(Visit(cell: cell, position: stop.position)) }
            }
            guard visits.count > start else { continue }
            patterns.append(key)
            lineStarts.append(start)
        }
        lineStarts.append(visits.count)
    }

    /// Times are mended as they are for a lane, since that can make a ride shorter.
    private mutating func readTimings(among keys: KeyRange, from table: TimingsTable) throws {
        var times: [Int32] = []
        try table.forEachTiming(among: keys) { pattern, timing in
            guard let line = patterns[pattern] else { return }
            let places = self.places(of: line)
            times.removeAll(keepingCapacity: true)
            for index in places {
                let position = visits[index].position
                guard timing.arrivals.indices.contains(position) else {
                    throw TransitError.damaged("a trip has more stops than times")
                }
                times.append(timing.arrivals[position])
                times.append(timing.departures[position])
            }
            _ = Stretch.mending(&times)
            for index in places.dropFirst() {
                let arrival = 2 * (index - places.lowerBound)
                let seconds = max(0, Int(times[arrival]) - Int(times[arrival - 1]))
                visits[index].seconds = min(visits[index].seconds, seconds)
            }
        }
    }

    /// Riders stay seated at the stops that a rule names, or else from the end of one trip to the start of the next.
    private mutating func add(_ ends: TransferEnds) {
        var cells: [Int?] = [ends.fromStop.flatMap { cell(of: $0) }, ends.toStop.flatMap { cell(of: $0) }]
        if let seated = ends.seated, let from = patterns[seated.from], let to = patterns[seated.to] {
            seatedLines.append((from, to))
            seatedLines.append((to, from))
            cells.append(visits[lineStarts[from + 1] - 1].cell)
            cells.append(visits[lineStarts[to]].cell)
        }
        join(cells)
    }

    private mutating func join(_ cells: [Int?]) {
        let known = cells.compactMap { $0 }
        for (one, other) in zip(known, known.dropFirst()) where one != other {
            joins.append((one, other))
            joins.append((other, one))
        }
    }

    private func cell(of stop: StopKey) -> Int? {
        stops[stop].map { cellOfStop[$0] }
    }

    /// Where a line's visits lie. It has at least one.
    private func places(of line: Int) -> Range<Int> {
        lineStarts[line]..<lineStarts[line + 1]
    }
}
