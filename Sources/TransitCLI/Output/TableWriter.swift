/// Writes a table. It measures the first rows and streams the rest, so its memory does not grow with them.
struct TableWriter<Row>: RowWriter {
    private static var sampleSize: Int { 5000 }
    private let columns: [Column<Row>]
    private let terminal: Terminal
    private let output: Output
    private var sample: [Row] = []
    private var table: Table<Row>?

    init(_ columns: [Column<Row>], on terminal: Terminal, to output: Output) {
        self.columns = columns
        self.terminal = terminal
        self.output = output
    }

    mutating func write(_ row: Row) throws {
        if let table { return try output.append(table.line(for: row), on: terminal) }
        sample.append(row)
        if sample.count == Self.sampleSize { try begin(isSample: true) }
    }

    mutating func finish() throws {
        if !sample.isEmpty { try begin(isSample: false) }
    }

    private mutating func begin(isSample: Bool) throws {
        let table = Table(columns, measuring: sample, isSample: isSample, width: terminal.width)
        try output.append(table.header, on: terminal)
        for row in sample { try output.append(table.line(for: row), on: terminal) }
        self.table = table
        sample = []
    }
}
