/// A binary heap of numbers.
struct MaxHeap {
    private var values: [Int] = []

    mutating func insert(_ value: Int) {
        values.append(value)
        values.withUnsafeMutableBufferPointer { Self.lift(value, from: $0.count - 1, in: $0) }
    }

    mutating func popLargest() -> Int? {
        guard let last = values.popLast() else { return nil }
        guard let largest = values.first else { return last }
        values.withUnsafeMutableBufferPointer { values in
            // The gap sinks to the bottom, which takes no branch that is hard to foresee. The last value belongs near it.
            var place = 0
            while case var child = 2 &* place &+ 1, child < values.count {
                child &+= child &+ 1 < values.count && values[child &+ 1] > values[child] ? 1 : 0
                values[place] = values[child]
                place = child
            }
            Self.lift(last, from: place, in: values)
        }
        return largest
    }

    /// Puts a value into a gap, or as far above it as it belongs.
    @inline(__always)
    private static func lift(_ value: Int, from gap: Int, in values: UnsafeMutableBufferPointer<Int>) {
        var place = gap
        while place > 0, case let parent = (place &- 1) >> 1, values[parent] < value {
            values[place] = values[parent]
            place = parent
        }
        values[place] = value
    }
}
