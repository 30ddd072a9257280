import TransitSystem

/// Bytes that are read once, from first to last.
package protocol ByteSource: AnyObject {
    /// Puts some bytes into `buffer`, which is not empty, and returns their number. Zero means the end.
    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int
}

extension ByteSource {
    /// Reads until `buffer` is full or the bytes end.
    package func fill(_ buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        var filled = 0
        while filled < buffer.count {
            let count = try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]))
            if count == 0 { break }
            filled += count
        }
        return filled
    }

    /// Reads up to `count` bytes.
    package func read(upTo count: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            filled = try fill(UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count))
        }
    }
}

/// Bytes from memory, and then those of another source.
package final class PrefixedSource: ByteSource {
    private var prefix: ArraySlice<UInt8>
    private let rest: (any ByteSource)?

    package init(_ prefix: ArraySlice<UInt8>, then rest: (any ByteSource)? = nil) {
        self.prefix = prefix
        self.rest = rest
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        guard !prefix.isEmpty else { return try rest?.read(into: buffer) ?? 0 }
        let count = min(prefix.count, buffer.count)
        prefix.prefix(count).withUnsafeBytes(buffer.copyMemory(from:))
        prefix = prefix.dropFirst(count)
        return count
    }
}

/// Memory that keeps its address, and is freed with the last reference. Its bytes start out undefined.
package final class RawStorage {
    package let start: UnsafeMutableRawPointer
    package let byteCount: Int

    package init(byteCount: Int) {
        start = .allocate(byteCount: byteCount, alignment: 16)
        self.byteCount = byteCount
    }

    deinit {
        start.deallocate()
    }

    package var bytes: UnsafeMutableRawBufferPointer { UnsafeMutableRawBufferPointer(start: start, count: byteCount) }
}

extension File: ByteSource {}
