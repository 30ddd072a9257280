import TransitModel
import TransitSystem

/// Where a thing may be found: at a position on a line that has a key, as a trip is at a time at a stop.
struct Place<Key: Hashable> {
    let key: Key
    let position: Double
}

/// Finds the things that are near some places. A search takes the same short time however crowded those are.
struct PlaceIndex<Key: Hashable> {
    private struct Entry {
        let position: Double
        let item: Int
    }

    /// The entries within reach of a place.
    private struct Window {
        let entries: Range<Int>
        /// The first that is not before the place.
        let middle: Int
        let position: Double
    }

    /// About how many things a search gives at most, and how many it may always take from one place.
    private static var limit: Int { 32 }
    private static var leastShare: Int { 8 }

    private(set) var isTaken: [Bool]
    private let reach: Double
    /// Line by line, in order of position.
    private var entries: [Entry] = []
    private var lines: [Key: Range<Int>] = [:]
    /// Where to go on from each entry once it is taken, so that no search steps through a run of those again.
    private var earlier: [Int] = []
    private var later: [Int] = []

    /// Things are known by their places in `items`.
    init<Item>(_ items: [Item], at places: (Item) -> [Place<Key>], reach: Double, cancellation: Cancellation) throws {
        self.reach = reach
        isTaken = [Bool](repeating: false, count: items.count)
        var unsorted: [Key: [Entry]] = [:]
        for (number, item) in items.enumerated() {
            try cancellation.check()
            for place in places(item) {
                unsorted[place.key, default: []].append(Entry(position: place.position, item: number))
            }
        }
        for (key, line) in unsorted {
            try cancellation.check()
            lines[key] = entries.count..<entries.count + line.count
            entries += line.sorted { $0.position < $1.position }
        }
        earlier = entries.indices.map { $0 - 1 }
        later = entries.indices.map { $0 + 1 }
    }

    /// Leaves a thing out of all later searches.
    mutating func take(_ item: Int) {
        isTaken[item] = true
    }

    /// Where there are too many, it gives the nearest at the least crowded places, since those tell most.
    mutating func items(near places: [Place<Key>]) -> (items: [Int], areAll: Bool) {
        let windows = places.compactMap(window(around:)).sorted { $0.entries.count < $1.entries.count }
        let share = max(Self.leastShare, Self.limit / max(1, windows.count))
        var (found, areAll): ([Int], Bool) = ([], true)
        for window in windows {
            guard found.count < Self.limit else { return (found, false) }
            let nearest = nearest(share + 1, in: window)
            if nearest.count > share { areAll = false }
            for item in nearest.prefix(share) where !found.contains(item) { found.append(item) }
        }
        return (found, areAll)
    }

    private func window(around place: Place<Key>) -> Window? {
        guard let range = lines[place.key] else { return nil }
        let line = entries[range]
        let first = line.partitionPoint { $0.position >= place.position - reach }
        let end = line.partitionPoint { $0.position > place.position + reach }
        let middle = line.partitionPoint { $0.position >= place.position }
        return Window(entries: first..<end, middle: middle, position: place.position)
    }

    private mutating func nearest(_ count: Int, in window: Window) -> [Int] {
        var found: [Int] = []
        var (before, after) = (window.middle - 1, window.middle)
        while found.count < count {
            before = Self.firstFree(from: before, by: &earlier, among: entries, isTaken: isTaken)
            after = Self.firstFree(from: after, by: &later, among: entries, isTaken: isTaken)
            let back = window.entries.contains(before) ? window.position - entries[before].position : .infinity
            let forth = window.entries.contains(after) ? entries[after].position - window.position : .infinity
            guard min(back, forth).isFinite else { break }
            found.append(entries[back < forth ? before : after].item)
            if back < forth { before -= 1 } else { after += 1 }
        }
        return found
    }

    private static func firstFree(from start: Int, by jumps: inout [Int], among entries: [Entry], isTaken: [Bool])
        -> Int
    {
        var free = start
        while entries.indices.contains(free), isTaken[entries[free].item] { free = jumps[free] }
        var passed = start
        while passed != free {
            let next = jumps[passed]
            jumps[passed] = free
            passed = next
        }
        return free
    }
}
