import TransitLinework
import TransitModel

/// Writes a drawing as SVG.
struct SVGMap {
    static let areaOpacity: Double = 0.72
    static let dashes: Markup = #"stroke-dasharray="3 3" stroke-linecap="butt""#
    private static let longestScale: Double = 140
    /// Lines and areas are drawn more coarsely until the picture is about this large, which leaves a page room for rows.
    private static let mostBytes: Int = 2_000_000
    private static let bytes: (ofMark: Int, ofPoint: Int) = (50, 11)
    /// With more marks, their tooltips would be most of a file.
    private static let mostTitles: Int = 5000

    let drawing: MapDrawing
    /// Whether it is part of a page, whose script zooms it and shows the row behind each mark.
    let isInPage: Bool

    private var frame: PlaneBox { drawing.projection.frame }

    func write(to output: Output) throws {
        let (width, height) = (MapDrawing.width, frame.bottom + 40)
        let box: Markup = #"x="\#(frame.left)" y="\#(frame.top)" width="\#(frame.width)" height="\#(frame.height)""#
        let ground = drawing.backdrop.ground(by: drawing.projection, beneathCells: drawing.hasCells)
        let ways = drawing.backdrop.ways(by: drawing.projection)
        let marks = simplifiedMarks(within: Self.mostBytes - ground.text.utf8.count - ways.text.utf8.count)
        let labels = MapLabels(for: drawing)
        try output.append(
            line: """
                \(Markup.svgOpening(width: width, height: height, title: drawing.title, subtitle: drawing.subtitle))
                <clipPath id="clip"><rect \(box)/></clipPath>
                <g id="map" clip-path="url(#clip)"><rect id="frame" \(box) fill="\(MapColor.ground)"/><g id="world">
                <g class="backdrop">\(ground)</g>
                """)
        if drawing.hasCells {
            try writeCells(marks.filter { $0.kind == .area }, to: output)
        } else {
            // Areas with names lie side by side, and need borders.
            let border: Markup = marks.contains { $0.kind == .area && $0.label != nil } ? ##" stroke="#fff""## : ""
            try write(
                .area, of: marks, as: #"opacity="\#(Self.areaOpacity)" fill-rule="evenodd"\#(border)"#, to: output)
        }
        try output.append(
            line: """
                <g class="backdrop" fill="none" stroke="#000">\(hatching)\(ways)</g>
                <g class="labels" fill="\(marks.first?.kind == .area ? "#2f363e" as Markup : "#667079")">\(labels.placeNames)</g>
                """)
        try write(.line, of: marks, as: #"fill="none" stroke-linecap="round""#, to: output)
        try write(.point, of: marks, as: ##"stroke="#fff""##, to: output)
        try output.append(
            line: """
                <g id="labels" class="labels" font-size="12">\(labels.elements)</g></g></g>
                <g id="legend" transform="translate(\(frame.right) \(frame.top))">\(drawing.legend.markup)</g>
                \(drawing.marks.isEmpty ? emptyNote : scale)
                <text x="\(width - 20)" y="\(frame.bottom + 25)" text-anchor="end" font-size="11" fill="#59626d">\
                \(text: drawing.smallPrint)</text>
                </svg>
                """)
    }

    /// A page can be zoomed, so it starts finer. The many ways of one route mostly overlap, and are drawn once.
    private func simplifiedMarks(within bytes: Int) -> [MapMark] {
        var marks = drawing.marks.filter { mark in
            isInPage || mark.parts.contains { PlaneBox(around: $0).overlaps(frame) }
        }
        for tolerance in isInPage ? [0.03, 0.1, 0.3, 1] : [0.2, 0.5, 1] {
            var count = 0
            for index in marks.indices
            where marks[index].kind == .line || marks[index].kind == .area && !drawing.hasCells {
                var parts = marks[index].parts
                if marks[index].kind == .line, parts.count > 1 {
                    var weave = Weave(cellSize: tolerance)
                    for part in parts { weave.add(part) }
                    // A line that is too short to have a step is still a dot.
                    parts = weave.lines.isEmpty ? [parts[0]] : weave.lines
                }
                marks[index].parts = parts.map { $0.simplified(by: tolerance) }
                count += marks[index].parts.reduce(0) { $0 + $1.count }
            }
            if marks.count * Self.bytes.ofMark + count * Self.bytes.ofPoint <= bytes { break }
        }
        return marks
    }

    /// The cells of one colour are one area, which leaves no seams between them, and is far smaller.
    private func writeCells(_ cells: [MapMark], to output: Output) throws {
        try output.append(line: #"<g opacity="\#(Self.areaOpacity)" fill-rule="evenodd" stroke-width=".4">"#)
        for alike in cells.grouped(by: \.color) {
            var weave = Weave(cellSize: 0.02, repeats: .cancel)
            for ring in alike.lazy.flatMap(\.parts) { weave.add(ring + ring.prefix(1)) }
            let data = Markup(path: weave.lines.map { $0.simplified(by: 0.1) })
            try output.append(line: #"<path fill="\#(alike[0].color)" stroke="\#(alike[0].color)" d="\#(data)"/>"#)
        }
        try output.append(line: #"</g><g id="cells" fill="none" pointer-events="all">"#)
        for cell in isInPage ? cells : [] {
            let (center, radius) = (
                PlaneBox(around: cell.parts[0]).center, (cell.parts[0].signedArea.magnitude / 3).squareRoot()
            )
            try output.append(
                line:
                    #"<circle cx="\#(center.x)" cy="\#(center.y)" r="\#(radius)"\#(ending(of: cell, named: "circle"))"#)
        }
        try output.append(line: "</g>")
    }

    /// Marks in a row that look the same share a group, which states their look once.
    private func write(_ kind: MapShape.Kind, of marks: [MapMark], as style: Markup, to output: Output) throws {
        var look: String?
        try output.append(line: "<g \(style)>")
        for mark in marks where mark.kind == kind {
            let paint = Self.paint(of: mark)
            if paint.text != look { try output.append(line: "\(look == nil ? "" as Markup : "</g>")<g \(paint)>") }
            look = paint.text
            guard kind == .point else {
                let data = Markup(path: mark.parts, isFine: isInPage, isClosed: kind == .area)
                try output.append(line: #"<path d="\#(data)"\#(ending(of: mark, named: "path"))"#)
                continue
            }
            let radius = mark.isRing ? mark.size * 0.8 : mark.size
            for center in mark.parts.joined() {
                try output.append(
                    line:
                        #"<circle cx="\#(center.x)" cy="\#(center.y)" r="\#(radius)"\#(ending(of: mark, named: "circle"))"#
                )
            }
        }
        try output.append(line: look == nil ? "</g>" : "</g></g>")
    }

    private static func paint(of mark: MapMark) -> Markup {
        switch mark.kind {
        case .area: #"fill="\#(mark.color)""#
        case .line where mark.isDashed: #"stroke="\#(mark.color)" stroke-width="\#(mark.size)" \#(dashes)"#
        case .line: #"stroke="\#(mark.color)" stroke-width="\#(mark.size)""#
        case .point where mark.isRing: ##"fill="#fff" stroke="\##(mark.color)" stroke-width="\##(mark.size * 0.4)""##
        case .point: #"fill="\#(mark.color)" stroke-width="\#(min(1, mark.size / 5))""#
        }
    }

    /// What tells the reader which row a mark stands for, and the end of its element.
    private func ending(of mark: MapMark, named name: Markup) -> Markup {
        guard isInPage else {
            guard let label = mark.label, drawing.marks.count <= Self.mostTitles else { return "/>" }
            return "><title>\(text: label)</title></\(name)>"
        }
        switch mark.subject {
        case .row(let index): return #" data-row="\#(index)"/>"#
        case .companion(let index): return #" data-companion="\#(index)"/>"#
        case .overlay: return #" pointer-events="none"/>"#
        }
    }

    private var hatching: Markup {
        guard !drawing.hatching.isEmpty else { return "" }
        let circles: [Markup] = drawing.hatching.map { center, radius in
            "M\(center.x - radius) \(center.y)a\(radius) \(radius) 0 1 0 0-.01"
        }
        return """
            <pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">\
            <rect width="1.3" height="5" fill="#fff" stroke="none"/></pattern>\
            <path fill="url(#hatch)" stroke="none" d="\(circles)"/>

            """
    }

    private var scale: Markup {
        let meters = RoundNumber.atMost(Self.longestScale * drawing.projection.metersPerPixel)
        let length = meters / drawing.projection.metersPerPixel
        let text = meters < 1000 ? "\(RoundNumber.text(meters)) m" : "\(RoundNumber.text(meters / 1000)) km"
        return """
            <g id="scale" transform="translate(20 \(frame.bottom + 25))" \
            data-meters-per-pixel="\(text: drawing.projection.metersPerPixel.description)">\
            <path d="M0 -7V0H\(length)V-7" fill="none" stroke="#1d232b" stroke-width="1.5"/>\
            <text x="\(length + 8)" font-size="12">\(text: text)</text></g>
            """
    }

    private var emptyNote: Markup {
        #"<text x="\#(frame.width / 2)" y="\#(frame.top + frame.height / 2)" text-anchor="middle">Nothing to draw</text>"#
    }
}
