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
    package var cells: MapCells = .never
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
}

/// What gives a row its colour. The first value of a case is its heading in the legend.
package enum MapColoring<Row> {
    case uniform
    case categories(String, (Row) -> MapCategory?)
    /// Steps from pale to dark. `limits` are their upper edges, included; without them, round ones are found.
    case classes(String, strongest: MapExtreme = .highest, limits: [Double]? = nil, value: (Row) -> Double?)
    /// Steps on both sides of zero, which darken alike. More is a gain.
    case change(String, value: (Row) -> Double?)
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
