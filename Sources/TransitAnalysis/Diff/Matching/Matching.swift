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
        let keys: Both<[Key]> = try unmatched.map { items in
            try items.map { item in
                try cancellation.check()
                return key(item)
            }
        }
        let inNew = Set(keys.new)
        let shared = keys.old.filter(inNew.contains).uniqued()
        let places = Dictionary(uniqueKeysWithValues: zip(shared, matches.count...))
        matches += shared.map { _ in Both(old: [], new: []) }
        var rest = Both<[Item]>(old: [], new: [])
        for (item, key) in zip(unmatched.old, keys.old) {
            if let place = places[key] { matches[place].old.append(item) } else { rest.old.append(item) }
        }
        for (item, key) in zip(unmatched.new, keys.new) {
            if let place = places[key] { matches[place].new.append(item) } else { rest.new.append(item) }
        }
        unmatched = rest
    }

    /// Matches one to one, the cheapest pairs first. A cost of nil rules a pair out.
    ///
    /// A thing is tried only against a few that are within `reach` of one of its places, so that the work does not grow
    /// as a square.
    mutating func joinCheapest<Key: Hashable>(
        at places: (Item) -> [Place<Key>], within reach: Double, cost: (_ old: Item, _ new: Item) -> Double?
    ) throws {
        typealias Offer = (cost: Double, old: Int, new: Int)
        let (items, cancellation) = (unmatched, cancellation)
        guard !items.old.isEmpty, !items.new.isEmpty else { return }
        var index = try PlaceIndex(items.new, at: places, reach: reach, cancellation: cancellation)
        var partners = [Int?](repeating: nil, count: items.old.count)
        var isCrowded = [Bool](repeating: false, count: items.old.count)
        func offers(for old: Int) throws -> [Offer] {
            try cancellation.check()
            let near = index.items(near: places(items.old[old]))
            isCrowded[old] = !near.areAll
            return near.items.compactMap { new in cost(items.old[old], items.new[new]).map { ($0, old, new) } }
        }
        func accept(_ offers: [Offer]) throws {
            let sorted = try offers.sorted { left, right in
                try cancellation.check()
                return left < right
            }
            for (_, old, new) in sorted where partners[old] == nil && !index.isTaken[new] {
                partners[old] = new
                index.take(new)
            }
        }
        try accept(items.old.indices.flatMap(offers(for:)))
        // In a crowd, many have asked for the same few. Each of those now chooses among what is left.
        for old in items.old.indices where partners[old] == nil && isCrowded[old] { try accept(offers(for: old)) }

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
