/// The general path: reads one row byte by byte, whatever its quotes. Bytes that are not UTF-8 become U+FFFD.
struct RowParser {
    struct Outcome {
        /// The bytes and lines that the row takes up, with its line ending.
        var length: Int = 0
        var lineCount: Int = 1
        var flaws: CSVRow.Flaws = []
    }

    private let separator: UInt8
    /// The last row's cells, one after another, not yet trimmed.
    private(set) var text: [UInt8] = []
    private(set) var cellEnds: [Int] = []
    /// Of the last row that had the flaw `notUTF8`.
    private(set) var firstCellNotUTF8: Int?
    private var position: Int = 0
    private var lineCount: Int = 1
    private var metLoneQuote: Bool = false
    /// Whether a lone quote came after a separator, where it may well have opened another cell.
    private var ranIntoNextCell: Bool = false

    init(separator: UInt8) {
        self.separator = separator
    }

    /// Reads the row at the start of `bytes`, whose end is taken for the end of the file.
    ///
    /// A row may span lines only if it then has `headerCellCount` cells. Otherwise one stray quote would swallow the
    /// rows after it.
    mutating func parse(_ bytes: UnsafeRawBufferPointer, headerCellCount: Int) -> Outcome {
        var outcome = Outcome()
        let isClosed = readCells(bytes, headerCellCount: headerCellCount)
        if isClosed { outcome.lineCount = lineCount }
        if !isClosed || (metLoneQuote && cellEnds.count != headerCellCount) {
            position = bytes.firstIndex(where: \.endsLine) ?? bytes.count
            let line = UnsafeRawBufferPointer(rebasing: bytes[..<position])
            if let cells = QuoteReading.cells(
                of: line, separator: separator, count: headerCellCount, allowsShortRow: isClosed && ranIntoNextCell)
            {
                setCells(cells)
            } else if !isClosed || ranIntoNextCell {
                setCells([Array(line)])
                outcome.flaws.insert(.unclosedQuote)
            }
        }
        outcome.length = position + bytes.lineEndingLength(at: position)
        let row = UnsafeRawBufferPointer(rebasing: bytes[..<position])
        if !row.isUTF8 {
            outcome.flaws.insert(.notUTF8)
            firstCellNotUTF8 = cells.firstIndex { !$0.withUnsafeBytes(\.isUTF8) }
            setCells(cells.map { Array(String(decoding: $0, as: UTF8.self).utf8) })
        }
        if row.contains(0) {
            outcome.flaws.insert(.nulBytes)
            setCells(cells.map { $0.filter { $0 != 0 } })
        }
        return outcome
    }

    /// The last row's cells as strings, for the few rows where speed does not matter.
    var strings: [String] {
        cells.map { cell in cell.withUnsafeBytes { String(decoding: $0.trimmed, as: UTF8.self) } }
    }

    private var cells: [ArraySlice<UInt8>] { zip([0] + cellEnds, cellEnds).map { text[$0..<$1] } }

    private mutating func setCells(_ cells: [[UInt8]]) {
        (text, cellEnds) = ([], [])
        for cell in cells {
            text += cell
            cellEnds.append(text.count)
        }
    }

    private mutating func readCells(_ bytes: UnsafeRawBufferPointer, headerCellCount: Int) -> Bool {
        text.removeAll(keepingCapacity: true)
        cellEnds.removeAll(keepingCapacity: true)
        (position, lineCount, metLoneQuote, ranIntoNextCell) = (0, 1, false, false)
        while true {
            position = skippingPadding(bytes, from: position)
            if position < bytes.count, bytes[position] == .quote {
                guard readQuotedCell(bytes) else { return false }
            } else {
                let start = position
                while !endsCell(bytes, at: position) { position += 1 }
                append(bytes, start..<position)
            }
            cellEnds.append(text.count)
            guard position < bytes.count, bytes[position] == separator else {
                return lineCount == 1 || cellEnds.count == headerCellCount
            }
            if lineCount > 1, cellEnds.count >= headerCellCount { return false }
            position += 1
        }
    }

