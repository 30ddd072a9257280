extension Int {
    /// Division by a positive number that rounds toward minus infinity, where `/` rounds toward zero.
    @inlinable package func dividedDown(by divisor: Int) -> Int {
        self / divisor - (self % divisor < 0 ? 1 : 0)
    }
}

extension Double {
    /// Rounds to the nearest tenth for 10, hundredth for 100, and so on.
    package func rounded(toOneIn parts: Double) -> Double {
        (self * parts).rounded() / parts
    }
}

extension Comparable {
    @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
        min(max(self, range.lowerBound), range.upperBound)
    }
}

extension RandomAccessCollection {
    /// Binary search for the first element that passes a test which, once passed, is passed by all later ones.
    @inlinable package func partitionPoint(where passes: (Element) -> Bool) -> Index {
        var start = startIndex
        var length = count
        while length > 0 {
            let middle = index(start, offsetBy: length / 2)
            if passes(self[middle]) {
                length /= 2
            } else {
                start = index(after: middle)
                length -= length / 2 + 1
            }
        }
        return start
    }
}

extension ClosedRange {
    /// Nil where the two have nothing in common. An `other` of nil has everything.
    package func overlap(with other: ClosedRange?) -> ClosedRange? {
        overlaps(other ?? self) ? clamped(to: other ?? self) : nil
    }

    /// The least range that holds both. An `other` of nil holds nothing.
    @inlinable package func widened(toHold other: ClosedRange?) -> ClosedRange {
        guard let other else { return self }
        return Swift.min(lowerBound, other.lowerBound)...Swift.max(upperBound, other.upperBound)
    }
}
