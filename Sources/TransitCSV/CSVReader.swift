/// Reads separated values from a stream, a row at a time, as forgivingly as can be done without guessing.
///
/// Rows that are blank are passed over, and short ones are filled up with empty cells.
/// It is a struct only to spare its hot path the exclusivity checks of a class: copies share one stream.
@usableFromInline
package struct CSVReader {
    /// The header's cells. Empty for a file with no lines, or one that is not a table.
    package private(set) var header: [String] = []
    package private(set) var headerFlaws: CSVRow.Flaws = []
    package let isTable: Bool
    /// The header's line, counting from 1.
    package let headerLine: Int
    /// Whether there is text above the header, other than a `sep=` line.
    package let hasTitleLines: Bool
    /// A comma, a semicolon or a tab, unless the file has only one column.
    package let separator: UInt8

    private var window: ReadWindow
    private let scanner: PlainRowScanner
    private var parser: RowParser
    private let cellStorage: RawStorage
    /// Holds the cells of a row that `parser` has read. A byte that is not UTF-8 becomes three.
    private let textStorage: RawStorage = RawStorage(byteCount: 3 * ReadWindow.longestRow)
    /// Whether something says that the text is UTF-8. Otherwise a bad byte most likely means another encoding.
    private let isEncodingKnown: Bool
    private var nextLine: Int
    private var columnCount: Int = 0
    private var headerCellCount: Int = 0
    /// Whether the last row had more cells than the header, even blank ones.
    package private(set) var rowIsLong: Bool = false

    /// `knownNames`, as `HeaderName.normal` gives them, help to find the header. `usesFastPath` is for tests, which check
    /// that it makes no difference.
    package init(_ text: DecodedText, knownNames: Set<String> = [], usesFastPath: Bool = true) throws {
        var window = ReadWindow(text.utf8)
        try window.extend(to: CSVLayout.sampleBytes)
        let sample = UnsafeRawBufferPointer(rebasing: window.bytes.prefix(CSVLayout.sampleBytes))
        self.init(
            window, layout: CSVLayout.detect(in: sample, knownNames: knownNames),
            isEncodingKnown: text.isEncodingKnown, usesFastPath: usesFastPath)
        try readHeader()
    }

    private init(_ window: ReadWindow, layout: CSVLayout, isEncodingKnown: Bool, usesFastPath: Bool) {
        self.window = window
        self.isEncodingKnown = isEncodingKnown
        isTable = layout.isTable
        headerLine = layout.lineCount + 1
        hasTitleLines = layout.hasTitleLines
        nextLine = headerLine
        separator = layout.separator
        parser = RowParser(separator: layout.separator)
        let capacity = CSVLimits.columns + 1 + ByteBlock.size
        cellStorage = RawStorage(byteCount: capacity * MemoryLayout<UnsafeRawBufferPointer>.stride)
        scanner = PlainRowScanner(
            separator: layout.separator,
            cells: cellStorage.start.bindMemory(to: UnsafeRawBufferPointer.self, capacity: capacity),
            mostCells: usesFastPath ? CSVLimits.columns : 0)
        self.window.advance(by: layout.offset)
    }

    /// The first cell with a bad byte, in the last row with the flaw `notUTF8`.
    package var firstCellNotUTF8: Int? { parser.firstCellNotUTF8 }

    /// The next row, or nil at the end.
    @usableFromInline
    package mutating func next() throws -> CSVRow? {
        while true {
            if window.count == 0 {
                try window.extend(to: 1)
                if window.count == 0 { return nil }
            }
            let line = nextLine
            var flaws: CSVRow.Flaws = []
            var cellCount: Int
            if case .row(let length, let count) = scanner.scan(from: window.start) {
                guard length <= CSVLimits.rowBytes else { throw CSVError.rowTooLong(line: line) }
                // The line's ending takes up to three bytes to make out.
                guard length &+ 3 <= window.count || window.reachesEnd else {
                    try window.extend(to: length + 3)
                    continue
                }
                window.advance(by: length &+ window.bytes.lineEndingLength(at: length))
                nextLine &+= 1
                cellCount = count
                rowIsLong = count > columnCount
            } else {
                try window.extend(to: ReadWindow.longestRow + 1)
                flaws = try parseRow()
                cellCount = takeParsedCells()
                rowIsLong = parser.cellEnds.count > columnCount
            }
            if cellCount > columnCount, hasFilledCell(in: columnCount..<cellCount) { flaws.insert(.extraCells) }
            guard hasFilledCell(in: 0..<cellCount) else { continue }
            // A table that was copied out of Markdown ends in a fence.
            if cellCount == 1, columnCount > 1, scanner.cells[0].elementsEqual("```".utf8) { continue }
            while cellCount < columnCount {
                scanner.cells[cellCount] = UnsafeRawBufferPointer(start: nil, count: 0)
                cellCount &+= 1
            }
            return CSVRow(cells: scanner.cells, count: columnCount, line: line, flaws: flaws)
        }
    }

    @inline(__always)
    private func hasFilledCell(in range: Range<Int>) -> Bool {
        for index in range where !scanner.cells[index].isEmpty { return true }
        return false
    }

    private mutating func readHeader() throws {
        guard isTable, window.count > 0 else { return }
        // A header is one line. If that is in the window, reading further ahead would only cost time.
        if !window.bytes.dropLast(2).contains(where: \.endsLine) { try window.extend(to: ReadWindow.longestRow + 1) }
        headerFlaws = try parseRow()
        header = parser.strings.map(HeaderName.cleaned)
        headerCellCount = header.count
        while header.count > CSVLimits.columns, header.last?.isEmpty == true { header.removeLast() }
        guard header.count <= CSVLimits.columns else { throw CSVError.tooManyColumns }
        columnCount = header.count
    }

    private mutating func parseRow() throws -> CSVRow.Flaws {
        let bytes = UnsafeRawBufferPointer(rebasing: window.bytes.prefix(ReadWindow.longestRow + 1))
        let row = parser.parse(bytes, headerCellCount: headerCellCount)
        let endingLength = bytes[..<row.length].suffix(3).reversed().prefix(while: \.endsLine).count
        guard row.length - endingLength <= CSVLimits.rowBytes else { throw CSVError.rowTooLong(line: nextLine) }
        guard isEncodingKnown || !row.flaws.contains(.notUTF8) else { throw CSVError.notUTF8(line: nextLine) }
        window.advance(by: row.length)
        nextLine += row.lineCount
        return row.flaws
    }

    /// Points the cells at the parser's text, and returns their number. Beyond the header, only the first filled cell
    /// is kept, which is enough to show that the row is too long.
    private func takeParsedCells() -> Int {
        parser.text.withUnsafeBytes(textStorage.bytes.copyMemory(from:))
        var (count, start) = (0, 0)
        for end in parser.cellEnds where count <= columnCount {
            let cell = UnsafeRawBufferPointer(start: textStorage.start + start, count: end - start).trimmed
            start = end
            guard count < columnCount || !cell.isEmpty else { continue }
            scanner.cells[count] = cell
            count += 1
        }
        return count
    }
}
