import TransitCSV
import TransitSystem

/// Gathers records that arrive in any order, and gives them back group by group, in bounded memory.
///
/// Records go into one buffer, as a chain of segments for each group. A full buffer is written to a file in group
/// order, and those runs are merged at the end.
struct GroupSpool {
    private struct Segment: BitwiseCopyable {
        var length: Int32 = 0
        var next: Int32 = GroupSpool.none
    }

    private static var none: Int32 { -1 }
    private static var headerSize: Int { MemoryLayout<Segment>.size }

    private let workspace: Workspace
    private let cancellation: Cancellation
    private let buffer: RawStorage
    private var used: Int = 0
    private var chains: [(first: Int32, last: Int32)] = []
    /// The group whose segment ends the buffer, and so can still grow.
    private var open: (group: Int, offset: Int) = (-1, 0)
    private var spill: SpillFile?

    /// No record may be longer than half of `memoryLimit`.
    init(memoryLimit: Int, workspace: Workspace, cancellation: Cancellation) {
        buffer = RawStorage(byteCount: memoryLimit)
        self.workspace = workspace
        self.cancellation = cancellation
    }

    @inline(__always)
    mutating func add(_ record: some BitwiseCopyable, to group: Int) throws {
        try withUnsafeBytes(of: record) { try add(bytes: $0, to: group) }
    }

    @inline(__always)
    mutating func add(bytes: Bytes, to group: Int) throws {
        guard let start = bytes.baseAddress else { return }
        if used + Self.headerSize + bytes.count > buffer.byteCount { try spillBuffer() }
        if group != open.group { openSegment(for: group) }
        (buffer.start + used).copyMemory(from: start, byteCount: bytes.count)
        used += bytes.count
    }

    /// Calls `body` for each group in ascending order, with its records joined in the order that they came.
    /// A group of more than `byteLimit` bytes is cut off there.
    mutating func forEachGroup(byteLimit: Int = .max, _ body: (Int, Bytes) throws -> Void) throws {
        closeSegment()
        var runs = try spill?.runs() ?? []
        var records: [UInt8] = []
        for group in chains.indices {
            try cancellation.check()
            records.removeAll(keepingCapacity: true)
            for index in runs.indices where runs[index].nextGroup == group {
                try runs[index].appendNextGroup(to: &records)
                if records.count > byteLimit { records.removeLast(records.count - byteLimit) }
            }
            forEachSegment(of: group) { records.append(contentsOf: $0.assumingMemoryBound(to: UInt8.self)) }
            if !records.isEmpty {
                try records.withUnsafeBytes { try body(group, Bytes(rebasing: $0.prefix(byteLimit))) }
            }
        }
    }

    private subscript(offset: Int) -> Segment {
        get { buffer.start.loadUnaligned(fromByteOffset: offset, as: Segment.self) }
        nonmutating set { buffer.start.storeBytes(of: newValue, toByteOffset: offset, as: Segment.self) }
    }

    private mutating func openSegment(for group: Int) {
        closeSegment()
        if group >= chains.count {
            chains += repeatElement((first: Self.none, last: Self.none), count: group + 1 - chains.count)
        }
        let last = chains[group].last
        if last == Self.none { chains[group].first = Int32(used) } else { self[Int(last)].next = Int32(used) }
        chains[group].last = Int32(used)
        open = (group, used)
        used += Self.headerSize
    }

    private mutating func closeSegment() {
        guard open.group >= 0 else { return }
        self[open.offset] = Segment(length: Int32(used - open.offset - Self.headerSize))
        open.group = -1
    }

    @inline(__always)
    private func forEachSegment(of group: Int, _ body: (Bytes) throws -> Void) rethrows {
        var offset = chains[group].first
        while offset != Self.none {
            let segment = self[Int(offset)]
            try body(Bytes(start: buffer.start + Int(offset) + Self.headerSize, count: Int(segment.length)))
            offset = segment.next
        }
    }

    private mutating func spillBuffer() throws {
        closeSegment()
        var file = try spill.take() ?? SpillFile(workspace.createFile())
        for group in chains.indices where chains[group].first != Self.none {
            try cancellation.check()
            try file.append(group: group) { records in
                forEachSegment(of: group) { records.append(contentsOf: $0.assumingMemoryBound(to: UInt8.self)) }
            }
            chains[group] = (Self.none, Self.none)
        }
        try file.endRun()
        spill = file
        used = 0
    }
}
