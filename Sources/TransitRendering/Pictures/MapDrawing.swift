import TransitLinework
import TransitModel

/// Rows turned into marks, with all that stands around them: what a picture shows, before it is written.
package struct MapDrawing {
    static let width: Double = 1000
    /// With more companions, all their fields would be most of a page.
    private static let mostDescribed: Int = 2000

    let title: String
    let subtitle: String?
    /// The credit, and what could not be drawn.
    let smallPrint: String
    let legend: MapLegend
    let projection: MapProjection
    let backdrop: MapBackdrop
    /// Those beneath come first.
    let marks: [MapMark]
    /// Whether the rows' marks are the cells around points, which fill the ground between them.
    let hasCells: Bool
    let hatching: [(center: PlanePoint, radius: Double)]
    /// Those that have a mark.
    let companions: [Feature]
    let keepsAllFields: Bool

    package init<Row>(_ rows: [Row], layout: Layout<Row>, title: String, backdrop source: MapBackdrop.Source? = nil)
        throws
    {
        let style = layout.map.completed(from: layout.fields).showingChange(in: rows)
        let (items, drawnRows, companions) = try Self.items(of: rows, in: layout, style: style)
        let overlays = rows.isEmpty ? [] : style.overlays(rows)
        let positions = items.flatMap { $0.shape.parts.joined() } + overlays.compactMap(\.pinned)
        let top = Markup.headingHeight(subtitle: style.subtitle)

        // Cells keep their shapes in any frame, so whether there are any is known before the legend has its size.
        let trial = MapProjection(fitting: positions, top: top, width: Self.width, heights: 760...760)
        let cells = Self.cells(around: items, style: style, by: trial)
        hasCells = cells != nil
        let sizes = SizeScale(
            hasCells ? nil : style.size, stacksLines: style.stacksLines, rows: drawnRows, markCount: items.count)
        let kind = hasCells ? .area : items.map(\.shape.kind).min() ?? .point
        // Lines and names have to show on the darkest area.
        let colors = ColorScale(
            style, rows: drawnRows, kind: kind, darkest: kind == .area && !hasCells ? 0.75 : 1)
        legend = MapLegend(colors: colors, sizes: sizes, kind: kind, overlays: overlays)
        let (width, heights) = (Self.width - legend.width, max(420, legend.height)...max(760, legend.height))
        let whole = MapProjection(fitting: positions, top: top, width: width, heights: heights)
        // A change to a few lines or stops would be a speck among all the others.
        let changed = kind == .area ? [] : items.filter { $0.isChanged == true }.flatMap { $0.shape.parts.joined() }
        let close = MapProjection(fitting: changed, withSurroundings: true, top: top, width: width, heights: heights)
        let isClose = !changed.isEmpty && close.metersPerPixel * 1.25 < whole.metersPerPixel
        let projection = isClose ? close : whole
        self.projection = projection

        let own = items.indices.map { index in
            var mark = items[index].mark(colors: colors, sizes: sizes, projection: projection)
            if mark.kind == .area { mark.fillHoles(under: style.smallestHole, by: projection) }
            guard let ring = cells?.rings[index] else { return mark }
            (mark.kind, mark.label) = (.area, nil)
            mark.parts = [ring.map { projection.point(at: trial.position(at: $0)) }]
            return mark
        }
        let widest = own.lazy.map(\.size).max() ?? 0
        marks = (own + overlays.compactMap { $0.mark(by: projection, overLinesOfWidth: widest) })
            .ordered { ($0.kind, $0.strength, $1.size) < ($1.kind, $1.strength, $0.size) }
        hatching = overlays.flatMap(\.circles).map {
            (projection.point(at: $0.center), $0.radius / projection.metersPerPixel)
        }
        backdrop =
            try items.isEmpty || !style.hasBackdrop
            ? MapBackdrop() : source?(projection.box, Int(projection.frame.width)) ?? MapBackdrop()
        self.companions = companions
        keepsAllFields = style.keepsAllFields
        self.title = title
        subtitle = style.subtitle
        let undrawnCount = style.countsUndrawnRows ? rows.count - (items.count - companions.count) : 0
        let undrawn =
            undrawnCount == 0 ? nil : "Not drawn, for lack of a position: \(Wording.count(undrawnCount, "row"))"
        let framing = isClose ? "Framed on what changes" : nil
        smallPrint = [undrawn, framing, style.note, style.credit ?? backdrop.credit].compactMap { $0 }.joined(
            separator: " · ")
    }

    private static func items<Row>(of rows: [Row], in layout: Layout<Row>, style: MapStyle<Row>) throws -> (
        items: [Item], drawnRows: [Row], companions: [Feature]
    ) {
        var items: [Item] = []
        var companions: [Feature] = []
        var drawn: Set<[[Coordinate]]> = []
        var drawnRows: [Row] = []
        for (index, row) in rows.enumerated() {
            defer { if items.last?.row == drawnRows.count { drawnRows.append(row) } }
            for feature in try layout.companions(row) {
                // A stop of many routes is drawn once.
                guard let shape = MapShape(feature.geometry), drawn.insert(shape.parts).inserted else { continue }
                let label = shape.kind == .point ? feature.property("stop_name")?.cellText : nil
                items.append(
                    Item(subject: .companion(companions.count), row: drawnRows.count, shape: shape, label: label))
                companions.append(feature)
            }
            guard let shape = MapShape(try layout.geometry(row)) else { continue }
            var item = Item(subject: .row(index), row: drawnRows.count, shape: shape, label: style.label?(row))
            item.standsOut = style.standsOut(row)
            if case .change(let change) = style.color { item.isChanged = change.affects(row) }
            items.append(item)
        }
        let isBrief = companions.count > mostDescribed
        return (items, drawnRows, companions.map { isBrief ? $0.selecting(["stop_id", "stop_name"]) : $0 })
    }

    private static func cells<Row>(around items: [Item], style: MapStyle<Row>, by projection: MapProjection) -> Cells? {
        guard style.cells != .never, items.allSatisfy({ $0.shape.kind == .point && $0.shape.parts[0].count == 1 }),
            let cells = Cells(around: items.map { projection.point(at: $0.shape.parts[0][0]) })
        else { return nil }
        return cells.isGrid || style.cells == .always ? cells : nil
    }
}

