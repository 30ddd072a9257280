/// Reads comma-separated UTF-8 as it was written, for those who judge a file.
///
/// Unlike `CSVReader` it guesses and mends nothing. The header is a row like any other, each row has the cells that
/// its line has, and quotes keep the spaces inside them. Bytes that are not UTF-8 become U+FFFD.
package struct LiteralCSVReader {
    /// Where reading stopped, since a cell has too many characters. Mostly its quote was never closed.
    package struct OverlongCell: Error {
        package let line: Int
        /// Counting from 0.
        package let column: Int
        /// Of the row's first byte.
        package let offset: Int
        package let beginning: String
    }

    /// What is kept of a row. It may have more cells than this, but no header has.
    private static var keptCells: Int { CSVLimits.columns + 1 }

    private var window: ReadWindow
    private let scanner: PlainRowScanner
    private var parser: LiteralRowParser
    private let cellStorage: RawStorage
    /// A byte that is not UTF-8 becomes three.
    private let textStorage: RawStorage = RawStorage(byteCount: 3 * (ReadWindow.longestRow + 1))
    private let longestPlainLine: Int
    private var nextLine: Int = 1
    private var offset: Int = 0

    /// `longestCell` counts UTF-16 units.
    package init(_ source: any ByteSource, longestCell: Int) throws {
        let head = try source.read(upTo: 3)
        window = ReadWindow(head == [0xEF, 0xBB, 0xBF] ? source : PrefixedSource(head[...], then: source))
        parser = LiteralRowParser(longestCell: longestCell)
        longestPlainLine = min(longestCell, CSVLimits.rowBytes)
        let capacity = Self.keptCells + ByteBlock.size
        cellStorage = RawStorage(byteCount: capacity * MemoryLayout<UnsafeRawBufferPointer>.stride)
        scanner = PlainRowScanner(
            separator: UInt8(ascii: ","),
            cells: cellStorage.start.bindMemory(to: UnsafeRawBufferPointer.self, capacity: capacity),
            mostCells: CSVLimits.columns, trimsInsideQuotes: false)
    }

    /// The next row, or nil at the end. Blank lines are passed over, unless one has spaces and ends the file.
    package mutating func next() throws -> CSVRow? {
        while true {
            if window.count == 0 {
                try window.extend(to: 1)
                if window.count == 0 { return nil }
            }
            guard case .row(let length, let count) = scanner.scan(from: window.start), length <= longestPlainLine else {
                return try parseRow()
            }
            // The line's ending takes up to three bytes to make out.
            guard length &+ 3 <= window.count || window.reachesEnd else {
                try window.extend(to: length + 3)
                continue
            }
            let row = CSVRow(cells: scanner.cells, count: count, line: nextLine, flaws: [])
            let isBlank = count == 1 && length < window.count && window.bytes.prefix(length).allSatisfy(\.isPadding)
            advance(by: length &+ window.bytes.lineEndingLength(at: length), lines: 1)
            if !isBlank { return row }
        }
    }

    @inline(__always)
    private mutating func advance(by length: Int, lines: Int) {
        window.advance(by: length)
        offset &+= length
        nextLine &+= lines
    }

    private mutating func parseRow() throws -> CSVRow {
        try window.extend(to: ReadWindow.longestRow + 1)
        let bytes = UnsafeRawBufferPointer(rebasing: window.bytes.prefix(ReadWindow.longestRow + 1))
        let line = nextLine
        guard parser.parse(bytes) else {
            let beginning = String(decoding: parser.text[(parser.cellEnds.last ?? 0)...].prefix(200), as: UTF8.self)
            throw OverlongCell(line: line, column: parser.cellEnds.count, offset: offset, beginning: beginning)
        }
        guard parser.length <= CSVLimits.rowBytes else { throw CSVError.rowTooLong(line: line) }
        advance(by: parser.length + bytes.lineEndingLength(at: parser.length), lines: parser.lineCount)
        parser.text.withUnsafeBytes(textStorage.bytes.copyMemory(from:))
        var start = 0
        for (index, end) in parser.cellEnds.prefix(Self.keptCells).enumerated() {
            scanner.cells[index] = UnsafeRawBufferPointer(start: textStorage.start + start, count: end - start)
            start = end
        }
        return CSVRow(cells: scanner.cells, count: min(parser.cellEnds.count, Self.keptCells), line: line, flaws: [])
    }
}

/// The general path of `LiteralCSVReader`: reads one row byte by byte.
struct LiteralRowParser {
    private static var comma: UInt8 { UInt8(ascii: ",") }

    /// The last row's cells, one after another.
    private(set) var text: [UInt8] = []
    private(set) var cellEnds: [Int] = []
    /// The bytes that the last row takes up, without its line ending.
    private(set) var length: Int = 0
    private(set) var lineCount: Int = 1
    private let longestCell: Int

    init(longestCell: Int) {
        self.longestCell = longestCell
    }

    /// Reads the row at the start of `bytes`. False means that it stopped at a cell which is too long.
    mutating func parse(_ bytes: UnsafeRawBufferPointer) -> Bool {
        text.removeAll(keepingCapacity: true)
        cellEnds.removeAll(keepingCapacity: true)
        (length, lineCount) = (0, 1)
        while true {
            let start = text.count
            length = Self.skippingPadding(bytes, from: length)
            if length < bytes.count, bytes[length] == .quote {
                readQuotedCell(bytes)
            } else {
                readBareCell(bytes, from: length)
            }
            guard finishCell(from: start) else { return false }
            guard length < bytes.count, bytes[length] == Self.comma else { return true }
            length += 1
        }
    }

    private mutating func readBareCell(_ bytes: UnsafeRawBufferPointer, from start: Int) {
        while !Self.endsCell(bytes, at: length) { length += 1 }
        text += UnsafeRawBufferPointer(rebasing: bytes[start..<length]).trimmed.assumingMemoryBound(to: UInt8.self)
    }

    /// A quote that neither is doubled nor ends the cell makes all its quotes text, up to the next comma.
    private mutating func readQuotedCell(_ bytes: UnsafeRawBufferPointer) {
        let (opening, start) = (length, text.count)
        length += 1
        while length < bytes.count {
            let byte = bytes[length]
            length += 1
            let following = length < bytes.count ? bytes[length] : nil
            if byte == .lineFeed || (byte == .carriageReturn && following != .lineFeed) { lineCount += 1 }
            if byte == .quote, following != .quote {
                length = Self.skippingPadding(bytes, from: length)
                if Self.endsCell(bytes, at: length) { return }
                text.removeLast(text.count - start)
                return readBareCell(bytes, from: opening)
            }
            text.append(byte)
            if byte == .quote { length += 1 }
        }
    }

    private mutating func finishCell(from start: Int) -> Bool {
        let isUTF8 = text.withUnsafeBytes { UnsafeRawBufferPointer(rebasing: $0[start...]).isUTF8 }
        if !isUTF8 || text.count - start > longestCell {
            let cell = String(decoding: text[start...], as: UTF8.self)
            guard cell.utf16.count <= longestCell else { return false }
            text.replaceSubrange(start..., with: cell.utf8)
        }
        cellEnds.append(text.count)
        return true
    }

    private static func endsCell(_ bytes: UnsafeRawBufferPointer, at index: Int) -> Bool {
        index == bytes.count || bytes[index] == comma || bytes[index].endsLine
    }

    private static func skippingPadding(_ bytes: UnsafeRawBufferPointer, from start: Int) -> Int {
        bytes[start...].firstIndex { !$0.isPadding } ?? bytes.count
    }
}
