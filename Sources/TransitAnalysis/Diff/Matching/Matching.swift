import TransitModel
import TransitSystem

/// Finds which things of two releases are the same, by one kind of evidence after another, the strongest first.
struct Matching<Item> {
    /// Things that cannot be told apart are matched together, so neither side need have just one.
    private(set) var matches: [Both<[Item]>] = []
    private(set) var unmatched: Both<[Item]>
    private let cancellation: Cancellation

    init(_ items: Both<[Item]>, cancellation: Cancellation) {
        unmatched = items
        self.cancellation = cancellation
    }

    /// The matches, then each unmatched thing on its own.
    var all: [Both<[Item]>] {
        matches + unmatched.old.map { Both(old: [$0], new: []) } + unmatched.new.map { Both(old: [], new: [$0]) }
    }

    /// Matches the things that have a key which both releases have.
    mutating func join<Key: Hashable>(by key: (Item) -> Key) throws {
        var numbers = [Key: Int](minimumCapacity: unmatched.old.count)
        let keys: Both<[Int]> = try unmatched.map { items in
            try items.map { item in
                try cancellation.check()
                return numbers.number(of: key(item))
            }
        }
        var groups = [Both<[Item]>](repeating: Both(old: [], new: []), count: numbers.count)
        for (item, key) in zip(unmatched.old, keys.old) { groups[key].old.append(item) }
        for (item, key) in zip(unmatched.new, keys.new) { groups[key].new.append(item) }
        matches += groups.filter(\.isInBoth)
        unmatched = unmatched.map(with: keys) { zip($0, $1).filter { !groups[$0.1].isInBoth }.map { $0.0 } }
    }

    /// Matches one to one, the cheapest pairs first. A cost of nil rules a pair out.
    ///
    /// A thing is tried only against a few that are within `reach` of one of its spots, so that the work does not grow
    /// as a square.
    mutating func joinCheapest<Key: Hashable>(
        at spots: (Item) -> [SpotOnLine<Key>], within reach: Double, cost: (_ old: Item, _ new: Item) -> Double?
    ) throws {
        let items = unmatched
        guard !items.old.isEmpty, !items.new.isEmpty else { return }
        var lines: [Key: Int] = [:]
        var index = NeighbourIndex(reach: reach, cancellation: cancellation)
        for item in items.new {
            try index.add(at: spots(item).map { SpotOnLine(key: lines.number(of: $0.key), position: $0.position) })
        }
        let partners = try index.partners(of: items.old.count) { old in
            spots(items.old[old]).compactMap { spot in
                lines[spot.key].map { SpotOnLine(key: $0, position: spot.position) }
            }
        } cost: { old, new in
            cost(items.old[old], items.new[new])
        }
        matches += zip(items.old, partners).compactMap { old, new in new.map { Both(old: [old], new: [items.new[$0]]) }
        }
        unmatched.old = zip(items.old, partners).filter { $0.1 == nil }.map { $0.0 }
        unmatched.new = zip(items.new, index.isTaken).filter { !$0.1 }.map { $0.0 }
    }

    /// Whether ids are worth anything: most of those that both releases have go with the same name in each.
    func keepsIDs(_ id: (Item) -> String, name: (Item) -> String?) -> Bool {
        let oldNames = Dictionary(unmatched.old.map { (id($0), name($0)) }) { first, _ in first }
        let agreements = unmatched.new.compactMap { item in oldNames[id(item)].map { $0 == name(item) } }
        return agreements.count { $0 } * 2 > agreements.count
    }
}
