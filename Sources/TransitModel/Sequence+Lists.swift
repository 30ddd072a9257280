extension Sequence {
    /// The first element with each identity, in order.
    @inlinable package func uniqued<Identity: Hashable>(by identity: (Element) -> Identity) -> [Element] {
        var seen: Set<Identity> = []
        return filter { seen.insert(identity($0)).inserted }
    }

    /// The first of each value, in order.
    @inlinable package func uniqued() -> [Element] where Element: Hashable {
        uniqued { $0 }
    }

    /// The elements that share a key, in the order of each group's first.
    @inlinable package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [[Element]] {
        var places: [Key: Int] = [:]
        var groups: [[Element]] = []
        for element in self {
            let key = key(element)
            if let place = places[key] {
                groups[place].append(element)
            } else {
                places[key] = groups.count
                groups.append([element])
            }
        }
        return groups
    }

    /// Sorts by a key that is worked out once for each element. A tuple is not `Comparable`, so pass its `<`.
    @inlinable
    package func sorted<SortKey>(byKey key: (Element) -> SortKey, using precedes: (SortKey, SortKey) -> Bool)
        -> [Element]
    {
        let elements = Array(self)
        let keys = elements.map(key)
        return sortedIndexes(count: keys.count) { precedes(keys[$0], keys[$1]) }.map { elements[$0] }
    }

    /// Gives what `sorted(by:)` gives, but through `sortedIndexes`.
    @inlinable package func ordered(by precedes: (Element, Element) throws -> Bool) rethrows -> [Element] {
        let elements = Array(self)
        return try sortedIndexes(count: elements.count) { try precedes(elements[$0], elements[$1]) }
            .map { elements[$0] }
    }
}

/// The numbers below `count` in order, where those that tie stay as they were.
///
/// The optimiser makes a copy of the whole standard sort for each call of it, which is slow to build. This is the one
/// copy for all sorts that can afford a call for each comparison. It never moves the elements, which may be large.
@usableFromInline @inline(never)
package func sortedIndexes(count: Int, by precedes: (Int, Int) throws -> Bool) rethrows -> [Int] {
    try (0..<count).sorted(by: precedes)
}
