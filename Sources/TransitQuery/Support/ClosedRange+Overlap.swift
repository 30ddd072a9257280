extension ClosedRange {
    /// Nil where the two have nothing in common. An `other` of nil has everything.
    package func overlap(with other: ClosedRange?) -> ClosedRange? {
        overlaps(other ?? self) ? clamped(to: other ?? self) : nil
    }
}
