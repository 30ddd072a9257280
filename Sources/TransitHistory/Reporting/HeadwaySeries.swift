import TransitModel

/// Sums of the headways that were seen, and of those scheduled for the same stretches of time.
struct HeadwayTotals {
    fileprivate struct Waits {
        var seconds: Double = 0
        var squares: Double = 0

        /// The mean wait of a rider who comes at random.
        var mean: Double { squares / seconds / 2 }

        mutating func add(headway: Int) {
            seconds += Double(headway)
            squares += Double(headway) * Double(headway)
        }
    }

    fileprivate(set) var count: Int = 0
    fileprivate(set) var bunchedCount: Int = 0
    fileprivate var observed: Waits = Waits()
    fileprivate var scheduled: Waits = Waits()

    var excessWait: Int? {
        observed.seconds > 0 && scheduled.seconds > 0 ? Int((observed.mean - scheduled.mean).rounded()) : nil
    }
}

/// One day's departures of one route from one stop in one direction.
///
/// A vehicle that was not seen may still have come, so no headway is measured across one.
final class HeadwaySeries {
    struct Slot {
        let scheduled: Int
        let observed: Int?
        /// Whether it is known that no vehicle came.
        let isDropped: Bool
        /// The row that the headway before it counts for, if any. Rows outlive slots, and counting references to them
        /// would take most of a summary's time.
        unowned(unsafe) let tally: DepartureTally?
    }

    /// Riders come at random only where vehicles are at most this many seconds apart.
    private static let longestFrequentHeadway: Int = 900

    var slots: [Slot] = []
    var addedTimes: [Int] = []

    /// Adds its headways to their rows, and is then empty for the next day.
    func settle() {
        slots.sort { $0.scheduled < $1.scheduled }
        var start = 0
        for end in slots.indices {
            let isUnknown = slots[end].observed == nil && !slots[end].isDropped
            let isLast =
                end == slots.count - 1 || slots[end + 1].scheduled - slots[end].scheduled > Self.longestFrequentHeadway
            guard isUnknown || isLast else { continue }
            settle(start..<(isUnknown ? end : end + 1))
            start = end + 1
        }
        slots.removeAll(keepingCapacity: true)
        addedTimes = []
    }

    private func settle(_ stretch: Range<Int>) {
        // Two vehicles in a row are no frequent service.
        guard stretch.count > 2 else { return }
        let served = stretch.filter { slots[$0].observed != nil }
        // To a rider it is all one which vehicle overtook which.
        let times = served.compactMap { slots[$0].observed }.sorted()
        for index in served.indices.dropFirst() {
            let (first, last) = (served[index - 1], served[index])
            guard let tally = slots[last].tally else { continue }
            for slot in first..<last {
                tally.headways.scheduled.add(headway: slots[slot + 1].scheduled - slots[slot].scheduled)
            }
            let usual = (slots[last].scheduled - slots[first].scheduled) / (last - first)
            var previous = times[index - 1]
            func count(vehicleAt time: Int) {
                tally.headways.observed.add(headway: time - previous)
                tally.headways.count += 1
                if (time - previous) * 4 < usual { tally.headways.bunchedCount += 1 }
                previous = time
            }
            if !addedTimes.isEmpty {
                for time in addedTimes.filter({ times[index - 1] < $0 && $0 <= times[index] }).sorted() {
                    count(vehicleAt: time)
                }
            }
            count(vehicleAt: times[index])
        }
    }
}
