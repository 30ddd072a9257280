import TransitModel
import TransitSystem

/// Where a thing may be found: at a position on a line that has a key, as a trip is at a time at a stop.
struct SpotOnLine<Key> {
    let key: Key
    let position: Double
}

/// Pairs things with those that are near them. A search takes the same short time however crowded a spot is.
///
/// Things and the keys of lines are numbered from 0, in the order that they come.
struct NeighbourIndex {
    private typealias Bid = (cost: Double, seeker: Int, item: Int)

    private struct LineEntry {
        let position: Double
        let item: Int
    }

    /// The entries within reach of a spot.
    private struct EntriesInReach {
        let entries: Range<Int>
        /// The first that is not before the spot.
        let middle: Int
        let position: Double
    }

    /// About how many things a search gives at most, and how many it may always take from one spot.
    private static let limit: Int = 32
    private static let leastShare: Int = 8

    private(set) var isTaken: [Bool] = []
    private let reach: Double
    private let cancellation: Cancellation
    /// By key, until the search begins.
    private var unsorted: [[LineEntry]] = []
    /// Line by line, in order of position.
    private var entries: [LineEntry] = []
    private var lines: [Range<Int>] = []
    /// Where to go on from each entry once it is taken, so that no search steps through a run of those again.
    private var earlier: [Int] = []
    private var later: [Int] = []

    init(reach: Double, cancellation: Cancellation) {
        self.reach = reach
        self.cancellation = cancellation
    }

    mutating func add(at spots: [SpotOnLine<Int>]) throws {
        try cancellation.check()
        for spot in spots {
            if spot.key == unsorted.count { unsorted.append([]) }
            unsorted[spot.key].append(LineEntry(position: spot.position, item: isTaken.count))
        }
        isTaken.append(false)
    }

    /// The thing that each of some seekers gets, the cheapest pairs first. Call it once, when all things are added.
    mutating func partners(
        of count: Int, at spots: (Int) -> [SpotOnLine<Int>], cost: (_ seeker: Int, _ item: Int) -> Double?
    ) throws -> [Int?] {
        try sortLines()
        var partners = [Int?](repeating: nil, count: count)
        var isCrowded = [Bool](repeating: false, count: count)
        func serve(_ seekers: Range<Int>) throws {
            var bids: [Bid] = []
            for seeker in seekers {
                try cancellation.check()
                let near = items(near: spots(seeker))
                isCrowded[seeker] = !near.areAll
                bids += near.items.compactMap { item in cost(seeker, item).map { ($0, seeker, item) } }
            }
            try bids.sort { [cancellation] left, right in
                try cancellation.check()
                return left < right
            }
            for (_, seeker, item) in bids where partners[seeker] == nil && !isTaken[item] {
                (partners[seeker], isTaken[item]) = (item, true)
            }
        }
        try serve(0..<count)
        // In a crowd, many have asked for the same few. Each of those now chooses among what is left.
        for seeker in 0..<count where partners[seeker] == nil && isCrowded[seeker] { try serve(seeker..<seeker + 1) }
        return partners
    }

    private mutating func sortLines() throws {
        for line in unsorted {
            try cancellation.check()
            lines.append(entries.count..<entries.count + line.count)
            entries += line.sorted { $0.position < $1.position }
        }
        unsorted = []
        earlier = entries.indices.map { $0 - 1 }
        later = entries.indices.map { $0 + 1 }
    }

    /// Where there are too many, it gives the nearest at the least crowded spots, since those tell most.
    private mutating func items(near spots: [SpotOnLine<Int>]) -> (items: [Int], areAll: Bool) {
        let windows = spots.map(window(around:)).sorted { $0.entries.count < $1.entries.count }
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

    private func window(around spot: SpotOnLine<Int>) -> EntriesInReach {
        let line = entries[lines[spot.key]]
        let first = line.partitionPoint { $0.position >= spot.position - reach }
        let end = line.partitionPoint { $0.position > spot.position + reach }
        let middle = line.partitionPoint { $0.position >= spot.position }
        return EntriesInReach(entries: first..<end, middle: middle, position: spot.position)
    }

    private mutating func nearest(_ count: Int, in window: EntriesInReach) -> [Int] {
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

    private static func firstFree(from start: Int, by jumps: inout [Int], among entries: [LineEntry], isTaken: [Bool])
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
