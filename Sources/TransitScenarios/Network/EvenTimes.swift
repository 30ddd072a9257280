import TransitModel

/// Finds times at one headway that keep as many old ones as they can, since riders' connections are built on those.
struct EvenTimes {
    /// A time, with its number among the new ones.
    private typealias Slot = (number: Int, time: Int)

    /// Distinct, in order, and not empty.
    private let old: [Int]
    private let headway: Int
    /// The old times that stay while new ones go between them. Empty unless the headway divides most old gaps.
    private(set) var steady: [Int] = []

    init(replacing times: [Int], every headway: Int) {
        (old, self.headway) = (times.uniqued(), headway)
        let gaps = zip(old, old.dropFirst()).map { $1 - $0 }
        let errors = gaps.compactMap(error(ofGap:))
        // Gaps that all err one way are another headway, as 15 minutes are not twice 7.
        guard errors.count * 2 > gaps.count, errors.contains(where: { $0 <= 0 }), errors.contains(where: { $0 >= 0 })
        else { return }
        steady = old.indices.filter { index in
            gaps[max(0, index - 1)...min(index, gaps.count - 1)].contains {
                error(ofGap: $0) != nil || $0 >= 2 * headway
            }
        }.map { old[$0] }
    }

    /// From the first old time to the last, both of which stay.
    func fromFirstToLast() -> [Int] {
        let (first, last) = (old[0], old[old.count - 1])
        var slots: [Slot] = [(0, first)]
        func add(_ time: Int, after previous: Slot) {
            let gap = time - previous.time
            let count = error(ofGap: gap) == nil ? (gap + headway - 1) / headway : steps(in: gap)
            slots.append((previous.number + count, time))
        }
        for time in steady.isEmpty ? grid(within: first..<last + 1, keepsCount: false) : steady {
            let previous = slots[slots.count - 1]
            if min(time - previous.time, last - time) * 2 >= headway { add(time, after: previous) }
        }
        if last > first { add(last, after: slots[slots.count - 1]) }
        return filling(slots)
    }

    /// As many as there would be from the window's start.
    func within(_ window: Range<Int>) -> [Int] {
        let kept = steady.filter(window.contains)
        guard let usual = inCommonestPhase(kept).first else { return grid(within: window) }
        let (lastNumber, latest) = (count(in: window) - 1, max(window.lowerBound, window.upperBound - 60))
        var origin = firstTime(inPhaseWith: usual, in: window)
        // Where the headway does not divide the window, one end may have to give way: the one that has less to give.
        if origin + lastNumber * headway - latest > window.lowerBound - (origin - headway) { origin -= headway }

        var slots: [Slot] = []
        for time in kept {
            let number = steps(in: time - origin)
            let follows = slots.last.map { previous in
                let (gap, even) = (time - previous.time, (number - previous.number) * headway)
                return gap * 2 >= even && gap * 3 <= even * 4
            }
            if (0...lastNumber).contains(number), follows ?? true { slots.append((number, time)) }
        }
        guard let first = slots.first, let last = slots.last else { return grid(within: window) }
        if first.number > 0 { slots.insert((0, max(window.lowerBound, first.time - first.number * headway)), at: 0) }
        if last.number < lastNumber {
            slots.append((lastNumber, min(latest, last.time + (lastNumber - last.number) * headway)))
        }
        let times = filling(slots)
        return zip(times, times.dropFirst()).allSatisfy { $0 < $1 } ? times : grid(within: window)
    }

    /// Exactly a headway apart: from the window's start, or later where most then fall on old times.
    private func grid(within window: Range<Int>, keepsCount: Bool = true) -> [Int] {
        func times(from start: Int) -> [Int] { Array(stride(from: start, to: window.upperBound, by: headway)) }
        let kept = inCommonestPhase(old.filter(window.contains))
        guard kept.count * 2 > min(old.count, count(in: window)) else { return times(from: window.lowerBound) }
        let shifted = times(from: firstTime(inPhaseWith: kept[0], in: window))
        return keepsCount && shifted.count < count(in: window) ? times(from: window.lowerBound) : shifted
    }

    /// The slots' times with those between them, which are on whole minutes where the headway allows.
    private func filling(_ slots: [Slot]) -> [Int] {
        let unit = headway % 60 == 0 && headway >= 240 ? 60 : 1
        return zip(slots, slots.dropFirst()).flatMap { from, to in
            let count = to.number - from.number
            return (0..<count).map { from.time + ((to.time - from.time) * $0 / count + unit / 2) / unit * unit }
        } + slots.suffix(1).map(\.time)
    }

    /// By how much a gap exceeds a whole number of headways. Nil where that is more than a timetable's usual wobble.
    private func error(ofGap gap: Int) -> Int? {
        let error = gap - steps(in: gap) * headway
        return abs(error) * 10 < min(steps(in: gap), 2) * headway ? error : nil
    }

    /// The nearest whole number of headways.
    private func steps(in seconds: Int) -> Int {
        (seconds + headway / 2).dividedDown(by: headway)
    }

    private func count(in window: Range<Int>) -> Int {
        (window.count + headway - 1) / headway
    }

    private func firstTime(inPhaseWith time: Int, in window: Range<Int>) -> Int {
        window.lowerBound + (time - window.lowerBound) % headway
    }

    private func inCommonestPhase(_ times: [Int]) -> [Int] {
        times.grouped { $0 % headway }.max { $0.count < $1.count } ?? []
    }
}
