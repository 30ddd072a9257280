import TransitModel

/// Writes a drawing as SVG.
struct SVGMap {
    static let areaOpacity: Double = 0.8
    private static let longestScale: Double = 140

    let drawing: MapDrawing
    /// Whether it is part of a page, whose script zooms it and shows the row behind each mark.
    let isInPage: Bool

    private var frame: MapRectangle { drawing.projection.frame }

    func write(to output: Output) throws {
        let (width, height) = (MapDrawing.width, frame.bottom + 40)
        let box: Markup = #"x="\#(frame.left)" y="\#(frame.top)" width="\#(frame.width)" height="\#(frame.height)""#
        try output.append(
            line: """
                \(Markup.svgOpening(width: width, height: height, title: drawing.title, subtitle: drawing.subtitle))
                <clipPath id="clip"><rect \(box)/></clipPath>
                <g id="map" clip-path="url(#clip)"><rect id="frame" \(box) fill="#f5f6f4"/><g id="world">
                """)
        try write(.area, as: #"opacity="\#(Self.areaOpacity)" fill-rule="evenodd""#, to: output)
        try write(.line, as: #"fill="none" stroke-linecap="round""#, to: output)
        try write(.point, as: ##"stroke="#fff""##, to: output)
        try output.append(line: #"<g id="labels" font-size="12">"#)
        for label in MapLabels(for: drawing.marks, in: frame).elements { try output.append(line: label) }
        try output.append(
            line: """
                </g></g></g>
                <g id="legend" transform="translate(\(frame.right) \(frame.top))">\(drawing.legend.markup)</g>
                \(drawing.marks.isEmpty ? emptyNote : scale)
                <text x="\(width - 20)" y="\(frame.bottom + 25)" text-anchor="end" font-size="11" fill="#59626d">\
                \(text: drawing.smallPrint)</text>
                </svg>
                """)
    }

    private func write(_ kind: MapShape.Kind, as style: Markup, to output: Output) throws {
        try output.append(line: "<g \(style)>")
        for mark in drawing.marks where mark.kind == kind {
            for (name, attributes) in elements(of: mark) {
                try output.append(line: "<\(name) \(attributes)\(ending(of: mark, named: name))")
            }
        }
        try output.append(line: "</g>")
    }

    private func elements(of mark: MapMark) -> [(name: Markup, attributes: Markup)] {
        guard mark.kind == .point else {
            let paint: Markup =
                mark.kind == .area
                ? #"fill="\#(mark.color)""# : #"stroke="\#(mark.color)" stroke-width="\#(mark.size)""#
            return [("path", #"\#(paint) d="\#(mark.pathData(tolerance: isInPage ? 0.03 : 0.4))""#)]
        }
        let paint: Markup =
            mark.isCompanion
            ? ##"r="\##(mark.size * 0.8)" fill="#fff" stroke="\##(mark.color)" stroke-width="\##(mark.size * 0.4)""##
            : #"r="\#(mark.size)" fill="\#(mark.color)" stroke-width="\#(min(1, mark.size / 5))""#
        return mark.parts.joined().map { ("circle", #"cx="\#($0.x)" cy="\#($0.y)" \#(paint)"#) }
    }

    /// What tells the reader which row a mark stands for, and the end of its element.
    private func ending(of mark: MapMark, named name: Markup) -> Markup {
        guard isInPage else { return mark.label.map { "><title>\(text: $0)</title></\(name)>" } ?? "/>" }
        switch mark.subject {
        case .row(let index): return #" data-row="\#(index)"/>"#
        case .companion(let index): return #" data-companion="\#(index)"/>"#
        }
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
