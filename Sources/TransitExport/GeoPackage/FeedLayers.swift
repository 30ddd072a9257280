import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Writes a feed as the layers of a GeoPackage: a table for each file, with stops, routes, shapes and zones on the map.
struct FeedLayers {
    /// The columns by which tables are joined.
    private static let indexedColumns: Set<String> = [
        "agency_id", "stop_id", "parent_station", "from_stop_id", "to_stop_id", "route_id", "trip_id", "service_id",
        "shape_id", "fare_id", "date",
    ]

    let source: any FeedSource
    let package: GeoPackage

    /// Returns the number of rows that were taken from each table.
    func write() throws -> [String: Int] {
        let zones = try source.locations()?.features()
        var names = Set(source.tables.map(\.name) + ["locations"])
        var counts: [String: Int] = [:]
        for table in source.tables {
            var name = table.name
            if name == "locations" || ["gpkg_", "rtree_"].contains(where: name.hasPrefix) {
                while !names.insert(name).inserted { name = "file_\(name)" }
            }
            counts[table.name] = try table.name == GTFSFile.shapes.name ? writeShapes() : write(table, as: name)
        }
        if let zones { try write(zones) }
        return counts
    }

    private func write(_ table: SourceTable, as name: String) throws -> Int {
        let columns = Self.columns(of: table)
        guard !columns.isEmpty else { return 0 }
        let (type, geometry) = try placement(of: table)
        var layer = try Layer(name, of: type, columns: columns, in: package)
        try source.forEachRow(of: table.name, columns: columns.map(\.name)) {
            try layer.append($0.cells, at: geometry($0))
        }
        try layer.finish()
        return layer.rowCount
    }

    private func placement(of table: SourceTable) throws -> (Layer.GeometryType?, (FeedRow) -> Geometry?) {
        switch table.name {
        case GTFSFile.stops.name:
            return (.point, { $0.stopPosition.map(Geometry.point) })
        case GTFSFile.routes.name:
            let lines = try source.linesByRoute()
            return (.lines, { $0.text("route_id").flatMap { lines[$0] }.map(Geometry.lines)?.cutAtAntimeridian })
        default:
            return (nil, { _ in nil })
        }
    }

    /// All that GTFS defines, so that one query suits any feed, and then the feed's own.
    private static func columns(of table: SourceTable) -> [LayerColumn] {
        var columns = (GTFSFile.named(table.name)?.fields ?? []).map { LayerColumn(name: $0.name, kind: $0.kind) }
        if table.name == GTFSFile.stopTimes.name {
            columns += ["arrival_seconds", "departure_seconds"].map { LayerColumn(name: $0, kind: .integer) }
        }
        return (columns + table.columnNames.map { LayerColumn(name: $0) }).uniqued(by: \.name).map {
            LayerColumn(name: $0.name, kind: $0.kind, isIndexed: indexedColumns.contains($0.name))
        }
    }

    /// A shape is one row, with its points as a line. A layer has one type of geometry, so if a shape has to be cut
    /// at 180°, the layer is begun again with a set of lines in each row.
    private func writeShapes(as type: Layer.GeometryType = .line) throws -> Int {
        let columns = [LayerColumn(name: "shape_id", isIndexed: true), LayerColumn(name: "length_m", kind: .real)]
        var layer = try Layer(GTFSFile.shapes.name, of: type, columns: columns, in: package)
        var needsSets = false
        let count = try forEachShape { id, line in
            let parts = line.partsBesideAntimeridian
            if type == .line, parts.count > 1 { needsSets = true }
            let length = zip(line, line.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) }
            let geometry: Geometry? = type == .line ? parts.first.map(Geometry.line) : .lines(parts)
            try layer.append([id.value, .real(length.rounded())], at: geometry)
        }
        if needsSets {
            try layer.discard()
            return try writeShapes(as: .lines)
        }
        try layer.finish()
        return count
    }

    /// Returns the number of rows that were read.
    private func forEachShape(_ body: (_ id: ExactText, _ line: [Coordinate]) throws -> Void) throws -> Int {
        var shape: ExactText?
        var line: [Coordinate] = []
        var count = 0
        try source.forEachRow(of: GTFSFile.shapes.name, columns: ["shape_id", "shape_pt_lat", "shape_pt_lon"]) { row in
            let id = ExactText(cell: row.cells[0])
            if let shape, id != shape {
                try body(shape, line)
                line = []
            }
            shape = id
            if let point = Coordinate(cells: row.cells[1], row.cells[2]) { line.append(point) }
            count += 1
        }
        if let shape { try body(shape, line) }
        return count
    }

    private func write(_ zones: [GeoJSONReader.Feature]) throws {
        let columns = ["location_id", "stop_name", "stop_desc"].map { LayerColumn(name: $0) }
        var layer = try Layer("locations", of: .polygons, columns: columns, in: package)
        let reader = try GeoJSONReader()
        for zone in zones {
            let area: Geometry? =
                if case .polygons(let polygons) = reader.geometry(in: zone.json) { .polygons(polygons) } else { nil }
            try layer.append([.text(zone.id), zone.name, zone.details], at: area)
        }
        try layer.finish()
    }
}
