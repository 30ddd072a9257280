import TransitSystem

/// Where the bytes of a response go.
protocol HTTPBody: AnyObject {
    func append(_ bytes: UnsafeRawBufferPointer) throws
    /// Drops what a failed attempt left.
    func reset() throws
}

final class MemoryBody: HTTPBody {
    private(set) var bytes: [UInt8] = []

    func append(_ bytes: UnsafeRawBufferPointer) {
        self.bytes.append(contentsOf: bytes)
    }

    func reset() {
        bytes = []
    }
}

extension File: HTTPBody {
    func append(_ bytes: UnsafeRawBufferPointer) throws {
        try write(bytes)
    }

    func reset() throws {
        guard ftruncate(descriptor, 0) == 0, lseek(descriptor, 0, SEEK_SET) == 0 else {
            throw SystemError("write \(path)")
        }
    }
}
