import TransitStore

/// Sorts the runs of one line into lanes.
struct LaneBuilder {
    private struct Member {
        let run: StoredRun
        let times: Lane.RunTimes
        let stretch: Stretch
    }

    private let line: Line
    private var offsets: [Int32] = []
    private var members: [Member] = []

    init(line: Line, runCount: Int, timingCount: Int) {
        self.line = line
        members.reserveCapacity(runCount)
        offsets.reserveCapacity(2 * line.stops.count * timingCount)
    }

    /// Adds the runs that share a timing, once for each of its stretches.
    mutating func add(_ runs: ArraySlice<RunOnTiming>, timing: Timing) {
        let (firstOffset, stops) = (offsets.count, line.stops)
        offsets.append(contentsOf: repeatElement(0, count: 2 * stops.count))
        offsets.withUnsafeMutableBufferPointer { offsets in
            for place in stops.indices {
                offsets[firstOffset + 2 * place] = timing.arrivals[stops[place].position]
                offsets[firstOffset + 2 * place + 1] = timing.departures[stops[place].position]
            }
        }
        for stretch in Stretch.mending(&offsets, from: firstOffset) {
            for one in runs {
                let times = Lane.RunTimes(start: one.run.startSeconds, firstOffset: firstOffset)
                members.append(Member(run: one.run, times: times, stretch: stretch))
            }
        }
    }

    /// Each run joins the first lane whose last run it never overtakes.
    func lanes() -> [Lane] {
        let spans = members.map(firstAndLastTime(of:))
        var groups: [[Int]] = []
        for member in members.indices.sorted(by: { spans[$0] < spans[$1] }) {
            if let index = groups.firstIndex(where: { follows(members[member], members[$0[$0.count - 1]]) }) {
                groups[index].append(member)
            } else {
                groups.append([member])
            }
        }
        return groups.map { group in
            Lane(
                line: line, times: group.map { members[$0].times }, runs: group.map { members[$0].run },
                offsets: offsets, span: spans[group[0]].first...spans[group[group.count - 1]].last,
                stretch: members[group[0]].stretch)
        }
    }

    private func firstAndLastTime(of member: Member) -> (first: Int, last: Int) {
        let (indexes, times) = (member.stretch.timeIndexes, member.times)
        return (
            times.start + Int(offsets[times.firstOffset + indexes.lowerBound]),
            times.start + Int(offsets[times.firstOffset + indexes.upperBound])
        )
    }

    /// For a run that starts no earlier than `other`.
    private func follows(_ member: Member, _ other: Member) -> Bool {
        guard member.stretch == other.stretch else { return false }
        guard member.times.firstOffset != other.times.firstOffset else { return true }
        // With no early way out, the compiler compares several times at once.
        let mostGained = offsets.withUnsafeBufferPointer { offsets in
            Range(member.stretch.timeIndexes).reduce(Int32.min) {
                max($0, offsets[other.times.firstOffset &+ $1] &- offsets[member.times.firstOffset &+ $1])
            }
        }
        return Int(mostGained) <= member.times.start - other.times.start
    }
}
