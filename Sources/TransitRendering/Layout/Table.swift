/// Columns measured on some rows and fitted to a width.
package struct Table<Row> {
    /// A column that is shown, with its cells in the rows that it was measured on.
    private final class Slot {
        let column: Column<Row>
        let cells: [Column<Row>.Cell]
        let alignment: TextLine.Alignment
        let naturalWidth: Int
        @exclusivity(unchecked) var width: Int

        init(_ column: Column<Row>, cells: [Column<Row>.Cell]) {
            self.column = column
            self.cells = cells
            alignment = cells.first { !$0.line.isEmpty }?.alignment ?? .left
            let widest = cells.reduce(TextLine(column.title).width) { max($0, $1.line.width) }
            naturalWidth = min(widest, Table.widestColumn)
            width = naturalWidth
        }

        var isEmpty: Bool { cells.allSatisfy { $0.line.isEmpty } }
        var allowsCutting: Bool { column.fit.allowsCutting && alignment == .left }

        var isWorthShowing: Bool {
            switch column.presence {
            case .always: return true
            case .ifFilled: return !isEmpty
            case .ifVaried:
                let first = cells.first?.line.rendered(with: .none)
                return cells.contains { $0.line.rendered(with: .none) != first }
            }
        }
    }

    private static var gap: Int { 2 }
    /// One huge cell must not have every other row padded to match.
    private static var widestColumn: Int { 1000 }

    private let limit: Int
    private let measuredCount: Int
    private var slots: [Slot]
    /// The room that is left beside the columns.
    private var spareWidth: Int = 0
    /// The titles of the columns that there was no room for. Empty columns are not listed.
    private(set) var dropped: [String] = []

    /// With `isSample`, more rows may follow, so no column is left out for what these have in it.
    init(_ columns: [Column<Row>], measuring rows: [Row], isSample: Bool = false, width: Int?) {
        limit = width ?? .max
        measuredCount = rows.count
        slots = columns.map { Slot($0, cells: rows.map($0.cell)) }.filter { isSample || $0.isWorthShowing }
        if width != nil { fit(isSample: isSample) }
        spareWidth = max(0, limit - self.width)
    }

    /// The whole of a table: its header, then its rows.
    package static func lines(_ columns: [Column<Row>], rows: [Row], width: Int?) -> [TextLine] {
        let table = Table(columns, measuring: rows, width: width)
        return [table.header] + rows.indices.map { index in table.line { $0.cells[index] } }
    }

    /// With their cells in the rows that the table was measured on.
    var shownColumns: [(title: String, alignment: TextLine.Alignment, cells: [TextLine])] {
        slots.map { ($0.column.title, $0.alignment, $0.cells.map(\.line)) }
    }

    /// Writes the header, and the rows that the table was measured on.
    func writeMeasuredRows(to output: Output, on terminal: Terminal) throws {
        try output.append(header, on: terminal)
        for index in 0..<measuredCount { try write(to: output, colors: terminal.colors) { $0.cells[index] } }
    }

    func write(_ row: Row, to output: Output, on terminal: Terminal) throws {
        try write(to: output, colors: terminal.colors) { $0.column.cell(row) }
    }

    private var header: TextLine {
        line { (TextLine($0.column.title, .bold), $0.alignment) }
    }

    private func line(of cell: (Slot) -> Column<Row>.Cell) -> TextLine {
        var line = TextLine()
        layOut(cell) { spaces, text in line += TextLine().padded(to: spaces) + text }
        return line
    }

    /// Long tables go straight to the output, since joining each row into a line would take most of their time.
    private func write(to output: Output, colors: Terminal.Colors, cell: (Slot) -> Column<Row>.Cell) throws {
        layOut(cell) { spaces, text in
            output.append(spaces: spaces)
            output.append(text.rendered(with: colors))
        }
        output.append(ascii: "\n")
        try output.flushIfFull()
    }

    /// Hands over each filled cell of a row, cut to fit, with the number of spaces before it.
    @inline(__always)
    private func layOut(_ cell: (Slot) -> Column<Row>.Cell, place: (_ spaces: Int, TextLine) -> Void) {
        var spare = spareWidth
        var (columnStart, textEnd) = (0, 0)
        for slot in slots where columnStart < limit {
            var (text, alignment) = cell(slot)
            // A cell that is wider than those measured takes up any spare room before it is cut.
            let extra = min(spare, max(0, text.width - slot.width))
            spare -= extra
            let room = min(slot.width + extra, limit - columnStart)
            if text.width > room {
                text =
                    slot.column.fit == .shortenedInMiddle ? text.truncatedInMiddle(to: room) : text.truncated(to: room)
            }
            if !text.isEmpty {
                let textStart = alignment == .left ? columnStart : columnStart + room - text.width
                place(textStart - textEnd, text)
                textEnd = textStart + text.width
            }
            columnStart += room + Self.gap
        }
    }

    private var width: Int {
        slots.reduce(Self.gap * max(0, slots.count - 1)) { $0 + $1.width }
    }

    private mutating func fit(isSample: Bool) {
        while let index = columnToDrop() {
            let slot = slots.remove(at: index)
            if isSample || !slot.isEmpty { dropped.insert(slot.column.title, at: 0) }
        }
        shorten(keeping: 8) { $0.allowsCutting }
        shorten(keeping: 4) { $0.alignment == .left }
    }

    /// Nil where the table fits once its long text is shortened a little, or has no column that it can do without.
    private func columnToDrop() -> Int? {
        for slot in slots { slot.width = slot.naturalWidth }
        guard width > limit else { return nil }
        if let index = slots.lastIndex(where: { $0.column.fit == .droppedFirst }) { return index }
        shorten(keeping: 24) { $0.allowsCutting }
        guard width > limit else { return nil }
        let droppable = slots.indices.dropFirst().filter { slots[$0].column.fit.allowsDropping }
        return droppable.last { slots[$0].isEmpty } ?? droppable.last
    }

    /// Narrows the widest of the chosen columns until the table fits or all are down to `floor`.
    private func shorten(keeping floor: Int, where isChosen: (Slot) -> Bool) {
        let chosen = slots.filter(isChosen)
        for slot in chosen { slot.width = min(slot.width, max(limit, floor)) }
        for _ in 0..<max(0, width - limit) {
            guard let widest = chosen.max(by: { $0.width < $1.width }), widest.width > floor else { return }
            widest.width -= 1
        }
    }
}
