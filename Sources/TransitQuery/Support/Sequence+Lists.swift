extension Sequence {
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
