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
