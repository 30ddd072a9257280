import CTransitVector

/// Sixty-four bytes, compared all at once. Bit N of a result stands for byte N.
struct ByteBlock {
    static var size: Int { 64 }

    /// All 64 bytes must be readable.
    let start: UnsafeRawPointer

    @inline(__always)
    func equal(to byte: UInt8) -> UInt64 {
        equal(to: byte, or: byte)
    }

    @inline(__always)
    func equal(to first: UInt8, or second: UInt8) -> UInt64 {
        transit_bytes_equal(start, Int8(bitPattern: first), Int8(bitPattern: second))
    }

    /// The bytes that are below `byte`, or are not ASCII.
    @inline(__always)
    func notASCII(orBelow byte: UInt8) -> UInt64 {
        transit_bytes_below(start, Int8(bitPattern: byte))
    }
}
