/// Writes the first rows on one line, for a status bar. With no rows the line is empty, which clears the bar.
struct LineWriter<Row>: RowWriter {
    private let layout: Layout<Row>
    private let mostRows: Int
    private let output: Output
    private var rows: [Row] = []

    init(_ layout: Layout<Row>, mostRows: Int, to output: Output) {
        self.layout = layout
        self.mostRows = mostRows
        self.output = output
    }

    mutating func write(_ row: Row) {
        if rows.count < mostRows { rows.append(row) }
    }

    func finish() {
        var summaries = layout.summary.map { rows.map($0) } ?? joinedCells
        if let caveat = layout.caveat, !summaries.isEmpty { summaries.append(caveat) }
        output.append(summaries.joined(separator: " | ").withVisibleControls)
        output.append(ascii: "\n")
    }

    private var joinedCells: [String] {
        let columns = layout.tableColumns.filter { $0.presence != .ifVaried }
        return rows.map { row in
            columns.flatMap { $0.cell(row).line.rendered(with: .none).split(separator: " ") }.joined(separator: " ")
        }
    }
}
