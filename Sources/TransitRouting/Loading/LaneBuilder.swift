import TransitModel
import TransitStore

/// Sorts the runs of one line into lanes. It keeps its room from one line to the next.
struct LaneBuilder {
    private struct Member {
        let run: StoredRun
        let firstOffset: Int
        let stretch: Stretch
        /// In seconds from the service date's origin.
        let firstTime: Int
        let lastTime: Int
    }

    private var offsets: [Int32] = []
    /// A run comes once for each of its stretches.
    private var members: [Member] = []

    /// Forgets the last line. `runs` come in order of timing.
    mutating func read(_ runs: [RunOnTiming], along pattern: WholePattern, from table: TimingsTable) throws {
        offsets.removeAll(keepingCapacity: true)
        members.removeAll(keepingCapacity: true)
        var keys: [TimingKey] = []
        for run in runs where run.timingKey != keys.last { keys.append(run.timingKey) }
        var rest = runs[...]
        try table.forEach(keys, stopCount: pattern.stopCount) { place, timing in
            let alike = rest.prefix { $0.timingKey == keys[place] }
            rest = rest[alike.endIndex...]
            add(alike, timing: timing, at: pattern.stops)
        }
    }

    /// Each run joins the first lane whose last run it never overtakes.
    func lanes(in arena: Arena) -> ArenaArray<Lane> {
        let stored = arena.array(offsets)
        func lane(_ group: some RandomAccessCollection<Int>) -> Lane {
            func member(_ place: Int) -> Member { members[group[group.index(group.startIndex, offsetBy: place)]] }
            let times = arena.array(count: group.count) {
                Lane.RunTimes(start: Int32(member($0).run.startSeconds), firstOffset: Int32(member($0).firstOffset))
            }
            return Lane(
                times: times, runs: arena.array(count: group.count) { member($0).run }, offsets: stored,
                span: member(0).firstTime...member(group.count - 1).lastTime, stretch: member(0).stretch)
        }
        guard members.count > 1 else { return arena.array(count: members.count) { _ in lane(0..<1) } }
        var groups: [[Int]] = []
        func order(_ member: Int) -> (Int, Int) { (members[member].firstTime, members[member].lastTime) }
        for member in sortedIndexes(count: members.count, by: { order($0) < order($1) }) {
            if let index = groups.firstIndex(where: { follows(members[member], members[$0[$0.count - 1]]) }) {
                groups[index].append(member)
            } else {
                groups.append([member])
            }
        }
        return arena.array(count: groups.count) { lane(groups[$0]) }
    }

    private mutating func add(_ runs: ArraySlice<RunOnTiming>, timing: Timing, at stops: [TimedStop]) {
        let firstOffset = offsets.count
        offsets.append(contentsOf: repeatElement(0, count: 2 * stops.count))
        offsets.withUnsafeMutableBufferPointer { offsets in
            for place in stops.indices {
                offsets[firstOffset + 2 * place] = timing.arrivals[stops[place].position]
                offsets[firstOffset + 2 * place + 1] = timing.departures[stops[place].position]
            }
        }
        for stretch in Stretch.mending(&offsets, from: firstOffset) {
            let first = Int(offsets[firstOffset + stretch.timeIndexes.lowerBound])
            let last = Int(offsets[firstOffset + stretch.timeIndexes.upperBound])
            for one in runs {
                members.append(
                    Member(
                        run: one.run, firstOffset: firstOffset, stretch: stretch,
                        firstTime: one.run.startSeconds + first, lastTime: one.run.startSeconds + last))
            }
        }
    }

    /// For a run that starts no earlier than `other`.
    private func follows(_ member: Member, _ other: Member) -> Bool {
        guard member.stretch == other.stretch else { return false }
        guard member.firstOffset != other.firstOffset else { return true }
        // With no early way out, the compiler compares several times at once.
        let mostGained = offsets.withUnsafeBufferPointer { offsets in
            Range(member.stretch.timeIndexes).reduce(Int32.min) {
                max($0, offsets[other.firstOffset &+ $1] &- offsets[member.firstOffset &+ $1])
            }
        }
        return Int(mostGained) <= member.run.startSeconds - other.run.startSeconds
    }
}
