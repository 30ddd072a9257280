package enum Format: String, CaseIterable, Sendable {
    case table
    case json
    case jsonl
    case csv
    case line
    case geojson
    case svg
    case html

    /// The formats for rows that have no place on a map.
    package static let plain: [Format] = [.table, .json, .jsonl, .csv, .line]

    /// Whether rows are written with their geometry.
    package var isMap: Bool { [.geojson, .svg, .html].contains(self) }
    /// Whether nothing but a layout's fields is written.
    package var isPlainData: Bool { [.json, .jsonl, .csv].contains(self) }
}

/// A format, and the choices that go with it.
package struct Presentation {
    private let format: Format
    private let terminal: Terminal
    /// For a picture, in place of its layout's.
    package var title: String?
    /// Whether CSV keeps a spreadsheet from taking a cell for a formula.
    package var guardsFormulas: Bool = true
    package var mostRowsInLine: Int = 3

    package init(_ format: Format, on terminal: Terminal) {
        self.format = format
        self.terminal = terminal
    }

    package func writer<Row>(for layout: Layout<Row>, to output: Output) -> any RowWriter<Row> {
        switch format {
        case .json: return JSONWriter(layout, framing: .array, to: output)
        case .jsonl: return JSONWriter(layout, framing: .objectPerLine, to: output)
        case .geojson: return GeoJSONWriter(layout, to: output)
        case .svg, .html:
            let title = title ?? layout.map.title ?? "Transit map"
            return PictureWriter(layout: layout, title: title, isPage: format == .html, output: output)
        case .csv: return SpreadsheetWriter(layout, guardsFormulas: guardsFormulas, on: terminal, to: output)
        case .line: return LineWriter(layout, mostRows: mostRowsInLine, to: output)
        case .table:
            guard let view = layout.view else { return TableWriter(layout, on: terminal, to: output) }
            return ViewWriter(view: view, terminal: terminal, output: output)
        }
    }
}

/// Writes rows in one format. It writes nothing before the first row, so that an early failure leaves no output.
package protocol RowWriter<Row> {
    associatedtype Row

    mutating func write(_ row: Row) throws
    mutating func finish() throws
}
