/// Stops of a line along which a run's times do not fall.
struct Stretch: Hashable {
    /// A time that is at most this many seconds before an earlier one is a slip. A larger fall is a break.
    private static let longestSlip: Int = 5 * 60

    let first: LineStopIndex
    let last: LineStopIndex

    /// Raises each time that slips to the one before it, and gives the stretches between the breaks.
    ///
    /// `times` has an arrival and then a departure for each stop, from `start` to its end.
    static func mending<Time: BinaryInteger>(_ times: inout [Time], from start: Int = 0) -> [Stretch] {
        var stretches: [Stretch] = []
        var first = 0
        func endStretch(at last: Int) {
            if first < last { stretches.append(Stretch(first: LineStopIndex(first), last: LineStopIndex(last))) }
        }
        times.withUnsafeMutableBufferPointer { times in
            for index in start + 1..<times.count where times[index] < times[index - 1] {
                if Int(times[index - 1]) - Int(times[index]) <= longestSlip {
                    times[index] = times[index - 1]
                } else {
                    endStretch(at: (index - 1 - start) / 2)
                    first = (index - start) / 2
                }
            }
        }
        endStretch(at: (times.count - start) / 2 - 1)
        return stretches
    }

    /// Where its times lie in a timing: from its first departure to its last arrival.
    var timeIndexes: ClosedRange<Int> { 2 * first.offset + 1...2 * last.offset }

    func contains(_ stop: LineStopIndex) -> Bool {
        first <= stop && stop <= last
    }

    func last(going direction: Direction) -> LineStopIndex {
        direction == .forward ? last : first
    }

    /// Those of its stops that are not before `stop`.
    func stops(from stop: LineStopIndex, going direction: Direction) -> some Sequence<LineStopIndex> {
        let start = direction == .forward ? max(stop, first) : min(stop, last)
        let (count, sign) = (direction.sign * start.distance(to: last(going: direction)) + 1, direction.sign)
        return (0..<max(0, count)).lazy.map { LineStopIndex(start.offset &+ sign &* $0) }
    }
}
