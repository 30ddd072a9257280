/// Writes a table. It measures the first rows and streams the rest, so its memory does not grow with them.
struct StreamedTable<Row>: RowWriter {
    private static var sampleSize: Int { 5000 }
    let layout: Layout<Row>
    let terminal: Terminal
    let output: Output
    var sample: [Row] = []
    var table: Table<Row>?

    mutating func write(_ row: Row) throws {
        if let table { return try table.write(row, to: output, on: terminal) }
        sample.append(row)
        if sample.count == Self.sampleSize { try begin(isSample: true) }
    }

    mutating func finish() throws {
        if !sample.isEmpty { try begin(isSample: false) }
        // A table that chooses its own columns never promised all fields.
        guard layout.columns == nil, let dropped = table?.dropped, !dropped.isEmpty else { return }
        let note = "No room for \(dropped.joined(separator: ", ")). --format jsonl shows everything."
        for line in TextLine.wrapping(note, to: terminal.width ?? .max, .dim) { try output.append(line, on: terminal) }
    }

    private mutating func begin(isSample: Bool) throws {
        let table = Table(layout.tableColumns, measuring: sample, isSample: isSample, width: terminal.width)
        for line in layout.heading(terminal) { try output.append(line, on: terminal) }
        try table.writeMeasuredRows(to: output, on: terminal)
        self.table = table
        sample = []
    }
}
