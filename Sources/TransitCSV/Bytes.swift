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

    /// Unlike `String(validating:as:)`, this copies nothing. It runs for every line that is not ASCII.
    package var isUTF8: Bool {
        var index = 0
        while index < count {
            // Even in other scripts most of a line is ASCII, which needs no parser.
            if count &- index >= 8, loadUnaligned(fromByteOffset: index, as: UInt64.self) & 0x8080_8080_8080_8080 == 0 {
                index &+= 8
                continue
            }
            guard self[index] >= 0x80 else {
                index &+= 1
                continue
            }
            var parser = UTF8.ForwardParser()
            var bytes = UnsafeRawBufferPointer(rebasing: self[index...]).makeIterator()
            guard case .valid(let scalar) = parser.parseScalar(from: &bytes) else { return false }
            index &+= scalar.count
        }
        return true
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
