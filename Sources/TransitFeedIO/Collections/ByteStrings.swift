import CTransitVector

/// Byte strings, one after another in one buffer.
@usableFromInline
package struct ByteStrings: Sendable {
    @usableFromInline var bytes: [UInt8] = []
    /// Where each string begins in `bytes`, and then where the last one ends.
    @usableFromInline var bounds: [Int] = [0]

    package init() {}

    @inlinable package var count: Int { bounds.count &- 1 }
    @inlinable package var byteCount: Int { bytes.count }

    @inlinable @inline(__always)
    package mutating func append(_ string: Bytes) {
        bytes.append(contentsOf: string.assumingMemoryBound(to: UInt8.self))
        bounds.append(bytes.count)
    }

    package mutating func removeAll() {
        bytes.removeAll(keepingCapacity: true)
        bounds.removeLast(count)
    }

    @inlinable @inline(__always)
    package func withBytes<Value>(at index: Int, _ body: (Bytes) throws -> Value) rethrows -> Value {
        try bytes.withUnsafeBytes { try body(Bytes(rebasing: $0[bounds[index]..<bounds[index + 1]])) }
    }

    /// Whether this is the last string.
    @inlinable @inline(__always)
    package func ends(with string: Bytes) -> Bool {
        count > 0 && withBytes(at: count &- 1) { $0.hasSameBytes(as: string) }
    }

    /// Starts to fetch these strings from memory. An index may be `count`.
    func prefetch(_ indices: [Int]) {
        let ends = indices.map { (bounds[$0], bounds[min($0 + 1, count)]) }
        bytes.withUnsafeBufferPointer { bytes in
            for (start, end) in ends {
                transit_prefetch(bytes.baseAddress?.advanced(by: start))
                transit_prefetch(bytes.baseAddress?.advanced(by: end))
            }
        }
    }
}
