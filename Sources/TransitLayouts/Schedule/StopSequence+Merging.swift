import TransitModel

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
    private static func longestSharedRun(of other: [Int], positions: [Int: [Int]]) -> [(mine: Int, theirs: Int)] {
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
