import TransitModel

/// Writes numbers one after another. A whole number takes a byte for each seven bits, so small ones are short.
package struct NumberPacker {
    package private(set) var bytes: [UInt8] = []

    package init() {}

    package mutating func append(_ number: Int) {
        // The sign goes into the lowest bit.
        var rest = UInt(bitPattern: number << 1 ^ number >> 63)
        while rest >= 0x80 {
            bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
            rest >>= 7
        }
        bytes.append(UInt8(rest))
    }

    mutating func append(real: Double) {
        withUnsafeBytes(of: real.bitPattern.littleEndian) { bytes += $0.assumingMemoryBound(to: UInt8.self) }
    }

    mutating func append(text: String) {
        append(text.utf8.count)
        bytes += text.utf8
    }

    /// A part that a reader can pass over.
    mutating func append(part: NumberPacker) {
        append(part.bytes.count)
        bytes += part.bytes
    }
}

/// Reads what a `NumberPacker` wrote. Whatever the bytes are, it gives numbers or throws.
package struct NumberUnpacker {
    private static var damage: TransitError { .damaged("packed rows cannot be read") }

    private let bytes: UnsafeRawBufferPointer
    private var offset: Int = 0

    package init(_ bytes: UnsafeRawBufferPointer) {
        self.bytes = bytes
    }

    package var isAtEnd: Bool { offset == bytes.count }

    @inline(__always)
    package mutating func next() throws -> Int {
        var (bits, shift): (UInt, UInt) = (0, 0)
        while offset < bytes.count {
            let byte = bytes[offset]
            offset &+= 1
            bits |= UInt(byte & 0x7F) &<< shift
            if byte < 0x80 { return Int(bitPattern: bits >> 1 ^ (0 &- (bits & 1))) }
            shift &+= 7
        }
        throw Self.damage
    }

    /// A number that was written as its difference from `previous`. No sum of a few such numbers can overflow.
    @inline(__always)
    package mutating func next(after previous: Int) throws -> Int {
        guard let number = Int32(exactly: try previous &+ next()) else { throw Self.damage }
        return Int(number)
    }

    /// The same for a number that counts from 0.
    @inline(__always)
    mutating func nextIndex(after previous: Int = 0) throws -> Int {
        let index = try next(after: previous)
        guard index >= 0 else { throw Self.damage }
        return index
    }

    @inline(__always)
    mutating func nextReal() throws -> Double {
        let start = try skip(8).lowerBound
        return Double(bitPattern: UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: start, as: UInt64.self)))
    }

    mutating func nextText() throws -> String {
        String(decoding: UnsafeRawBufferPointer(rebasing: bytes[try skipPart()]), as: UTF8.self)
    }

    /// Passes over a part, and gives its place.
    mutating func skipPart() throws -> Range<Int> {
        try skip(nextIndex())
    }

    @inline(__always)
    private mutating func skip(_ count: Int) throws -> Range<Int> {
        guard count <= bytes.count - offset else { throw Self.damage }
        offset += count
        return offset - count..<offset
    }
}
