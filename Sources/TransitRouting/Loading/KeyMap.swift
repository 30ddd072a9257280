import TransitStore

/// The index that has been given to each of some keys. A feed's keys count from 0, so it needs no hashing.
struct KeyMap<Table, Element> {
    private var feeds: [FeedKey] = []
    /// By feed, and then by key.
    private var indexes: [[TypedIndex<Element>]] = []

    private static var none: TypedIndex<Element> { TypedIndex(-1) }

    subscript(key: Key<Table>) -> TypedIndex<Element>? {
        guard let feed = feeds.firstIndex(of: key.feed), key.index < indexes[feed].count else { return nil }
        return indexes[feed][key.index] == Self.none ? nil : indexes[feed][key.index]
    }

    mutating func set(_ index: TypedIndex<Element>, for key: Key<Table>) {
        let feed = feeds.firstIndex(of: key.feed) ?? feeds.count
        if feed == feeds.count {
            feeds.append(key.feed)
            indexes.append([])
        }
        indexes[feed].append(contentsOf: repeatElement(Self.none, count: max(0, key.index + 1 - indexes[feed].count)))
        indexes[feed][key.index] = index
    }
}
