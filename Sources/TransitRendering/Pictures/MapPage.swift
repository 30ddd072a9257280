import TransitModel

/// Writes a drawing and its rows as one HTML file, which loads nothing else.
package struct MapPage<Row> {
    let drawing: MapDrawing
    let fields: [Field<Row>]
    let rows: [Row]
    /// What stands above the map. It must have no table, since the script takes the first for its own.
    let introduction: (title: String, body: Markup)?

    package init(
        drawing: MapDrawing, fields: [Field<Row>], rows: [Row], introduction: (title: String, body: Markup)? = nil
    ) {
        self.drawing = drawing
        self.fields = fields
        self.rows = rows
        self.introduction = introduction
    }

    package func write(to output: Output) throws {
        // The template's slots are names in double braces, and it has no other braces.
        let parts = PackageResources.page_html.split { "{}".utf8.contains($0) }
        for (index, part) in parts.enumerated() {
            if index.isMultiple(of: 2) {
                output.append(Array(part))
            } else {
                try fill(slot: String(decoding: part, as: UTF8.self), to: output)
            }
        }
    }

    private func fill(slot: String, to output: Output) throws {
        switch slot {
        case "title":
            let title: Markup = "\(text: introduction?.title ?? drawing.title)"
            output.append(title.text)
        case "style":
            output.append(PackageResources.page_css)
        case "content":
            try writeContent(to: output)
        case "data":
            try writeData("fields", fields.map { .text($0.name) }, to: output)
            try writeData("rows", rows.lazy.map { row in .list(fields.map { $0.value(row) }) }, to: output)
            try writeData("companions", drawing.companions, to: output)
        case "script":
            output.append(PackageResources.table_js)
            if !drawing.marks.isEmpty { output.append(PackageResources.map_js) }
        default:
            preconditionFailure("page.html has a slot that nothing fills")
        }
    }

    private func writeContent(to output: Output) throws {
        if let introduction { try output.append(line: introduction.body) }
        guard !drawing.marks.isEmpty else {
            return try output.append(line: "<h1>\(text: drawing.title)</h1><p>\(text: drawing.subtitle ?? "")</p>")
        }
        try SVGMap(drawing: drawing, isInPage: true).write(to: output)
        output.append(PackageResources.map_controls_html)
    }

    /// A JSON array for the script to read. It has no `<`, with which a feed's text could end the element.
    private func writeData(_ name: Markup, _ items: some Sequence<Datum>, to output: Output) throws {
        try output.append(line: #"<script type="application/json" id="\#(name)">["#)
        for (index, item) in items.enumerated() {
            if index > 0 { output.append(",\n") }
            for byte in output.capture({ output.appendJSON(item) }) {
                if byte == UInt8(ascii: "<") { output.append(#"\u003c"#) } else { output.append(byte) }
            }
            try output.flushIfFull()
        }
        try output.append(line: "]</script>")
    }
}
