import TransitModel

/// Writes a drawing and its rows as one HTML file, which loads nothing else.
package struct MapPage<Row> {
    /// A large city's page stays small enough to mail. Its style and script come on top.
    private static var mostBytes: Int { 2_950_000 }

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
        let parts = Asset.picturePart("page.html").split { "{}".utf8.contains($0) }
        let content = try content()
        for (index, part) in parts.enumerated() {
            if index.isMultiple(of: 2) {
                output.append(Array(part))
            } else {
                try fill(slot: String(decoding: part, as: UTF8.self), content: content, to: output)
            }
        }
    }

    private func fill(slot: String, content: [UInt8], to output: Output) throws {
        switch slot {
        case "title":
            let title: Markup = "\(text: introduction?.title ?? drawing.title)"
            output.append(title.text)
        case "style":
            output.append(Asset.picturePart("page.css"))
        case "content":
            output.append(content)
        case "data":
            try writeData(within: Self.mostBytes - content.count, to: output)
        case "script":
            output.append(Asset.picturePart("table.js"))
            if !drawing.marks.isEmpty { output.append(Asset.picturePart("map.js")) }
        default:
            preconditionFailure("page.html has a slot that nothing fills")
        }
    }

    private func content() throws -> [UInt8] {
        var bytes: [UInt8] = []
        let output = Output { bytes += $0 }
        if let introduction { try output.append(line: introduction.body) }
        if drawing.marks.isEmpty {
            try output.append(line: "<h1>\(text: drawing.title)</h1><p>\(text: drawing.subtitle ?? "")</p>")
        } else {
            try SVGMap(drawing: drawing, isInPage: true).write(to: output)
            output.append(Asset.picturePart("map-controls.html"))
        }
        try output.flush()
        return bytes
    }

    private func writeData(within bytes: Int, to output: Output) throws {
        let names = drawing.companions.flatMap(\.propertyNames).uniqued()
        let companions = PageTable(
            drawing.companions, columns: names.map { name in (name, { $0.property(name) ?? .null }) }, by: output)
        var table = PageTable(rows, columns: fields.map { ($0.name, $0.value) }, by: output)
        let mayTrim = introduction == nil && !drawing.marks.isEmpty && !drawing.keepsAllFields
        let dropped = mayTrim ? table.trim(toByteCount: bytes - companions.byteCount) : []
        if !dropped.isEmpty {
            try output.append(
                line: """
                    <p>To stay under 3 MB, this page leaves out \(text: dropped.joined(separator: ", ")). \
                    A page of chosen fields has them all.</p>
                    """)
        }
        try table.write(as: "rows", to: output)
        try companions.write(as: "companions", to: output)
    }
}
