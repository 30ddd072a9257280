import TransitModel

/// Writes rows as CSV that is safe to open in a spreadsheet.
struct SpreadsheetWriter<Row>: RowWriter {
    private let names: [String]
    private let values: [(Row) -> Datum]
    private let cells: CellWriter
    private var hasHeader: Bool = false

    init(_ layout: Layout<Row>, guardsFormulas: Bool, on terminal: Terminal, to output: Output) {
        names = layout.fields.map { $0.name }
        values = layout.fields.map { $0.value }
        cells = CellWriter(
            columnCount: names.count, guardsFormulas: guardsFormulas, showsControls: terminal.isInteractive,
            output: output)
    }

    mutating func write(_ row: Row) {
        if !hasHeader { writeHeader() }
        for column in 0..<cells.columnCount { cells.append(values[column](row), in: column) }
        cells.endRow()
    }

    mutating func finish() {
        if !hasHeader { writeHeader() }
    }

    private mutating func writeHeader() {
        for (column, name) in names.enumerated() { cells.append(.text(name), in: column) }
        cells.endRow()
        hasHeader = true
    }
}

/// The work for each cell. It is not generic, since generic code would look up its types' metadata for every row.
private struct CellWriter {
    let columnCount: Int
    let guardsFormulas: Bool
    /// A file keeps every character, but a terminal would obey some.
    let showsControls: Bool
    let output: Output

    func append(_ value: Datum, in column: Int) {
        if column > 0 { output.append(ascii: ",") }
        switch value {
        case .integer(let number): output.append(number)
        case .real(let number): output.append(number.description)
        case .text(let text): append(text: text)
        default: append(text: value.cellText ?? "")
        }
    }

    func endRow() {
        output.append(ascii: "\n")
    }

    private func append(text: String) {
        var text = showsControls ? text.withVisibleControls : text
        text.withUTF8 { bytes in
            // Readers pass over a blank line, so a lone empty cell is quoted.
            let isQuoted = bytes.contains(where: Self.needsQuotes) || (bytes.isEmpty && columnCount == 1)
            if isQuoted { output.append(ascii: "\"") }
            if guardsFormulas, let first = bytes.first, Self.startsFormula(first) { output.append(ascii: "'") }
            guard isQuoted else { return output.append(bytes) }
            for byte in bytes {
                if byte == UInt8(ascii: "\"") { output.append(byte) }
                output.append(byte)
            }
            output.append(ascii: "\"")
        }
    }

    private static func needsQuotes(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case ",", "\"", "\n", "\r": true
        default: false
        }
    }

    private static func startsFormula(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "=", "+", "-", "@", "\t", "\r": true
        default: false
        }
    }
}
