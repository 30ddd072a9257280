import TransitBoards
import TransitModel
import TransitRendering

/// Trips that go the same way, laid out as a printed timetable is: a line for each stop and a column for each run.
package struct TimetableGrid {
    /// A sequence of stops joins one of the latest grids, so that the work stays in proportion to the sequences.
    private static let mostGridsTried: Int = 12
    private static let leastLinesAllowed: Int = 60

    /// For each line, one of its rows, which gives the stop's name.
    package private(set) var lines: [TripStop] = []
    /// For each run, its time on each line, or nil where it does not call there.
    package private(set) var columns: [[Cell?]] = []
    /// For each column, the place of its run among those that were laid out.
    private(set) var runIndexes: [Int] = []

    package struct Cell {
        package let time: Timestamp?
        package let timing: TimingKind?
        /// The place of its row in the run.
        let position: Int
    }

    /// Lays out the rows of `timetable`: a grid for each route and direction.
    package static func grids(from rows: [TripStop]) -> [TimetableGrid] {
        rows.consecutiveGroups { $1.follows($0) }
            .consecutiveGroups { $0[0].isOnSameRoute(as: $1[0]) && $0[0].directionID == $1[0].directionID }
            .flatMap { grids(ofRuns: $0) }
    }

    /// Feeds leave out `direction_id` or misuse it, so runs that go against the others get a grid of their own.
    /// So do those that would make a grid three times as long as its longest run, and so mostly empty.
    ///
    /// Runs of several dates are put in order by `starts`: the seconds of the day at which each leaves its first stop.
    static func grids(ofRuns runs: [[TripStop]], starts: [Int]? = nil) -> [TimetableGrid] {
        let sequences = stopNumbers(of: runs)
        let runsBySequence = Dictionary(grouping: runs.indices) { sequences[$0] }
        let longestFirst = runsBySequence.ordered { left, right in
            left.key.count != right.key.count ? left.key.count > right.key.count : left.value[0] < right.value[0]
        }
        var groups: [(stops: [Int], mostStops: Int, runs: [Int])] = []
        for (sequence, members) in longestFirst {
            var home: (index: Int, stops: [Int])?
            for index in groups.indices.suffix(mostGridsTried) where home == nil {
                let merged = groups[index].stops.merged(goingTheSameWayAs: sequence)
                if let merged, merged.count <= groups[index].mostStops { home = (index, merged) }
            }
            if let home {
                groups[home.index].stops = home.stops
                groups[home.index].runs += members
            } else {
                groups.append((sequence, max(leastLinesAllowed, 3 * sequence.count), members))
            }
        }
        return groups.map { group in
            TimetableGrid(
                stops: group.stops, runs: group.runs.sorted().map { ($0, runs[$0], sequences[$0]) }, starts: starts)
        }
    }

    /// Each run's stops as numbers. The platforms of one station get one number, and so share a line.
    static func stopNumbers(of runs: [[TripStop]]) -> [[Int]] {
        // Ids are compared as bytes, since strings that differ only in their Unicode form are equal.
        var numbers: [[UInt8]: Int] = [:]
        return runs.map { run in
            run.map { row in
                let id = Array((row.parentStation ?? row.stopID ?? "").utf8)
                let number = numbers[id] ?? numbers.count
                numbers[id] = number
                return number
            }
        }
    }

    private init(stops: [Int], runs: [(index: Int, rows: [TripStop], stops: [Int])], starts: [Int]?) {
        var firstRows = [TripStop?](repeating: nil, count: stops.count)
        let cells = runs.map { run in
            var next = 0
            return stops.indices.map { line -> Cell? in
                guard next < run.stops.count, run.stops[next] == stops[line] else { return nil }
                defer { next += 1 }
                if firstRows[line] == nil { firstRows[line] = run.rows[next] }
                return Cell(time: run.rows[next].departsAt, timing: run.rows[next].timing, position: next)
            }
        }
        let used = stops.indices.filter { firstRows[$0] != nil }
        let times: [[Int?]] = zip(runs, cells).map { run, column in
            let first = column.lazy.compactMap { $0?.time?.unixTime }.first ?? 0
            let shift = starts.map { $0[run.index] - first } ?? 0
            return column.map { $0?.time.map { $0.unixTime + shift } }
        }
        let order = Self.orderOfPassing(times)
        columns = order.map { run in used.map { cells[run][$0] } }
        runIndexes = order.map { runs[$0].index }
        lines = firstRows.compactMap { $0 }
    }

    /// A run that starts halfway is placed by when it would have left the first stop, so that each line reads in order.
    private static func orderOfPassing(_ times: [[Int?]]) -> [Int] {
        let fullest = times.max { $0.count { $0 != nil } < $1.count { $0 != nil } } ?? []
        let offsets = times.map { secondsAfter(fullest, of: $0) }
        return sortedIndexes(count: times.count) { offsets[$0] < offsets[$1] }
    }

    /// How long after `reference` a run comes: at the first stop that they share, or else between their starts.
    private static func secondsAfter(_ reference: [Int?], of run: [Int?]) -> Int {
        for case (let time?, let referenceTime?) in zip(run, reference) { return time - referenceTime }
        guard let start = run.compactMap({ $0 }).first, let referenceStart = reference.compactMap({ $0 }).first else {
            return 0
        }
        return start - referenceStart
    }
}

