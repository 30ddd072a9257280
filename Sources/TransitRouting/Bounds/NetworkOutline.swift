import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// The whole schedule, made so much simpler that it is quick to read and to search. Every real journey can be made in
/// it, in no more time and with no more rides.
///
/// The stops of a cell are one place. Nobody waits, every vehicle is the fastest of its line, and it runs both ways.
struct NetworkOutline {
    /// A line's visit to a cell.
    struct Visit {
        let cell: Int32
        let line: Int32
        /// Of the fastest ride from the visit before. A line's first visit has `LeastLeft.never`.
        var seconds: Int32 = LeastLeft.never
        /// Among the stops of its pattern.
        fileprivate let position: Int32
    }

    struct Hop {
        let cell: Int32
        var seconds: Int32
    }

    private(set) var grid: CellGrid = CellGrid([])
    /// The grid's cells come first, and then one for each stop that has no position.
    private(set) var cellCount: Int = 0
    /// Line after line.
    private(set) var visits: [Visit] = []
    /// By cell: places in `visits`.
    private(set) var visitsInCell: Lists<Int32> = Lists()
    /// By cell: the fastest ride to or from each cell that is next to it on some line.
    private(set) var hops: Lists<Hop> = Lists()
    /// By cell: those that a station, a pathway or a rule joins it to, which may take no time however far away.
    private(set) var joins: Lists<Int> = Lists()
    /// By line: those that a rule lets riders stay seated into, or from.
    private(set) var seatedLines: Lists<Int> = Lists()
    let mayHaveBlocks: Bool

    private var stops: KeyNumbers<StopsTable> = KeyNumbers()
    private var cellOfStop: [Int32] = []
    private var patterns: KeyNumbers<PatternsTable> = KeyNumbers()
    /// Where each line's visits begin, and at last where they all end.
    private var lineStarts: [Int] = [0]

    init(scope: FeedScope, schedule: Schedule) throws {
        // Keys have to rise.
        let feeds = scope.feeds.map { $0.key }.sorted()
        mayHaveBlocks = try feeds.contains(where: schedule.links.mayHaveBlocks)
        var joined = try readStops(of: feeds, from: schedule.stopOutlines)
        try schedule.checkCancellation()
        try schedule.packedPatterns.forEachPattern(among: scope.keys) { addLine($0, through: $1) }
        try schedule.checkCancellation()
        try readTimings(among: scope.keys, from: schedule.tables.timings)
        let transfers = schedule.tables.transfers
        var seated: [[Int?]] = []
        for ends in try transfers.distinctEnds(among: scope.keys) + feeds.flatMap(transfers.seatedEnds(in:)) {
            var cells = [ends.fromStop, ends.toStop].map { $0.flatMap(cell(of:)) }
            // Riders stay seated at the stops that a rule names, or else from the end of one trip to the start of the next.
            if let trips = ends.seated, let from = patterns[trips.from], let to = patterns[trips.to] {
                seated.append([from, to])
                cells += [Int(visits[lineStarts[from + 1] - 1].cell), Int(visits[lineStarts[to]].cell)]
            }
            joined.append(cells)
        }
        for pathway in try feeds.flatMap(schedule.tables.pathways.pathways(of:)) {
            joined.append([cell(of: pathway.from.stopKey), cell(of: pathway.to.stopKey)])
        }
        let visits = visits
        visitsInCell = Lists(count: visits.count, listCount: cellCount) { Int(visits[$0].cell) }
        hops = fastestHops()
        joins = Self.neighbours(along: joined, count: cellCount)
        seatedLines = Self.neighbours(along: seated, count: lineCount)
    }

    var lineCount: Int { patterns.count }

    func cell(of stop: StopKey) -> Int? {
        stops[stop].map { Int(cellOfStop[$0]) }
    }

    /// Where a line's visits lie. It has at least one.
    func places(of line: Int) -> Range<Int> {
        lineStarts[line]..<lineStarts[line + 1]
    }

    /// Whether a line's pattern visits all of some cells.
    func covers(_ line: Line, cells: [Int]) -> Bool {
        guard let own = line.patternKey.flatMap({ patterns[$0] }) else { return false }
        return cells.allSatisfy { cell in visits[places(of: own)].contains { $0.cell == cell } }
    }

    private func fastestHops() -> Lists<Hop> {
        var (all, own): (Lists<Hop>, [Hop]) = (Lists(), [])
        // By cell: its place in `own`, if what is there has that cell.
        var places = [Int](repeating: 0, count: cellCount)
        func add(_ cell: Int32, seconds: Int32) {
            guard seconds < LeastLeft.never else { return }
            let place = places[Int(cell)]
            if place < own.count, own[place].cell == cell {
                own[place].seconds = min(own[place].seconds, seconds)
            } else {
                places[Int(cell)] = own.count
                own.append(Hop(cell: cell, seconds: seconds))
            }
        }
        for cell in 0..<cellCount {
            own.removeAll(keepingCapacity: true)
            for place in visitsInCell[cell] {
                let place = Int(place)
                if place > 0 { add(visits[place - 1].cell, seconds: visits[place].seconds) }
                if place + 1 < visits.count { add(visits[place + 1].cell, seconds: visits[place + 1].seconds) }
            }
            all.append(own)
        }
        return all
    }

    private static func neighbours(along chains: [[Int?]], count: Int) -> Lists<Int> {
        var pairs: [(list: Int, element: Int)] = []
        for chain in chains.lazy.map({ $0.compactMap { $0 } }) {
            for (one, other) in zip(chain, chain.dropFirst()) where one != other {
                pairs += [(one, other), (other, one)]
            }
        }
        return Lists(pairs, listCount: count)
    }

    /// Returns the cells that a stop and its parent join.
    private mutating func readStops(of feeds: [FeedKey], from outlines: StopOutlineCatalog) throws -> [[Int?]] {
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
            cellOfStop.append(Int32(square.map(grid.cell(from:)) ?? cellCount))
            if square == nil { cellCount += 1 }
        }
        return families.lazy.map { [self] in [cell(of: $0.child), cell(of: $0.parent)] }.filter { $0[0] != $0[1] }
    }

    private mutating func addLine(_ key: PatternKey, through timed: [TimedStop]) {
        for stop in timed {
            guard let cell = cell(of: stop.stopKey) else { continue }
            visits.append(Visit(cell: Int32(cell), line: Int32(lineCount), position: Int32(clamping: stop.position)))
        }
        guard visits.count > lineStarts[lineCount] else { return }
        patterns.append(key)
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
                let position = Int(visits[index].position)
                guard timing.arrivals.indices.contains(position) else {
                    throw TransitError.damaged("a trip has more stops than times")
                }
                times.append(timing.arrivals[position])
                times.append(timing.departures[position])
            }
            _ = Stretch.mending(&times)
            for index in places.dropFirst() {
                let arrival = 2 * (index - places.lowerBound)
                visits[index].seconds = min(visits[index].seconds, max(0, times[arrival] - times[arrival - 1]))
            }
        }
    }
}
