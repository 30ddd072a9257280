import TransitModel

/// Rows turned into marks, with all that stands around them: what a picture shows, before it is written.
package struct MapDrawing {
    static let width: Double = 1000

    let title: String
    let subtitle: String?
    /// The credit, and what could not be drawn.
    let smallPrint: String
    let legend: MapLegend
    let projection: MapProjection
    /// Those beneath come first.
    let marks: [MapMark]
    /// The properties of each companion that has a mark.
    let companions: [Datum]

    package init<Row>(_ rows: [Row], layout: Layout<Row>, title: String) throws {
        let style = layout.map.completed(from: layout.fields)
        var items: [Item] = []
        var companions: [Datum] = []
        var undrawnCount = 0
        for (index, row) in rows.enumerated() {
            for feature in try layout.companions(row) {
                guard let shape = MapShape(feature.geometry) else { continue }
                let label = shape.kind == .point ? feature.property("stop_name")?.cellText : nil
                items.append(Item(subject: .companion(companions.count), row: index, shape: shape, label: label))
                companions.append(feature.properties)
            }
            if let shape = MapShape(try layout.geometry(row)) {
                items.append(
                    Item(
                        subject: .row(index), row: index, shape: shape, label: style.label?(row),
                        standsOut: style.standsOut(row)))
            } else {
                undrawnCount += 1
            }
        }

        let colors = ColorScale(style.color ?? .uniform, rows: rows)
        let sizes = SizeScale(style.size, rows: rows, markCount: items.count)
        legend = MapLegend(colors: colors, sizes: sizes, kind: items.map(\.shape.kind).min() ?? .point)
        let projection = MapProjection(
            fitting: items.flatMap { $0.shape.parts.joined() }, top: style.subtitle == nil ? 56 : 76,
            width: Self.width - legend.width, heights: max(360, legend.height)...max(760, legend.height))
        self.projection = projection
        marks = items.map { $0.mark(colors: colors, sizes: sizes, projection: projection) }
            .ordered { ($0.kind, $0.strength, $1.size) < ($1.kind, $1.strength, $0.size) }
        self.companions = companions
        self.title = title
        subtitle = style.subtitle
        let undrawn =
            undrawnCount == 0 ? nil : "Not drawn, for lack of a position: \(Wording.count(undrawnCount, "row"))"
        smallPrint = [undrawn, style.credit].compactMap { $0 }.joined(separator: " · ")
    }
}

/// A row or a companion that has a place. A companion takes the colour of its row.
private struct Item {
    let subject: MapMark.Subject
    let row: Int
    let shape: MapShape
    let label: String?
    var standsOut: Bool = false

    func mark(colors: ColorScale, sizes: SizeScale, projection: MapProjection) -> MapMark {
        let parts = shape.parts.map { $0.map(projection.point(at:)) }
        let color = colors.paints[row].color
        var strength = colors.paints[row].strength + (standsOut ? 2 : 0)
        if shape.kind == .area {
            // Areas often lie within each other, and the small ones must stay in sight.
            let extent = MapRectangle(around: parts.joined())
            strength -= extent.width * extent.height * 1000
        }
        let size = shape.kind == .point ? sizes.radius(for: sizes.values[row]) : sizes.width(for: sizes.values[row])
        return MapMark(
            subject: subject, kind: shape.kind, parts: parts, color: color, size: standsOut ? size * 1.6 : size,
            strength: strength, label: label
        )
    }
}
