import TransitModel
import TransitQuery
import TransitStore

/// What the last queries loaded, so that the next ones need not read it again.
///
/// It belongs to one schedule, so one query at a time uses it, and it goes when the data changes.
final class NetworkCache {
    /// What decides a network's stops, lines and lanes.
    struct Identity: Equatable {
        let keys: KeyRange
        let modes: [Mode]
        let usesWheelchair: Bool
    }

    struct Entry {
        let identity: Identity
        let stops: StopLoader.Loaded
        let rules: TransferRuleLoader.Loaded
        let stations: StationLoader.Loaded
        let lines: LineLoader.Loaded
        let footpaths: [FootpathLoader.Loaded]
        let outline: NetworkOutline?
        let bounds: [CellBounds]
    }

    /// How many timetables are kept, and how many sets of footpaths with each.
    static let capacity: Int = 4

    /// How many sets of bounds are kept with each. A plan takes one for each end and each way of walking.
    static let boundsCapacity: Int = 8

    /// The last used comes last.
    private var entries: [Entry] = []

    /// The entry leaves the cache, so that its arrays can grow without being copied.
    func take(_ identity: Identity) -> Entry? {
        entries.firstIndex { $0.identity == identity }.map { entries.remove(at: $0) }
    }

    func keep(_ entry: Entry) {
        entries = entries.filter { $0.identity != entry.identity }.suffix(Self.capacity - 1) + [entry]
    }
}
