import TransitModel

/// A row of a trip or a shape, whose key is its group and its sequence number.
@usableFromInline
package protocol SequencedRecord: BitwiseCopyable {
    var sequence: Int { get }
    var line: Int { get }
}

extension Array where Element: BitwiseCopyable {
    /// Appends the elements whose bytes these are.
    @inlinable
    package mutating func append(bytes: Bytes) {
        let stride = MemoryLayout<Element>.stride
        reserveCapacity(count + bytes.count / stride)
        for index in 0..<bytes.count / stride {
            append(bytes.loadUnaligned(fromByteOffset: index * stride, as: Element.self))
        }
    }
}

extension Array where Element: SequencedRecord {
    /// Puts the rows in order. Those with the same sequence number stay, in the file's order. False if there was no need.
    @inlinable @discardableResult
    package mutating func sortKeepingRepeats() -> Bool {
        guard indices.dropFirst().contains(where: { self[$0 - 1].sequence >= self[$0].sequence }) else { return false }
        sort { $0.sequence != $1.sequence ? $0.sequence < $1.sequence : $0.line < $1.line }
        return true
    }

    /// Puts the rows in order. Of those with the same sequence number, the first in the file stays.
    @inlinable
    package mutating func sortBySequence(onDuplicate: (Element) -> Void) {
        guard sortKeepingRepeats() else { return }
        var kept = 0
        for index in indices.dropFirst() {
            if self[index].sequence == self[kept].sequence {
                onDuplicate(self[index])
            } else {
                kept += 1
                self[kept] = self[index]
            }
        }
        removeLast(count - kept - 1)
    }
}

extension GroupSpool {
    /// For a spool of one type of record: hands `body` each group's rows, in the order that they came.
    @inlinable
    package mutating func forEachGroup<Record: SequencedRecord>(
        of type: Record.Type, in file: String, _ body: (Int, inout [Record]) throws -> Void
    ) throws {
        var rows: [Record] = []
        try forEachGroup(byteLimit: (FeedLimits.rowsInGroup + 1) * MemoryLayout<Record>.stride) { group, bytes in
            rows.removeAll(keepingCapacity: true)
            rows.append(bytes: bytes)
            guard rows.count <= FeedLimits.rowsInGroup else {
                throw TransitError.tooManyRowsInGroup(in: file, line: rows[0].line)
            }
            try body(group, &rows)
        }
    }
}
