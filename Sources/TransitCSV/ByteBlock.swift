import CTransitVector

/// Sixty-four bytes, compared all at once. Bit N of a result stands for byte N.
struct ByteBlock {
    static var size: Int { 64 }

    private typealias Lane = SIMD16<Int8>
    private let lanes: (Lane, Lane, Lane, Lane)

    /// All 64 bytes must be readable.
    @inline(__always)
    init(at start: UnsafeRawPointer) {
        lanes = (
            start.loadUnaligned(as: Lane.self), start.loadUnaligned(fromByteOffset: 16, as: Lane.self),
            start.loadUnaligned(fromByteOffset: 32, as: Lane.self),
            start.loadUnaligned(fromByteOffset: 48, as: Lane.self)
        )
    }

    @inline(__always)
    func equal(to byte: UInt8) -> UInt64 {
        matching { $0 .== Int8(bitPattern: byte) }
    }

    @inline(__always)
    func equal(to first: UInt8, or second: UInt8) -> UInt64 {
        matching { $0 .== Int8(bitPattern: first) .| $0 .== Int8(bitPattern: second) }
    }

    /// The bytes that are below `byte`, or are not ASCII.
    @inline(__always)
    func notASCII(orBelow byte: UInt8) -> UInt64 {
        matching { $0 .< Int8(bitPattern: byte) }
    }

    @inline(__always)
    private func matching(_ test: (Lane) -> SIMDMask<Lane>) -> UInt64 {
        Self.bits(test(lanes.0)) | Self.bits(test(lanes.1)) << 16 | Self.bits(test(lanes.2)) << 32
            | Self.bits(test(lanes.3)) << 48
    }

    @inline(__always)
    private static func bits(_ mask: SIMDMask<Lane>) -> UInt64 {
        #if arch(x86_64)
            UInt64(truncatingIfNeeded: transit_top_bits(unsafeBitCast(mask, to: Lane.self)))
        #else
            portableBits(mask)
        #endif
    }

    /// The multiplication moves the top bit of each byte into the top byte.
    @inline(__always)
    static func portableBits(_ mask: SIMDMask<SIMD16<Int8>>) -> UInt64 {
        let halves = unsafeBitCast(mask, to: SIMD2<UInt64>.self) & 0x8080_8080_8080_8080
        let packed = (halves &* 0x0002_0408_1020_4081) &>> 56
        return packed.x | packed.y << 8
    }
}

extension UInt8 {
    static var quote: UInt8 { UInt8(ascii: "\"") }
    static var lineFeed: UInt8 { UInt8(ascii: "\n") }
    static var carriageReturn: UInt8 { UInt8(ascii: "\r") }

    var endsLine: Bool { self == .lineFeed || self == .carriageReturn }
    var isPadding: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }
}

extension UnsafeRawBufferPointer {
    @inline(__always)
    var trimmed: UnsafeRawBufferPointer {
        guard let baseAddress else { return self }
        var (start, end) = (0, count)
        while start < end, self[start].isPadding { start &+= 1 }
        while start < end, self[end &- 1].isPadding { end &-= 1 }
        return UnsafeRawBufferPointer(start: baseAddress + start, count: end &- start)
    }

    /// The length of the line ending at `index`: LF, CR, CR LF, or the CR CR LF of a file converted twice.
    @inline(__always)
    func lineEndingLength(at index: Int) -> Int {
        guard index < count else { return 0 }
        guard self[index] == .carriageReturn, index &+ 1 < count else { return 1 }
        if self[index &+ 1] == .lineFeed { return 2 }
        return index &+ 2 < count && self[index &+ 1] == .carriageReturn && self[index &+ 2] == .lineFeed ? 3 : 1
    }
}
