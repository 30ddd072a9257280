/// Bytes that are gathered a few at a time. An array would check at each step that nothing else refers to it.
@usableFromInline
package final class ByteBuffer {
    // No method calls out while it changes these, and checking that would take longer than the work.
    @usableFromInline @exclusivity(unchecked) var storage: UnsafeMutableRawPointer
    @usableFromInline @exclusivity(unchecked) var capacity: Int = 256
    @usableFromInline @exclusivity(unchecked) var length: Int = 0

    package init() {
        storage = .allocate(byteCount: capacity, alignment: 1)
    }

    deinit {
        storage.deallocate()
    }

    @inlinable package var count: Int { length }
    /// Valid until it next changes.
    @inlinable package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: storage, count: length) }

    @inlinable @inline(__always)
    package func append(_ byte: UInt8) {
        extend(by: 1).storeBytes(of: byte, as: UInt8.self)
    }

    @inlinable @inline(__always)
    package func append(_ more: UnsafeRawBufferPointer) {
        if let source = more.baseAddress { extend(by: more.count).copyMemory(from: source, byteCount: more.count) }
    }

    @inlinable
    package func append(_ text: String) {
        var text = text
        text.withUTF8 { append(UnsafeRawBufferPointer($0)) }
    }

    @inlinable
    package func append(decimal number: Int) {
        if number < 0 { append(UInt8(ascii: "-")) }
        var rest = number.magnitude
        var (digitCount, higher) = (1, rest / 10)
        while higher > 0 { (digitCount, higher) = (digitCount + 1, higher / 10) }
        let digits = extend(by: digitCount)
        for place in (0..<digitCount).reversed() {
            digits.storeBytes(of: UInt8(ascii: "0") + UInt8(rest % 10), toByteOffset: place, as: UInt8.self)
            rest /= 10
        }
    }

    @inlinable
    package func append(repeating byte: UInt8, count: Int) {
        extend(by: count).initializeMemory(as: UInt8.self, repeating: byte, count: count)
    }

    /// Adds bytes for the caller to fill, and returns the first of them.
    @inlinable @inline(__always)
    package func extend(by count: Int) -> UnsafeMutableRawPointer {
        if count > capacity &- length { grow(by: count) }
        defer { length &+= count }
        return storage + length
    }

    @inlinable @inline(__always)
    package func removeLast(_ count: Int) {
        precondition(count <= length)
        length &-= count
    }

    @inlinable package func removeAll() {
        length = 0
    }

    @usableFromInline func grow(by count: Int) {
        capacity = 2 * (length + count)
        let larger = UnsafeMutableRawPointer.allocate(byteCount: capacity, alignment: 1)
        larger.copyMemory(from: storage, byteCount: length)
        storage.deallocate()
        storage = larger
    }
}
