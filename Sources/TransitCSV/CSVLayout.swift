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

    private typealias Line = (layout: CSVLayout, cells: [String])

    /// The header is the line with the most of `knownNames`, or else the first that reads like a header.
    static func detect(in sample: UnsafeRawBufferPointer, knownNames: Set<String>) -> CSVLayout {
        func knownCount(_ line: Line) -> Int { line.cells.count { knownNames.contains(CSVReader.normalName(of: $0)) } }
        if let first = lines(of: sample, separator: separators[0], limit: 1).first, knownCount(first) > 1 {
            return first.layout
        }
        let readings = separators.map { lines(of: sample, separator: $0, limit: sampleLines) }
        if let best = readings.joined().max(by: { knownCount($0) < knownCount($1) }), knownCount(best) > 0 {
            return best.layout
        }
        let headers = readings.compactMap(plausibleHeader(in:))
        let header = headers.min { ($0.layout.offset, $1.cells.count) < ($1.layout.offset, $0.cells.count) }
        if let header { return header.layout }
        guard let first = readings[0].first else { return CSVLayout() }
        return first.cells.count == 1 && isName(first.cells[0], mostWords: 1) ? first.layout : CSVLayout(isTable: false)
    }

    /// The first line of two or more names, if the lines below it mostly have cells and fit under it.
    private static func plausibleHeader(in lines: [Line]) -> Line? {
        lines.indices.lazy.filter { index in
            let cells = lines[index].cells
            let below = lines[(index + 1)...]
            let fitting = below.count { $0.cells.count > 1 && $0.cells.dropFirst(cells.count).allSatisfy(\.isEmpty) }
            let areNames = cells.allSatisfy { isName($0, mostWords: 6) } && cells.count { !$0.isEmpty } > 1
            // One line of prose may have a comma, so a lone line counts only at the top.
            return areNames && fitting * 2 >= below.count && (index == 0 || fitting > 0)
        }.first.map { lines[$0] }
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
