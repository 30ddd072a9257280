import TransitModel
import TransitQuery

/// A lane on one service date, in a search's time. Runs are ranked in the order that the search meets them.
struct LaneView {
    private let entries: [Lane.Entry]
    private let offsets: [Int32]
    private let origin: Int
    private let direction: Direction
    /// 1 where a search enters at departures, and 0 where it enters at arrivals.
    private let entrySide: Int

    init(_ lane: Lane, on day: ServiceDay, going direction: Direction) {
        entries = lane.entries
        offsets = lane.offsets
        origin = day.origin
        self.direction = direction
        entrySide = direction == .forward ? 1 : 0
    }

    var runCount: Int { entries.count }

    func entryTime(rank: Int, at index: Int) -> Int {
        time(rank: rank, slot: 2 * index + entrySide)
    }

    func exitTime(rank: Int, at index: Int) -> Int {
        time(rank: rank, slot: 2 * index + 1 - entrySide)
    }

    /// The first run that can be entered at or after a time. It is `end` where none before that can.
    func firstRank(at index: Int, from time: Int, before end: Int) -> Int {
        guard end > 0, entryTime(rank: end - 1, at: index) >= time else { return end }
        return (0..<end - 1).partitionPoint { entryTime(rank: $0, at: index) >= time }
    }

    private func time(rank: Int, slot: Int) -> Int {
        let entry = entries[direction.index(rank, of: entries.count)]
        return direction.sign * (origin + entry.start + Int(offsets[entry.base + slot]))
    }
}
