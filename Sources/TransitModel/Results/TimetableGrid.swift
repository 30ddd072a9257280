/// Trips that go the same way, laid out as a printed timetable is: a line for each stop and a column for each run.
package struct TimetableGrid {
    /// A row of each line's stop, for its name.
    package private(set) var lines: [TripStop] = []
    /// For each run, its row on each line, or nil where it does not call there.
    package private(set) var columns: [[TripStop?]] = []

    /// Lays out the rows of `timetable`: a grid for each route and direction.
    package static func grids(from rows: [TripStop]) -> [TimetableGrid] {
        let runs = rows.consecutiveGroups {
            $0.isOnSameRoute(as: $1) && $0.tripID.utf8.elementsEqual($1.tripID.utf8)
                && $0.stopSequence < $1.stopSequence
        }
        return runs.consecutiveGroups { $0[0].isOnSameRoute(as: $1[0]) && $0[0].directionID == $1[0].directionID }
            .flatMap(grids(ofRuns:))
    }

    /// Feeds leave out `direction_id` or misuse it, so runs that go against the others get a grid of their own.
    private static func grids(ofRuns runs: [[TripStop]]) -> [TimetableGrid] {
        var numbers: [[UInt8]: Int] = [:]
        // Platforms of one station share a line.
        let sequences = runs.map { run in
            run.map { row in
                let id = Array((row.parentStation ?? row.stopID ?? "").utf8)
                if numbers[id] == nil { numbers[id] = numbers.count }
                return numbers[id, default: 0]
            }
        }
        let runsBySequence = Dictionary(grouping: runs.indices) { sequences[$0] }
        var groups: [(stops: [Int], runs: [Int])] = []
        for (sequence, members) in runsBySequence.sorted(by: {
            ($1.key.count, $0.value[0]) < ($0.key.count, $1.value[0])
        }) {
            let fitting = groups.firstIndex { group in
                let length = group.stops.merged(with: sequence).count
                let sharesAStop = length < group.stops.count + sequence.count
                return sharesAStop && length <= group.stops.merged(with: sequence.reversed()).count
            }
            if let fitting {
                groups[fitting] = (groups[fitting].stops.merged(with: sequence), groups[fitting].runs + members)
            } else {
                groups.append((sequence, members))
            }
        }
        return groups.map { group in
            TimetableGrid(stops: group.stops, runs: group.runs.sorted().map { (runs[$0], sequences[$0]) })
        }
    }

    private init(stops: [Int], runs: [(rows: [TripStop], stops: [Int])]) {
        let cells = runs.map { run in
            var next = 0
            return stops.map { stop -> TripStop? in
                guard next < run.stops.count, run.stops[next] == stop else { return nil }
                next += 1
                return run.rows[next - 1]
            }
        }
        let used = stops.indices.filter { line in cells.contains { $0[line] != nil } }
        columns = Self.inOrderOfPassing(cells.map { column in used.map { column[$0] } })
        lines = used.indices.compactMap { line in columns.lazy.compactMap { $0[line] }.first }
    }

    /// A run that starts halfway is placed by when it would have left the first stop, so that each line reads in order.
    private static func inOrderOfPassing(_ columns: [[TripStop?]]) -> [[TripStop?]] {
        let times = columns.map { $0.map { $0?.departsAt?.unixTime } }
        let fullest = times.max { $0.count { $0 != nil } < $1.count { $0 != nil } } ?? []
        let start = fullest.lazy.compactMap { $0 }.first ?? 0
        let leads = times.map { column in
            zip(column, fullest).lazy.compactMap { time, other in time.flatMap { time in other.map { time - $0 } } }
                .first
                ?? (column.lazy.compactMap { $0 }.first ?? start) - start
        }
        return columns.indices.sorted { leads[$0] < leads[$1] }.map { columns[$0] }
    }
}

extension TripStop {
    fileprivate func isOnSameRoute(as other: TripStop) -> Bool {
        feed == other.feed && routeID == other.routeID
    }
}

extension Array {
    /// Splits the elements wherever one does not continue the one before it.
    fileprivate func consecutiveGroups(by continues: (Element, Element) -> Bool) -> [[Element]] {
        var groups: [[Element]] = []
        for index in indices {
            if index == 0 || !continues(self[index - 1], self[index]) { groups.append([]) }
            groups[groups.count - 1].append(self[index])
        }
        return groups
    }
}

extension [Int] {
    /// A shortest sequence that holds both in their order.
    fileprivate func merged(with other: [Int]) -> [Int] {
        var added: Set<Int> = []
        var removed: Set<Int> = []
        for change in other.difference(from: self) {
            switch change {
            case .insert(let offset, _, _): added.insert(offset)
            case .remove(let offset, _, _): removed.insert(offset)
            }
        }
        var merged: [Int] = []
        var (mine, theirs) = (0, 0)
        while mine < count || theirs < other.count {
            let isOnlyMine = removed.contains(mine)
            let isOnlyTheirs = !isOnlyMine && added.contains(theirs)
            merged.append(isOnlyTheirs ? other[theirs] : self[mine])
            if !isOnlyTheirs { mine += 1 }
            if !isOnlyMine { theirs += 1 }
        }
        return merged
    }
}
