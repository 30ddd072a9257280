import TransitModel

/// How rows of one type are written, declared once for all formats.
package struct Layout<Row> {
    /// The keys of JSON, the columns of CSV and the properties of GeoJSON.
    package var fields: [Field<Row>]
    /// A shorter choice for tables. Without one, a table shows every field.
    package var columns: [Column<Row>]?
    /// Where a row is on a map. A row with no place has a null geometry.
    package var geometry: (Row) throws -> Geometry?
    /// Features that GeoJSON gives before a row's own, such as a route's stops.
    package var companions: (Row) throws -> [Feature]
    /// Draws all rows at once, in place of a table.
    package var view: (([Row], Terminal) throws -> [TextLine])?
    /// The Markdown of a layout that has a `view`. Without it, the view stands in a block of code.
    package var markdown: (([Row]) -> [MarkdownBlock])?
    /// What stands above a table.
    package var heading: (Terminal) -> [TextLine]
    /// A row in a few words, for a status bar. Without it, the row's cells in a table are joined.
    package var summary: ((Row) -> String)?
    /// Ends a status bar's line. A bar does not show the warnings on standard error.
    package var caveat: String?
    /// How the rows look as SVG and HTML.
    package var map: MapStyle<Row>

    /// Of the extras among the fields, it has only those that were asked for.
    package init(
        fields: FieldList<Row>, columns: [Column<Row>]? = nil,
        geometry: @escaping (Row) throws -> Geometry? = { _ in nil },
        companions: @escaping (Row) throws -> [Feature] = { _ in [] },
        view: (([Row], Terminal) throws -> [TextLine])? = nil,
        heading: @escaping (Terminal) -> [TextLine] = { _ in [] }, summary: ((Row) -> String)? = nil,
        map: MapStyle<Row> = MapStyle()
    ) {
        self.fields = fields.usual.all
        self.columns = columns
        self.geometry = geometry
        self.companions = companions
        self.view = view
        self.heading = heading
        self.summary = summary
        self.map = map
    }

    package var tableColumns: [Column<Row>] { columns ?? fields.map(Column.init) }

    /// A row's cells in a table, as one text.
    func joinedCells(of row: Row) -> String {
        let cells = tableColumns.filter { $0.presence != .ifVaried }.map { $0.cell(row).line.rendered(with: .none) }
        return cells.flatMap { $0.split(separator: " ") }.joined(separator: " ")
    }

    /// All rows as a terminal shows them.
    package func lines(for rows: [Row], on terminal: Terminal) throws -> [TextLine] {
        guard !rows.isEmpty else { return heading(terminal) }
        return try view?(rows, terminal)
            ?? heading(terminal) + Table.lines(tableColumns, rows: rows, width: terminal.width)
    }

    /// The layout with only the fields that have these names, in that order, for every format.
    package func selecting(_ names: [String]) -> Layout {
        var layout = Layout(
            fields: FieldList(names.compactMap { name in fields.first { $0.name == name } }), geometry: geometry,
            companions: { [companions] row in try companions(row).map { $0.selecting(names) } },
            map: map.completed(from: fields).selecting(names))
        layout.caveat = caveat
        return layout
    }
}

/// A GeoJSON feature that is not a row of its own.
package struct Feature {
    package let geometry: Geometry?
    package let properties: Datum

    package init(geometry: Geometry?, properties: Datum) {
        self.geometry = geometry
        self.properties = properties
    }

    var propertyNames: [String] {
        if case .object(let members) = properties { members.map(\.key) } else { [] }
    }

    func property(_ name: String) -> Datum? {
        guard case .object(let members) = properties else { return nil }
        return members.first { $0.key == name }?.value
    }

    /// It has fields of its own, so it keeps those of the names that it has.
    func selecting(_ names: [String]) -> Feature {
        Feature(geometry: geometry, properties: .object(names.compactMap { name in property(name).map { (name, $0) } }))
    }
}
