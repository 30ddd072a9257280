import TransitModel

/// How the rows of a layout look as a picture. Their places come from the layout's `geometry`.
package struct MapStyle<Row> {
    /// A title that the user gives takes its place.
    package var title: String?
    package var subtitle: String?
    /// Without one, rows that name a route have its colour.
    package var color: MapColoring<Row>?
    package var size: MapSize<Row>?
    /// Rows that are drawn above all others of their shape, and larger.
    package var standsOut: (Row) -> Bool
    /// Without one, it is the field `label`, `stop_name` or `route_name`. Labels are drawn where there is room.
    package var label: ((Row) -> String?)?
    /// A line of small print, for data whose licence asks for one.
    package var credit: String?
    /// Small print on how the rows were found.
    package var note: String?
    /// What the legend calls rows that have no value.
    package var wordsForNoValue: String = "no value"
    /// For a comparison. The first that some row has sets the colours and the sizes.
    package var changes: [MapChange<Row>] = []
    package var cells: MapCells = .never
    /// Whether earlier rows are wider and lie beneath, so that a few lines which go the same way all show.
    package var stacksLines: Bool = false
    /// In square metres. Smaller holes in an area are filled.
    package var smallestHole: Double = 0
    /// False where a row with no position is one for all else, such as a total, and so is not missed.
    package var countsUndrawnRows: Bool = true
    /// Whether a page keeps every field, however large that makes it.
    var keepsAllFields: Bool = false
    package var overlays: ([Row]) -> [MapOverlay] = { _ in [] }
    /// False for rows that have nothing to do with the database.
    package var hasBackdrop: Bool = true

    package init(
        title: String? = nil, subtitle: String? = nil, color: MapColoring<Row>? = nil, size: MapSize<Row>? = nil,
        standsOut: @escaping (Row) -> Bool = { _ in false }, label: ((Row) -> String?)? = nil, credit: String? = nil
    ) {
        self.title = title
        self.subtitle = subtitle
        self.color = color
        self.size = size
        self.standsOut = standsOut
        self.label = label
        self.credit = credit
    }

    /// The style with a colour and a label, where it has none and the fields can give one.
    package func completed(from fields: [Field<Row>]) -> MapStyle {
        func text(of name: String) -> ((Row) -> String?)? {
            fields.first { $0.name == name }.map { field in { field.value($0).cellText } }
        }
        var style = self
        style.label = label ?? text(of: "label") ?? text(of: "stop_name") ?? text(of: "route_name")
        if color == nil, let name = text(of: "route_name") ?? text(of: "route_short_name") ?? text(of: "route_id") {
            let routeColor = text(of: "route_color")
            style.color = .categories("Routes") { row in name(row).map { MapCategory($0, color: routeColor?(row)) } }
        }
        return style
    }

    /// The style for rows of which a user has chosen some fields. A comparison shows one of those.
    func selecting(_ names: [String]) -> MapStyle {
        var style = self
        let chosen = names.flatMap { name in changes.filter { [$0.field, "\($0.field)_change"].contains(name) } }
        if !chosen.isEmpty { style.changes = chosen }
        style.keepsAllFields = true
        return style
    }

    /// The style that shows one of `changes`, if there are any.
    func showingChange(in rows: [Row]) -> MapStyle {
        guard let change = changes.first(where: { rows.contains(where: $0.affects) }) ?? changes.first else {
            return self
        }
        var style = self
        style.color = .change(change)
        style.wordsForNoValue = "nothing to compare"
        // The least change must still stand out from none.
        let floor = (rows.compactMap { change.value($0)?.magnitude }.max() ?? 0) / 4
        style.size = MapSize("") { row in change.value(row).map { $0 == 0 ? 0 : $0.magnitude + floor } }
        return style
    }
}

/// How much one figure of a comparison changes.
package struct MapChange<Row> {
    /// The figure's name, without `_change`.
    let field: String
    let heading: String
    /// True of travel times, headways and waits.
    let moreIsWorse: Bool
    let value: (Row) -> Double?

    package init(of field: String, heading: String, moreIsWorse: Bool, value: @escaping (Row) -> Double?) {
        self.field = field
        self.heading = heading
        self.moreIsWorse = moreIsWorse
        self.value = value
    }

    func affects(_ row: Row) -> Bool {
        value(row) ?? 0 != 0
    }
}

/// What gives a row its colour. The first value of a case is its heading in the legend.
package enum MapColoring<Row> {
    case uniform
    case categories(String, (Row) -> MapCategory?)
    /// Steps from pale to dark. `limits` are their upper edges, included; without them, round ones are found.
    case classes(String, strongest: MapExtreme = .highest, limits: [Double]? = nil, value: (Row) -> Double?)
    /// Steps on both sides of zero, which darken alike.
    case change(MapChange<Row>)
}

/// When each point fills the ground around it, as one that stands for a neighbourhood should.
package enum MapCells {
    case never
    case ifOnGrid
    case always
}

/// One end of a range of values.
package enum MapExtreme {
    case lowest
    case highest
}

/// A named kind of row, such as a route.
package struct MapCategory: Hashable {
    package let name: String
    let color: MapColor?

    /// `color` is six hexadecimal digits. With anything else, a palette gives the colour.
    package init(_ name: String, color: String? = nil) {
        self.name = name
        self.color = color.flatMap(MapColor.init(hex:))
    }
}

/// What gives a point its area, or a line its width.
package struct MapSize<Row> {
    /// Empty where the legend need not explain the sizes.
    package let heading: String
    package let value: (Row) -> Double?

    package init(_ heading: String, value: @escaping (Row) -> Double?) {
        self.heading = heading
        self.value = value
    }
}