    /// Reads from an opening quote to the end of its cell. False means that the value never closes.
    private mutating func readQuotedCell(_ bytes: UnsafeRawBufferPointer) -> Bool {
        let opening = position
        var (hasLoneQuote, spansLines) = (false, false)
        position += 1
        while true {
            let start = position
            let end = spansLines ? min(bytes.count, opening + CSVLimits.multilineValueBytes) : bytes.count
            while position < end, bytes[position] != .quote, !bytes[position].endsLine { position += 1 }
            guard position < end else { return false }
            if bytes[position].endsLine {
                guard !hasLoneQuote else { return false }
                position += bytes.lineEndingLength(at: position)
                append(bytes, start..<position)
                spansLines = true
                lineCount += 1
                continue
            }
            append(bytes, start..<position)
            position += 1
            // A writer that left one quote undoubled means a quote and then the end, in "say "hi"".
            if position < bytes.count, bytes[position] == .quote {
                text.append(.quote)
                position += 1
                if hasLoneQuote, closesCell(bytes) { return true }
            } else if closesCell(bytes) {
                return true
            } else {
                guard !spansLines else { return false }
                if bytes[position - 2] == separator { ranIntoNextCell = true }
                text.append(.quote)
                (hasLoneQuote, metLoneQuote) = (true, true)
            }
        }
    }

    /// If only padding is left of the cell, moves past it.
    private mutating func closesCell(_ bytes: UnsafeRawBufferPointer) -> Bool {
        let next = skippingPadding(bytes, from: position)
        guard endsCell(bytes, at: next) else { return false }
        position = next
        return true
    }

    private func endsCell(_ bytes: UnsafeRawBufferPointer, at index: Int) -> Bool {
        index == bytes.count || bytes[index] == separator || bytes[index].endsLine
    }

    private func skippingPadding(_ bytes: UnsafeRawBufferPointer, from start: Int) -> Int {
        var index = start
        while index < bytes.count, bytes[index].isPadding, bytes[index] != separator { index += 1 }
        return index
    }

    private mutating func append(_ bytes: UnsafeRawBufferPointer, _ range: Range<Int>) {
        text.append(contentsOf: UnsafeRawBufferPointer(rebasing: bytes[range]).assumingMemoryBound(to: UInt8.self))
    }
}

/// Other ways to find the end of a quoted cell, for a line whose writer did not double its inner quotes.
///
/// No one rule fits all such lines, so the header's number of cells decides between them.
enum QuoteReading: CaseIterable {
    /// A cell ends where its quotes have paired up: `"Alpha" North` and `"Hotel "Adler", North"`.
    case paired
    /// A cell ends at the first quote that a separator follows: `"Pier 5""`.
    case soonest

    /// The cells by the first reading that gives `count` of them, or with `allowsShortRow` by one that gives fewer.
    static func cells(of line: UnsafeRawBufferPointer, separator: UInt8, count: Int, allowsShortRow: Bool) -> [[UInt8]]?
    {
        let exact = allCases.lazy.compactMap { $0.cells(of: line, separator: separator) }.first { $0.count == count }
        guard exact == nil, allowsShortRow else { return exact }
        return paired.cells(of: line, separator: separator).flatMap { $0.count < count ? $0 : nil }
    }

    /// Nil where a cell never ends.
    private func cells(of line: UnsafeRawBufferPointer, separator: UInt8) -> [[UInt8]]? {
        var cells: [[UInt8]] = []
        var (cellStart, quoteCount) = (0, 0)
        var isQuoted = false
        for piece in line.split(separator: separator, omittingEmptySubsequences: false) {
            let text = UnsafeRawBufferPointer(rebasing: piece).trimmed
            if piece.startIndex == cellStart { (isQuoted, quoteCount) = (text.first == .quote, 0) }
            quoteCount += text.count { $0 == .quote }
            let hasEnded = self == .paired ? quoteCount % 2 == 0 : quoteCount > 1 && text.last == .quote
            guard hasEnded || !isQuoted else { continue }
            cells.append(Self.unwrapped(UnsafeRawBufferPointer(rebasing: line[cellStart..<piece.endIndex]).trimmed))
            cellStart = piece.endIndex + 1
        }
        return cellStart > line.count ? cells : nil
    }

    private static func unwrapped(_ cell: UnsafeRawBufferPointer) -> [UInt8] {
        guard cell.count > 1, cell.first == .quote, cell.last == .quote else { return Array(cell) }
        var text: [UInt8] = []
        var rest = cell.dropFirst().dropLast()
        while let byte = rest.popFirst() {
            text.append(byte)
            if byte == .quote, rest.first == .quote { rest.removeFirst() }
        }
        return text
    }
}
