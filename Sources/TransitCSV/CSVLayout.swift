/// Where a file's header is and what separates its cells, judged from its first lines.
struct CSVLayout: Equatable {
    var separator: UInt8 = UInt8(ascii: ",")
    /// The bytes and lines above the header.
    var offset: Int = 0
    var lineCount: Int = 0
    var hasTitleLines: Bool = false
    /// False for prose or binary data.
    var isTable: Bool = true

    static let sampleBytes: Int = 1 << 16
    private static let sampleLines: Int = 30
    private static let separators: [UInt8] = Array(",;\t".utf8)
    /// For a table of one column, whose commas are text: a control character that no text has.
    private static let noSeparator: UInt8 = 0x1F

    private typealias Line = (layout: CSVLayout, cells: [String])

    /// The header is the line with the most of `knownNames`, or else the first that reads like a header.
    static func detect(in sample: UnsafeRawBufferPointer, knownNames: Set<String>) -> CSVLayout {
        func knownCount(_ line: Line) -> Int { line.cells.count { knownNames.contains(HeaderName.normal($0)) } }
        if let first = lines(of: sample, separator: separators[0], limit: 1).first, knownCount(first) > 1 {
            return first.layout
        }
        let readings = separators.map { lines(of: sample, separator: $0, limit: sampleLines) }
        if let best = readings.joined().max(by: { knownCount($0) < knownCount($1) }), knownCount(best) > 0 {
            return best.layout
        }
        let headers = readings.compactMap(plausibleHeader(in:))
        // The highest wins, and of those the widest.
        func rank(_ line: Line) -> (Int, Int) { (line.layout.offset, -line.cells.count) }
        let header = headers.min { rank($0) < rank($1) }
        let wholeLines = lines(of: sample, separator: noSeparator, limit: sampleLines)
        guard let first = wholeLines.first else { return CSVLayout() }
        let mayBeList = readings[0].first?.cells.count == 1 && isList(wholeLines)
        guard let header else { return mayBeList ? first.layout : CSVLayout(isTable: false) }
        // What looks like a header below a title may be a list's first value.
        let isValue = mayBeList && header.layout.hasTitleLines && isPunctuated(header, in: sample)
        return isValue ? first.layout : header.layout
    }

    /// Whether a space follows the line's first separator, as in a sentence.
    private static func isPunctuated(_ line: Line, in sample: UnsafeRawBufferPointer) -> Bool {
        sample[line.layout.offset...].drop { $0 != line.layout.separator }.dropFirst().first == UInt8(ascii: " ")
    }

    /// The first line of two or more cells that reads like a header. Only narrower lines may stand above it.
    private static func plausibleHeader(in lines: [Line]) -> Line? {
        var widestAbove = 0
        for (index, line) in lines.enumerated() {
            // A spreadsheet pads a title with empty cells, and a data frame leaves its first column without a name.
            let width = line.cells.lastIndex { !$0.isEmpty }.map { $0 + 1 } ?? 0
            if width > max(1, widestAbove),
                isHeader(line.cells, above: lines[(index + 1)...].map(\.cells), isFirst: index == 0)
            {
                return line
            }
            widestAbove = max(widestAbove, width)
        }
        return nil
    }

    /// Prose has commas too, so the less the cells look like names, the better the rows below have to match them.
    private static func isHeader(_ cells: [String], above rows: [[String]], isFirst: Bool) -> Bool {
        let fitting = rows.filter { $0.dropFirst(cells.count).allSatisfy(\.isEmpty) }
        let wideCount = fitting.count { $0.count > 1 }
        guard isFirst || (wideCount > 0 && !cells.contains { Double($0) != nil }) else { return false }
        if isFirst, cells.allSatisfy({ isName($0, mostWords: 1) }) { return true }
        if cells.allSatisfy({ isName($0, mostWords: 6) }) { return wideCount * 2 >= rows.count }
        return isFirst && !rows.isEmpty && cells.allSatisfy { isName($0, mostWords: .max) }
            && rows.allSatisfy { $0.count == cells.count }
    }

    /// Whether the lines are a table of one column. Prose begins with a sentence, or with a heading and a blank line.
    private static func isList(_ lines: [Line]) -> Bool {
        let name = lines[0].cells[0]
        if isName(name, mostWords: 1) { return true }
        return lines.count > 1 && lines[1].layout.lineCount == lines[0].layout.lineCount + 1
            && isName(name, mostWords: 4) && !name.hasSuffix(".")
    }

    private static func isName(_ cell: String, mostWords: Int) -> Bool {
        cell.utf8.count <= 200 && !cell.utf8.contains { $0 < UInt8(ascii: "\t") }
            && cell.split(separator: " ").count <= mostWords
    }

    /// The first lines that are not empty.
    private static func lines(of sample: UnsafeRawBufferPointer, separator: UInt8, limit: Int) -> [Line] {
        var parser = RowParser(separator: separator)
        var layout = CSVLayout(separator: separator)
        var lines: [Line] = []
        while layout.offset < sample.count, lines.count < limit {
            // A value may span lines where its row is as wide as the one above, which could be the header.
            let rest = UnsafeRawBufferPointer(rebasing: sample[layout.offset...])
            let row = parser.parse(rest, headerCellCount: lines.last?.cells.count ?? 0)
            let cells = parser.strings
            if !cells.allSatisfy(\.isEmpty), !cells[0].hasPrefix("sep=") { lines.append((layout, cells)) }
            layout.offset += row.length
            layout.lineCount += 1
            layout.hasTitleLines = !lines.isEmpty
        }
        return lines
    }
}

/// The names in a file's header.
package enum HeaderName {
    /// A byte order mark, and what becomes of one that a program reads as Latin-1.
    private static let marks: [String] = ["\u{FEFF}", "\u{EF}\u{BB}\u{BF}"]

    /// A header's cell without what nobody meant as part of it: spaces of any kind around it, and the byte order mark
    /// that a program took for text, along with the quotes which that hid from it.
    static func cleaned(_ cell: String) -> String {
        var name = cell.unicodeScalars[...]
        while let mark = marks.first(where: { name.starts(with: $0.unicodeScalars) }) {
            name.removeFirst(mark.unicodeScalars.count)
            if name.first == "\"", name.dropFirst().last == "\"" { name = name.dropFirst().dropLast() }
        }
        while name.first.map(isSpace) == true { name.removeFirst() }
        while name.last.map(isSpace) == true { name.removeLast() }
        return String(name)
    }

    /// A header as a program would spell it: `Stop ID` is `stop_id`.
    package static func normal(_ header: String) -> String {
        let bytes = cleaned(header).lowercased().utf8.map { " -".utf8.contains($0) ? UInt8(ascii: "_") : $0 }
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func isSpace(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.generalCategory == .spaceSeparator || scalar == "\u{200B}"
    }
}
