/// Reads the fields of one Protocol Buffers message. See https://protobuf.dev/programming-guides/encoding/.
///
/// Callers match on a field's number and kind together, so one of an unexpected kind is passed over like any unknown
/// field. A nested message is entered only by a caller that knows it, which bounds the depth.
struct WireReader {
    enum WireValue {
        case varint(UInt64)
        case fixed32(UInt32)
        /// Text, or a nested message.
        case bytes(WireReader)
        /// A 64-bit number or a group, neither of which a field that we use has.
        case other
    }

    private static let deepestGroup: Int = 32

    /// The outermost message, so that offsets mean the same at every depth.
    private let buffer: UnsafeRawBufferPointer
    private var offset: Int
    private let end: Int

    init(_ buffer: UnsafeRawBufferPointer, range: Range<Int>) {
        self.buffer = buffer
        offset = range.lowerBound
        end = range.upperBound
    }

    /// Where the unread bytes lie in the outermost message.
    var range: Range<Int> { offset..<end }

    /// The unread bytes as text. Nil where there are none, since some producers write every field.
    var text: String? { offset < end ? String(decoding: buffer[range], as: UTF8.self) : nil }

    /// The unread bytes without spaces and tabs at their ends. An import trims those from the schedule's ids too.
    @inline(__always)
    var trimmed: WireReader {
        func isPadding(_ index: Int) -> Bool {
            buffer[index] == UInt8(ascii: " ") || buffer[index] == UInt8(ascii: "\t")
        }
        var (first, last) = (offset, end)
        while first < last, isPadding(first) { first += 1 }
        while first < last, isPadding(last - 1) { last -= 1 }
        return WireReader(buffer, range: first..<last)
    }

    /// The next field, or nil at the end of the message.
    @inline(__always)
    mutating func next() throws(WireError) -> (number: Int, value: WireValue)? {
        guard offset < end else { return nil }
        let (number, kind) = try tag()
        switch kind {
        case 0: return (number, .varint(try varint()))
        case 2: return (number, .bytes(WireReader(buffer, range: try take(varint()))))
        case 5:
            let bits = buffer.loadUnaligned(fromByteOffset: try take(4).lowerBound, as: UInt32.self)
            return (number, .fixed32(UInt32(littleEndian: bits)))
        default:
            try skip(kind: kind, number: number, depth: 0)
            return (number, .other)
        }
    }

    @inline(__always)
    private mutating func tag() throws(WireError) -> (number: Int, kind: UInt64) {
        let tag = try varint()
        guard tag >= 8, tag <= UInt32.max else { throw .malformed(offset: offset - 1) }
        return (Int(tag >> 3), tag & 7)
    }

    @inline(__always)
    private mutating func varint() throws(WireError) -> UInt64 {
        var value: UInt64 = 0
        var shift: UInt64 = 0
        while offset < end {
            let byte = buffer[offset]
            offset &+= 1
            value |= UInt64(byte & 0x7F) &<< shift
            if byte < 0x80 { return value }
            shift &+= 7
            guard shift < 64 else { throw .malformed(offset: offset - 1) }
        }
        throw overrun
    }

    @inline(__always)
    private mutating func take(_ count: UInt64) throws(WireError) -> Range<Int> {
        guard count <= end - offset else { throw overrun }
        defer { offset += Int(count) }
        return offset..<offset + Int(count)
    }

    private mutating func skip(kind: UInt64, number: Int, depth: Int) throws(WireError) {
        switch kind {
        case 0: _ = try varint()
        case 1: _ = try take(8)
        case 2: _ = try take(varint())
        case 5: _ = try take(4)
        case 3:
            guard depth < Self.deepestGroup else { throw .tooDeep(limit: Self.deepestGroup) }
            // A group runs until a tag of its own number and kind 4.
            var inner = try tag()
            while inner != (number, 4) {
                try skip(kind: inner.kind, number: inner.number, depth: depth + 1)
                inner = try tag()
            }
        default: throw .malformed(offset: offset - 1)
        }
    }

    private var overrun: WireError { end == buffer.count ? .cutShort : .malformed(offset: offset) }
}

/// Why bytes are not a message.
enum WireError: Error {
    case cutShort
    case malformed(offset: Int)
    case tooDeep(limit: Int)
    case tooMany(String, limit: Int)
    case noHeader
}

// What a varint means depends on the type that its field is declared with.
extension UInt64 {
    var int32: Int { Int(Int32(truncatingIfNeeded: self)) }
    var uint32: Int { Int(UInt32(truncatingIfNeeded: self)) }

    /// Nil for zero, which producers write for "unknown", and for what lies past the year 9999 even as milliseconds.
    var unixTime: Int? {
        let latest: UInt64 = 253_402_300_799
        let seconds = self > latest ? self / 1000 : self
        return seconds > 0 && seconds <= latest ? Int(seconds) : nil
    }
}
