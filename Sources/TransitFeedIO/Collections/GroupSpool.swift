import CTransitVector
import TransitCSV
import TransitSystem

/// Gathers records that arrive in any order, and gives them back group by group, in bounded memory.
///
/// Records go into one buffer as they come. A full buffer is written to a file in group order, and those runs are
/// merged at the end.
@usableFromInline
package struct GroupSpool {
    /// Records of one group that came one after another. They end where the next segment starts.
    private struct Segment {
        let group: Int32
        let start: Int32
    }

    private let workspace: Workspace
    private let cancellation: Cancellation
    private let storage: RawStorage
    @usableFromInline let buffer: UnsafeMutableRawBufferPointer
    @usableFromInline var used: Int = 0
    private var segments: [Segment] = []
    @usableFromInline var lastGroup: Int = -1
    private var groupCount: Int = 0
    private var spill: SpillFile?

    /// No record may be longer than `memoryLimit`.
    package init(memoryLimit: Int, workspace: Workspace, cancellation: Cancellation) {
        storage = RawStorage(byteCount: memoryLimit)
        buffer = storage.bytes
        self.workspace = workspace
        self.cancellation = cancellation
    }

    @inlinable @inline(__always)
    package mutating func add(_ record: some BitwiseCopyable, to group: Int) throws {
        try withUnsafeBytes(of: record) { try add(bytes: $0, to: group) }
    }

    @inlinable @inline(__always)
    package mutating func add(bytes: Bytes, to group: Int) throws {
        guard let start = bytes.baseAddress, let room = buffer.baseAddress else { return }
        if used + bytes.count > buffer.count { try spillBuffer() }
        if group != lastGroup { beginSegment(of: group) }
        (room + used).copyMemory(from: start, byteCount: bytes.count)
        used += bytes.count
    }

    @usableFromInline
    mutating func beginSegment(of group: Int) {
        segments.append(Segment(group: Int32(group), start: Int32(used)))
        (lastGroup, groupCount) = (group, max(groupCount, group + 1))
    }

    /// Calls `body` for each group in ascending order, with its records joined in the order that they came.
    /// A group of more than `byteLimit` bytes is cut off there.
    @usableFromInline
    package mutating func forEachGroup(byteLimit: Int = .max, _ body: (Int, Bytes) throws -> Void) throws {
        let buffered = segmentsByGroup
        var runs = try spill?.runs() ?? []
        var records: [UInt8] = []
        for group in 0..<groupCount {
            try cancellation.check()
            records.removeAll(keepingCapacity: true)
            for index in runs.indices where runs[index].nextGroup == group {
                try runs[index].appendNextGroup(to: &records)
                if records.count > byteLimit { records.removeLast(records.count - byteLimit) }
            }
            append(group, of: buffered, to: &records)
            if !records.isEmpty {
                try records.withUnsafeBytes { try body(group, Bytes(rebasing: $0.prefix(byteLimit))) }
            }
        }
    }

    /// Where in the buffer each group's records are.
    private var segmentsByGroup: Lists<Range<Int32>> {
        Lists(count: segments.count, listCount: groupCount, list: { Int(segments[$0].group) }) {
            segments[$0].start..<($0 + 1 < segments.count ? segments[$0 + 1].start : Int32(used))
        }
    }

    @inline(__always)
    private func append(_ group: Int, of buffered: Lists<Range<Int32>>, to records: inout [UInt8]) {
        for place in buffered.indices(of: group) {
            // Scattered segments would each wait for memory, so those a little further on are fetched meanwhile.
            let (segment, coming) = (
                buffered.elements[place], buffered.elements[min(place + 24, buffered.elements.count - 1)]
            )
            transit_prefetch(storage.start + Int(coming.lowerBound))
            transit_prefetch(storage.start + Int(coming.upperBound) - 1)
            let bytes = Bytes(start: storage.start + Int(segment.lowerBound), count: segment.count)
            records.append(contentsOf: bytes.assumingMemoryBound(to: UInt8.self))
        }
    }

    @usableFromInline
    mutating func spillBuffer() throws {
        let buffered = segmentsByGroup
        var file = try spill.take() ?? SpillFile(workspace.createFile())
        for group in 0..<groupCount where !buffered.indices(of: group).isEmpty {
            try cancellation.check()
            try file.append(group: group) { append(group, of: buffered, to: &$0) }
        }
        try file.endRun()
        spill = file
        segments.removeAll(keepingCapacity: true)
        (used, lastGroup) = (0, -1)
    }
}
