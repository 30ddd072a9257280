/// The column beside a map that explains its colours and sizes.
struct MapLegend {
    /// The most characters in a line of an entry.
    static let textWidth: Int = 24
    private static let lineHeight: Double = 21
    private static let wrappedLineHeight: Double = 15
    private static let mostLines: Int = 3
    private static let sampleHeight: Double = 30

    /// Drawn from its own top left corner.
    private(set) var markup: Markup = ""
    private(set) var height: Double = 0

    var width: Double { height == 0 ? 0 : 236 }

    /// `kind` is the shape of the samples.
    init(colors: ColorScale, sizes: SizeScale, kind: MapShape.Kind, overlays: [MapOverlay]) {
        if !colors.entries.isEmpty { add(heading: colors.heading) }
        for entry in colors.entries {
            add(entry.text, sample: Self.sample(kind, size: kind == .point ? 6 : 4, color: entry.color))
        }
        if let remark = colors.remark { add(remark, sample: "") }
        if let heading = sizes.heading, !heading.isEmpty, kind != .area {
            add(heading: heading)
            for value in sizes.samples {
                let size = kind == .point ? sizes.radius(for: value) : sizes.width(for: value)
                add(
                    RoundNumber.text(value), sample: Self.sample(kind, size: size, color: .unknown),
                    height: Self.sampleHeight)
            }
        }
        if overlays.contains(where: { if case .route(_, let width, _) = $0 { width > 0 } else { false } }) {
            height += 10
            add("Lines used", sample: Self.sample(.line, size: 1.5, color: .ink))
        }
        for case .walks(let lines) in overlays where !lines.isEmpty {
            height += 10
            add(
                "On foot",
                sample: #"<path d="M-12 0h24" stroke="\#(MapColor.slate)" stroke-width="4" \#(SVGMap.dashes)/>"#)
        }
        for case .hatching(_, let meaning) in overlays {
            let stripes: Markup = #"<rect x="-12" y="-7" width="24" height="14" fill="url(#hatch)"/>"#
            add(meaning, sample: "\(Self.sample(.area, size: 0, color: .unknown))\(stripes)")
        }
    }

    private mutating func add(heading: String) {
        height += height == 0 ? 14 : 30
        for (index, line) in TextLine.wrapping(heading, to: Self.textWidth + 2).prefix(2).enumerated() {
            if index > 0 { height += Self.wrappedLineHeight }
            let text = line.truncated(to: Self.textWidth + 2).rendered(with: .none)
            markup += #"<text x="20" y="\#(height)" font-weight="bold">\#(text: text)</text>"#
        }
        height += 8
    }

    private mutating func add(_ text: String, sample: Markup, height entryHeight: Double = lineHeight) {
        markup += "\n"
        markup += #"<g transform="translate(34 \#(height + entryHeight / 2))">\#(sample)"#
        var lines = TextLine.wrapping(text, to: Self.textWidth).map { $0.rendered(with: .none) }
        if lines.count > Self.mostLines {
            lines = lines.prefix(Self.mostLines - 1) + [lines[(Self.mostLines - 1)...].joined(separator: " ")]
        }
        for (index, line) in lines.map({ $0.shortened(to: Self.textWidth) }).enumerated() {
            markup += #"<text x="22" y="\#(4.5 + Double(index) * Self.wrappedLineHeight)">\#(text: line)</text>"#
        }
        markup += "</g>"
        height += entryHeight + Double(max(0, lines.count - 1)) * Self.wrappedLineHeight
    }

    private static func sample(_ kind: MapShape.Kind, size: Double, color: MapColor) -> Markup {
        switch kind {
        case .area: #"<rect x="-12" y="-7" width="24" height="14" fill="\#(color)" opacity="\#(SVGMap.areaOpacity)"/>"#
        case .line: #"<path d="M-11 0h22" stroke="\#(color)" stroke-width="\#(size)" stroke-linecap="round"/>"#
        case .point: #"<circle r="\#(size)" fill="\#(color)"/>"#
        }
    }
}
