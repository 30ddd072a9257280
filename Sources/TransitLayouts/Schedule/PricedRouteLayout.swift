import TransitFares
import TransitModel
import TransitQuery
import TransitRendering

extension Layout where Row == PricedRoute {
    /// A layout of routes, with their fares added.
    package static func fares(after routes: Layout<Route>) -> Layout {
        var columns = routes.tableColumns.map { column in
            Column<PricedRoute>(column.title, column.presence, fit: column.fit) { column.cell($0.route).line }
        }
        columns.insert(Column("Fare", fit: .whole, alignment: .right) { TextLine($0.priceText) }, at: 1)
        var layout = Layout(
            fields: [.part(FieldList(routes.fields)) { $0.route }, PricedRoute.fareFields], columns: columns,
            geometry: { try routes.geometry($0.route) }, companions: { try routes.companions($0.route) },
            map: MapStyle(title: "Routes"))
        guard let view = routes.view else { return layout }
        layout.view = { rows, terminal in
            let blocks = try rows.map {
                try view([$0.route], terminal) + [TextLine($0.priceText.map { "Fare: \($0)" })]
            }
            return Array(blocks.joined(separator: [TextLine()]))
        }
        return layout
    }
}

extension PricedRoute {
    fileprivate var priceText: String? {
        guard !tickets.isEmpty else { return nil }
        let range = prices.map { $0 == $1 ? "\($0)" : "\($0.amountText) to \($1)" }
        return (range ?? tickets.map { "\($0.price)" }.uniqued().shortList) + (isComplete ? "" : " where known")
    }
}
