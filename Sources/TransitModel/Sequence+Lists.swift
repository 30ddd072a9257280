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
        // Sorting the indexes saves moving the elements, which may be large.
        return elements.indices.sorted { precedes(keys[$0], keys[$1]) }.map { elements[$0] }
    }
}
