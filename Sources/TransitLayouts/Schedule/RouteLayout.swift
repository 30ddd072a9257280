import TransitModel
import TransitRendering

extension Layout where Row == Route {
    /// A route's stops are a list inside it, except on a map, where each is a feature.
    package static func routes(withStops: Bool, format: Format, on terminal: Terminal) -> Layout {
        var layout = Layout(
            fields: Row.fields.asking(["stops": withStops && !format.isMap]),
            columns: [
                Column("Route") { TextLine.route($0.name, color: $0.color, on: terminal) },
                Column("Name", .ifFilled) { $0.longName },
                Column("Mode", fit: .whole) { $0.mode },
                Column("Feed", .ifVaried) { $0.feed },
                Column("Id", fit: .whole) { $0.id },
                Column("Agency", .ifVaried, fit: .dropped) { $0.agencyName },
            ], geometry: { $0.paths.map { $0.count == 1 ? .line($0[0]) : .lines($0) } },
            map: MapStyle(title: "Routes"))
        guard withStops else { return layout }

        let stops = Layout<Stop>.stops()
        layout.companions = { route in
            let fields: FieldList<Stop> = [Stop.fields.usual, .field("route_id") { _ in route.id }]
            return try (route.stops ?? []).map {
                Feature(geometry: try stops.geometry($0), properties: fields.object($0))
            }
        }
        layout.view = { routes, terminal in
            let blocks = try routes.map { route in
                let title =
                    TextLine.route(route.name, color: route.color, on: terminal)
                    + TextLine(route.longName.map { " \($0)" })
                return try [title.truncated(to: terminal.width)] + stops.lines(for: route.stops ?? [], on: terminal)
            }
            return Array(blocks.joined(separator: [TextLine()]))
        }
        return layout
    }
}