/// A row or a companion that has a place. A companion takes the colour of its row.
private struct Item {
    let subject: MapMark.Subject
    /// Its row's place among those that are drawn, which alone have a say in the scales.
    let row: Int
    let shape: MapShape
    let label: String?
    var standsOut: Bool = false
    /// Nil but on a map of change.
    var isChanged: Bool?

    func mark(colors: ColorScale, sizes: SizeScale, projection: MapProjection) -> MapMark {
        let parts = shape.parts.map { $0.map(projection.point(at:)) }
        let color = colors.paints[row].color
        var strength = colors.paints[row].strength + (standsOut ? 2 : 0)
        if shape.kind == .area {
            // Areas often lie within each other, and the small ones must stay in sight.
            let extent = PlaneBox(around: Array(parts.joined()))
            strength -= extent.width * extent.height * 1000
        }
        let isBackground = isChanged == false && shape.kind != .area
        let size = shape.kind == .point ? sizes.radius(for: sizes.values[row]) : sizes.width(ofRow: row)
        return MapMark(
            subject: subject, kind: shape.kind, parts: parts, color: color, size: standsOut ? size * 1.6 : size,
            strength: strength, label: isBackground ? nil : label, isBackground: isBackground
        )
    }
}

extension MapMark {
    /// A hole turns the other way round than the outline of the largest area.
    fileprivate mutating func fillHoles(under squareMeters: Double, by projection: MapProjection) {
        guard squareMeters > 0, let largest = parts.map(\.signedArea).max(by: { $0.magnitude < $1.magnitude }) else {
            return
        }
        let least = squareMeters / projection.metersPerPixel / projection.metersPerPixel
        let holes = parts.filter { $0.signedArea * largest < 0 && $0.signedArea.magnitude < least }
        // An island in such a hole would become a hole itself.
        let boxes = holes.map(PlaneBox.init(around:))
        parts.removeAll { ring in
            ring.signedArea.magnitude < least
                && (ring.signedArea * largest < 0
                    || holes.indices.contains { boxes[$0].contains(ring[0]) && holes[$0].encloses(ring[0]) })
        }
    }
}

extension MapOverlay {
    fileprivate var pinned: Coordinate? {
        if case .pin(let position, _) = self, position.isMappable { position } else { nil }
    }

    fileprivate var circles: [(center: Coordinate, radius: Double)] {
        if case .hatching(let circles, _) = self { circles } else { [] }
    }

    fileprivate func mark(by projection: MapProjection, overLinesOfWidth widest: Double) -> MapMark? {
        switch self {
        case .pin(let position, let name), .stop(let position, let name):
            return MapShape(.point(position)).map { _ in
                MapMark(
                    subject: .overlay, kind: .point, parts: [[projection.point(at: position)]], color: .ink,
                    size: pinned == nil ? 4.5 : 7,
                    strength: .infinity, label: name, isPin: pinned != nil)
            }
        case .route(let lines, let width, let badge):
            return MapShape(.lines(lines)).map { shape in
                MapMark(
                    subject: .overlay, kind: .line, parts: shape.parts.map { $0.map(projection.point(at:)) },
                    color: width < 1 ? .slate : .ink, size: width, strength: width, label: badge?.name,
                    badgeColor: badge?.color ?? .slate)
            }
        case .walks(let lines):
            return MapShape(.lines(lines)).map { shape in
                MapMark(
                    subject: .overlay, kind: .line, parts: shape.parts.map { $0.map(projection.point(at:)) },
                    color: .ground, size: widest + 0.5, strength: .infinity, isDashed: true)
            }
        case .hatching:
            return nil
        }
    }
}
