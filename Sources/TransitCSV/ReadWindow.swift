/// The part of a stream that is in memory. After it comes a line feed and a spare block, so scanning needs no bounds.
struct ReadWindow {
    /// Small enough to stay in the processor's cache.
    static var usualReadSize: Int { 1 << 17 }
    /// A row of the greatest length and its line ending.
    static var longestRow: Int { CSVLimits.rowBytes + 3 }

    private let source: any ByteSource
    private let storage: RawStorage = RawStorage(byteCount: 3 * longestRow + 2 * ByteBlock.size)
    private(set) var start: UnsafeMutableRawPointer
    private(set) var count: Int = 0
    private(set) var reachesEnd: Bool = false

    init(_ source: any ByteSource) {
        self.source = source
        start = storage.start
    }

    var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: count) }

    @inline(__always)
    mutating func advance(by length: Int) {
        start += length
        count &-= length
    }

    /// Makes the window hold at least `length` bytes, or all that are left. It reads ahead by as much again, so that
    /// moving the unread bytes to the front costs little for each row.
    mutating func extend(to length: Int) throws {
        guard count < length, !reachesEnd else { return }
        storage.start.copyMemory(from: start, byteCount: count)
        start = storage.start
        let wanted = max(2 * min(length, Self.longestRow + 1), Self.usualReadSize) - count
        let filled = try source.fill(UnsafeMutableRawBufferPointer(start: start + count, count: wanted))
        count += filled
        reachesEnd = filled < wanted
        // Old Windows tools end a file with Ctrl-Z.
        if reachesEnd, bytes.last == 0x1A { count -= 1 }
        (start + count).initializeMemory(as: UInt8.self, repeating: .lineFeed, count: ByteBlock.size + 1)
    }
}