extension TripStop {
    /// Whether it is a later row of the same run.
    func follows(_ other: TripStop) -> Bool {
        isOnSameRoute(as: other) && tripID.utf8.elementsEqual(other.tripID.utf8) && startTime == other.startTime
            && stopSequence > other.stopSequence
    }

    /// What a timetable calls the stop.
    var shownName: String { stopName ?? stopID ?? "on demand" }

    fileprivate func isOnSameRoute(as other: TripStop) -> Bool {
        feed == other.feed && routeID == other.routeID
    }
}

extension Array {
    /// Splits the elements wherever one does not continue the one before it.
    func consecutiveGroups(by continues: (Element, Element) -> Bool) -> [[Element]] {
        var groups: [[Element]] = []
        for index in indices {
            if index == 0 || !continues(self[index - 1], self[index]) { groups.append([]) }
            groups[groups.count - 1].append(self[index])
        }
        return groups
    }
}

extension TimetableGrid {
    private static let cellWidth: Int = 7
    private static let narrowestNames: Int = 12
    /// As many as fit across a page.
    private static let runsPerTable: Int = 10

    /// The grid under its title, cut into blocks of as many runs as fit side by side.
    func pages(on terminal: Terminal) -> [[TextLine]] {
        guard let title = title(on: terminal) else { return [] }
        let names = names
        let room = terminal.width.map { max(Self.narrowestNames, $0 * 2 / 5) } ?? .max
        let nameWidth = min(names.map(\.width).max() ?? 0, room)
        let runsPerPage = max(1, terminal.width.map { ($0 - nameWidth) / Self.cellWidth } ?? columns.count)

        return stride(from: 0, to: columns.count, by: runsPerPage).map { start in
            let runs = columns[start...].prefix(runsPerPage)
            let rows = names.indices.map { index in
                runs.reduce(into: names[index].truncated(to: nameWidth).padded(to: nameWidth)) {
                    $0 += Self.line(for: $1[index]).padded(to: Self.cellWidth, .right)
                }
            }
            return [title] + rows
        }
    }

    /// The title, and then tables with a numbered column for each run.
    var markdown: [MarkdownBlock] {
        guard let title = title(on: .plain) else { return [] }
        let names = names
        let tables: [MarkdownBlock] = stride(from: 0, to: columns.count, by: Self.runsPerTable).map { start in
            let times: [Column<Int>] = columns.indices[start...].prefix(Self.runsPerTable).map { run in
                Column("\(run + 1)", alignment: .right) { Self.line(for: columns[run][$0]) }
            }
            return .table([Column<Int>("Stop") { names[$0] }] + times, rows: Array(names.indices))
        }
        return [.paragraph(title)] + tables
    }

    private var names: [TextLine] { lines.map { TextLine($0.shownName) } }

    private func title(on terminal: Terminal) -> TextLine? {
        guard let first = lines.first else { return nil }
        // Routes of several modes or agencies often share a name.
        let route = TextLine(" (\(first.mode.rawValue), route_id \(first.routeID ?? ""))", .dim)
        return (first.title(to: lines.last?.stopName, on: terminal) + route).truncated(to: terminal.width)
    }

    private static func line(for cell: Cell?) -> TextLine {
        guard let cell, let time = cell.time else { return TextLine("·", .dim) }
        return time.clockLine(timing: cell.timing)
    }
}

// A timetable's grid merges sequences of stops, each of which is a number.
extension [Int] {
    /// A shortest sequence that holds both in their order. Nil where they share no stop, or fit better with one reversed.
    func merged(goingTheSameWayAs other: [Int]) -> [Int]? {
        let positions = Dictionary(grouping: indices) { self[$0] }
        let shared = Self.longestSharedRun(of: other, positions: positions)
        guard !shared.isEmpty, shared.count >= Self.longestSharedRun(of: other.reversed(), positions: positions).count
        else { return nil }
        var merged: [Int] = []
        var (mine, theirs) = (0, 0)
        for match in shared {
            merged += self[mine..<match.mine]
            merged += other[theirs...match.theirs]
            (mine, theirs) = (match.mine + 1, match.theirs + 1)
        }
        return merged + self[mine...] + other[theirs...]
    }

    /// A longest common subsequence, as pairs of positions, by the method of Hunt and Szymanski. `positions` says where
    /// this sequence has each stop. Stops seldom repeat, so it takes little more than a step for each.
    static func longestSharedRun(of other: [Int], positions: [Int: [Int]]) -> [(mine: Int, theirs: Int)] {
        var matches: [(mine: Int, theirs: Int, previous: Int?)] = []
        // For each length, the match that ends a subsequence of that length soonest.
        var ends: [Int] = []
        for (theirs, stop) in other.enumerated() {
            for mine in positions[stop, default: []].reversed() {
                let length = ends.partitionPoint { matches[$0].mine >= mine }
                if length < ends.count, matches[ends[length]].mine == mine { continue }
                matches.append((mine, theirs, length > 0 ? ends[length - 1] : nil))
                if length < ends.count { ends[length] = matches.count - 1 } else { ends.append(matches.count - 1) }
            }
        }
        guard let last = ends.last else { return [] }
        return sequence(first: last) { matches[$0].previous }.reversed().map { (matches[$0].mine, matches[$0].theirs) }
    }
}
