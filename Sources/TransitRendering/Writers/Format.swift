package enum Format: String, CaseIterable, Sendable {
    case table
    case json
    case jsonl
    case csv
    case markdown
    case line
    case geojson
    case svg
    case html

    /// The formats for rows that have no place on a map.
    package static let plain: [Format] = [.table, .json, .jsonl, .csv, .markdown, .line]

    /// Whether rows are written with their geometry.
    package var isMap: Bool { [.geojson, .svg, .html].contains(self) }
    package var isPicture: Bool { self == .svg || self == .html }
    /// Whether nothing but a layout's fields is written.
    package var isPlainData: Bool { [.json, .jsonl, .csv].contains(self) }
}

/// A format, and the choices that go with it.
package struct Presentation {
    private let format: Format
    private let terminal: Terminal
    /// For a picture, in place of its layout's, or above Markdown.
    package var title: String?
    /// Whether CSV keeps a spreadsheet from taking a cell for a formula.
    package var guardsFormulas: Bool = true
    /// Asked only for a map in SVG or HTML.
    package var backdrop: MapBackdrop.Source?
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
        case .csv: return SpreadsheetWriter(layout, guardsFormulas: guardsFormulas, on: terminal, to: output)
        case .svg, .html: return GatheringWriter { try writePicture(of: $0, as: layout, to: output) }
        case .markdown: return GatheringWriter { try layout.writeMarkdown(of: $0, title: title, to: output) }
        case .line: return GatheringWriter(mostRows: mostRowsInLine) { writeLine(of: $0, as: layout, to: output) }
        case .table:
            guard let view = layout.view else {
                return StreamedTable(layout: layout, terminal: terminal, output: output)
            }
            return GatheringWriter { rows in
                for line in rows.isEmpty ? [] : try view(rows, terminal) { try output.append(line, on: terminal) }
            }
        }
    }

    /// A map: an SVG file, or a page with a table too.
    private func writePicture<Row>(of rows: [Row], as layout: Layout<Row>, to output: Output) throws {
        let drawing = try MapDrawing(
            rows, layout: layout, title: title ?? layout.map.title ?? "Transit map", backdrop: backdrop)
        guard format == .html else { return try SVGMap(drawing: drawing, isInPage: false).write(to: output) }
        try MapPage(drawing: drawing, fields: layout.fields, rows: rows).write(to: output)
    }

    /// One line, for a status bar. With no rows it is empty, which clears the bar.
    private func writeLine<Row>(of rows: [Row], as layout: Layout<Row>, to output: Output) {
        var summaries = rows.map(layout.summary ?? layout.joinedCells)
        if let caveat = layout.caveat, !summaries.isEmpty { summaries.append(caveat) }
        output.append(summaries.joined(separator: " | ").withVisibleControls + "\n")
    }
}

/// Writes rows in one format. It writes nothing before the first row, so that an early failure leaves no output.
package protocol RowWriter<Row> {
    associatedtype Row

    mutating func write(_ row: Row) throws
    mutating func finish() throws
}

/// For a format that can write nothing until it has all its rows.
private struct GatheringWriter<Row>: RowWriter {
    var mostRows: Int = .max
    var rows: [Row] = []
    let writeAll: ([Row]) throws -> Void

    mutating func write(_ row: Row) {
        if rows.count < mostRows { rows.append(row) }
    }

    func finish() throws {
        try writeAll(rows)
    }
}
