import CTransitVector

/// The fast path: splits one line in place, if it is UTF-8 and its quotes only wrap whole cells.
struct PlainRowScanner {
    enum Outcome: Equatable {
        /// The line has `length` bytes before its ending.
        case row(length: Int, cellCount: Int)
        /// The line is for `RowParser`.
        case unusual
    }

    let separator: UInt8
    /// Has room for `mostCells`, and for a block's worth more.
    let cells: UnsafeMutablePointer<UnsafeRawBufferPointer>
    let mostCells: Int
    var trimsInsideQuotes: Bool = true

    /// There must be a line ending after `start`, and a readable block after that.
    @inline(__always)
    func scan(from start: UnsafeRawPointer) -> Outcome {
        var (blockStart, cellStart) = (start, start)
        var count = 0
        var oddBytes: UInt64 = 0
        while count < mostCells {
            let block = ByteBlock(start: blockStart)
            let endings = block.equal(to: .lineFeed, or: .carriageReturn)
            let firstEnding = endings & (0 &- endings)
            let inLine = firstEnding &- 1
            // Quotes, padding, NULs and all that is not ASCII need a second look.
            oddBytes |= block.notASCII(orBelow: .quote + 1) & inLine
            var cellEnds = (block.equal(to: separator) & inLine) | firstEnding
            while cellEnds != 0 {
                let cellEnd = blockStart + cellEnds.trailingZeroBitCount
                cells[count] = UnsafeRawBufferPointer(start: cellStart, count: cellEnd - cellStart)
                count &+= 1
                cellStart = cellEnd + 1
                cellEnds &= cellEnds &- 1
            }
            if endings != 0 {
                let line = UnsafeRawBufferPointer(start: start, count: cellStart - start &- 1)
                return oddBytes == 0 || tidy(line, cellCount: count)
                    ? .row(length: line.count, cellCount: count) : .unusual
            }
            blockStart += ByteBlock.size
        }
        return .unusual
    }

    /// Trims and unwraps the cells. False means that this is not enough to read the line.
    private func tidy(_ line: UnsafeRawBufferPointer, cellCount: Int) -> Bool {
        guard let start = line.baseAddress else { return false }
        var quoteCount = 0
        var (nuls, nulOrNotASCII): (UInt64, UInt64) = (0, 0)
        for offset in stride(from: 0, to: line.count, by: ByteBlock.size) {
            let block = ByteBlock(start: start + offset)
            let inLine: UInt64 = line.count &- offset >= ByteBlock.size ? .max : (1 &<< (line.count &- offset)) &- 1
            let quotes = block.equal(to: .quote) & inLine
            if quotes != 0 { quoteCount &+= quotes.nonzeroBitCount }
            nuls |= block.equal(to: 0) & inLine
            nulOrNotASCII |= block.notASCII(orBelow: 1) & inLine
        }
        guard nulOrNotASCII == 0 || (nuls == 0 && line.isUTF8) else { return false }
        for index in 0..<cellCount {
            var cell = cells[index].trimmed
            if quoteCount > 0, cell.count >= 2, cell[0] == .quote, cell[cell.count &- 1] == .quote {
                cell = UnsafeRawBufferPointer(rebasing: cell[1..<cell.count &- 1])
                if trimsInsideQuotes { cell = cell.trimmed }
                quoteCount &-= 2
            }
            cells[index] = cell
        }
        return quoteCount == 0
    }
}

/// Sixty-four bytes, compared all at once. Bit N of a result stands for byte N.
struct ByteBlock {
    static var size: Int { 64 }

    /// All 64 bytes must be readable.
    let start: UnsafeRawPointer

    @inline(__always)
    func equal(to byte: UInt8) -> UInt64 {
        equal(to: byte, or: byte)
    }

    @inline(__always)
    func equal(to first: UInt8, or second: UInt8) -> UInt64 {
        transit_bytes_equal(start, Int8(bitPattern: first), Int8(bitPattern: second))
    }

    /// The bytes that are below `byte`, or are not ASCII.
    @inline(__always)
    func notASCII(orBelow byte: UInt8) -> UInt64 {
        transit_bytes_below(start, Int8(bitPattern: byte))
    }
}
