import TransitLists
import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == SQLRow {
    /// The pairs of columns that put a row on a map.
    package static var positionColumns: [(latitude: String, longitude: String)] {
        [("stop_lat", "stop_lon"), ("shape_pt_lat", "shape_pt_lon"), ("lat", "lon"), ("latitude", "longitude")]
    }

    package static func sql(columns: [String]) -> Layout {
        let position = position(among: columns)
        return Layout(
            fields: SQLRow.allFields(columns: columns),
            geometry: { row in
                position.flatMap {
                    .point(latitude: row.values[$0.latitude].degrees, longitude: row.values[$0.longitude].degrees)
                }
            }, map: mapStyle(columns: columns))
    }

    /// The place of the column that holds each row's geometry as GeoJSON.
    package static func geometryColumn(among columns: [String]) -> Int? {
        columns.firstIndex { ["geometry", "geom", "geojson"].contains($0.lowercased()) }
    }

    /// For a map: the column is each row's geometry, and no longer one of its fields.
    package mutating func takeGeometry(fromColumn index: Int) throws {
        let (reader, name) = (try GeoJSONReader(), fields.remove(at: index).name)
        geometry = { row in
            guard let text = row.values[index].datum.cellText else { return nil }
            guard let geometry = reader.geometry(in: text) else {
                throw TransitError(
                    .invalidInput, "the column \(name) has a value that is no GeoJSON geometry: \(text.prefix(60))",
                    advice:
                        "It takes a Point, a LineString, a Polygon or a Multi of those, in degrees, longitude first.")
            }
            return geometry
        }
    }

    /// Columns named `category`, `color`, `value` and `size` say how a row is drawn.
    private static func mapStyle(columns: [String]) -> MapStyle<SQLRow> {
        var style = MapStyle<SQLRow>()
        if columns.contains("value") {
            style.color = .classes("Value") { $0["value"]?.double }
            style.cells = columns.contains("size") ? .never : .ifOnGrid
        } else if columns.contains("category") {
            style.color = .categories("Category") { row in
                row["category"]?.datum.cellText.map { MapCategory($0, color: row["color"]?.string) }
            }
        }
        if columns.contains("size") { style.size = MapSize("Size") { $0["size"]?.double } }
        return style
    }

    package static func position(among columns: [String]) -> (latitude: Int, longitude: Int)? {
        for pair in positionColumns {
            guard let latitude = columns.firstIndex(of: pair.latitude),
                let longitude = columns.firstIndex(of: pair.longitude)
            else { continue }
            return (latitude, longitude)
        }
        return nil
    }

    /// Draws the rows of a query plan as the tree that their `id` and `parent` describe.
    package static func planLines(_ steps: [SQLRow]) -> [TextLine] {
        var depths: [SQLValue?: Int] = [:]
        return steps.map { step in
            let depth = depths[step["parent"]].map { $0 + 1 } ?? 0
            depths[step["id"]] = depth
            return TextLine(String(repeating: "  ", count: depth)) + TextLine(step["detail"]?.datum.cellText)
        }
    }
}

extension Layout where Row == SchemaColumn {
    package static func schema(isOverview: Bool) -> Layout {
        var layout = Layout(fields: Row.fields)
        if isOverview { layout.view = overview }
        return layout
    }

    /// Each table's name, and its columns in a paragraph below it.
    private static func overview(of columns: [SchemaColumn], on terminal: Terminal) -> [TextLine] {
        Dictionary(grouping: columns, by: \.table).ordered { $0.key < $1.key }.flatMap { table, columns in
            let names = TextLine.wrapping(columns.map(\.name).joined(separator: ", "), to: (terminal.width ?? 80) - 2)
            return [TextLine(table, .bold)] + names.map { TextLine("  ") + $0 }
        }
    }
}

extension SQLValue {
    fileprivate var degrees: Double? {
        double.flatMap { $0.isFinite ? $0 : nil }
    }
}
