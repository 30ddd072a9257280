/// The junctions that a search has yet to go on from, those with most way left first, to within about 20 m.
///
/// That is several times quicker than a heap. A junction that comes out too early is reached again, and comes out again.
struct JunctionQueue {
    struct Entry {
        /// A junction and a stage of the walk, as `StreetSearch` numbers them.
        let state: Int32
        let centimeters: Int32
        /// The entry that went into its bucket before it.
        fileprivate let earlier: Int32
    }

    private static var noEntry: Int32 { -1 }
    private static var centimetersPerBucket: Int { 2048 }

    private var entries: [Entry] = []
    /// By bucket.
    private var lastEntries: [Int32] = []
    /// No higher one has an entry.
    private var bucket: Int = -1

    /// Empties it for a search in which nobody has more than some centimetres left.
    mutating func reset(mostCentimeters: Int) {
        entries.removeAll(keepingCapacity: true)
        lastEntries.removeAll(keepingCapacity: true)
        bucket = max(0, mostCentimeters) / Self.centimetersPerBucket
        lastEntries.append(contentsOf: repeatElement(Self.noEntry, count: bucket + 1))
    }

    /// `centimeters` is not negative, and no more than `mostCentimeters` or those of the last entry that came out.
    @inline(__always)
    mutating func insert(_ state: Int, centimeters: Int) {
        let bucket = centimeters / Self.centimetersPerBucket
        entries.append(Entry(state: Int32(state), centimeters: Int32(centimeters), earlier: lastEntries[bucket]))
        lastEntries[bucket] = Int32(entries.count - 1)
    }

    @inline(__always)
    mutating func pop() -> Entry? {
        while bucket >= 0, lastEntries[bucket] == Self.noEntry { bucket -= 1 }
        guard bucket >= 0 else { return nil }
        let entry = entries[Int(lastEntries[bucket])]
        lastEntries[bucket] = entry.earlier
        return entry
    }

    /// Those that have ever gone in since the last reset, some more than once.
    var allStates: some Sequence<Int> { entries.lazy.map { Int($0.state) } }
}
