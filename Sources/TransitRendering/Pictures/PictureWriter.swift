/// Gathers all rows, and draws them as a map: an SVG file, or a page with a table too.
struct PictureWriter<Row>: RowWriter {
    let layout: Layout<Row>
    let title: String
    let isPage: Bool
    let output: Output
    var rows: [Row] = []

    mutating func write(_ row: Row) {
        rows.append(row)
    }

    func finish() throws {
        let drawing = try MapDrawing(rows, layout: layout, title: title)
        if isPage {
            try MapPage(drawing: drawing, fields: layout.fields, rows: rows).write(to: output)
        } else {
            try SVGMap(drawing: drawing, isInPage: false).write(to: output)
        }
    }
}
