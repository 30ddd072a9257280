import TransitModel
import TransitSQLite

/// Reads locations.geojson, which is stored whole, and GeoJSON geometries.
package struct GeoJSONReader {
    /// A zone of on-demand service.
    package struct Feature {
        package var id: String
        package let name: SQLiteValue
        package let details: SQLiteValue
        /// All of it, with the id that it was read with.
        package let json: String
    }

    private let parser: Database

    package init() throws {
        parser = try Database(path: nil)
    }

    /// Those that have an id. Nil for a file that is not JSON.
    package func features(in file: [UInt8]) throws -> [Feature]? {
        let withoutByteOrderMark = String(decoding: file.drop { $0 >= 0x80 }, as: UTF8.self)
        guard try parser.fetchInt("SELECT json_valid(?)", [withoutByteOrderMark]) == 1 else { return nil }
        let sql = """
            SELECT json_extract(value, '$.id'), CAST(json_extract(value, '$.properties.stop_name') AS TEXT),
                CAST(json_extract(value, '$.properties.stop_desc') AS TEXT), value
            FROM json_each(?, '$.features') WHERE iif(type = 'object', json_extract(value, '$.id') IS NOT NULL, 0)
            """
        return try parser.fetchAll(sql, [withoutByteOrderMark]) {
            Feature(id: $0.string(at: 0), name: $0.value(at: 1), details: $0.value(at: 2), json: $0.string(at: 3))
        }
    }

    /// Nil unless the text is a point, a line or a polygon, a "Multi" of those, or a feature that has one.
    package func geometry(in text: String) -> Geometry? {
        (try? document(in: text)).flatMap { ($0["geometry"] ?? $0).geometry }
    }

    /// Nil for a text that is not JSON.
    func document(in text: String) throws -> JSONNode? {
        try JSONNode.parse(text, with: parser)
    }
}

extension JSONNode {
    var geometry: Geometry? {
        guard let coordinates = self["coordinates"] else { return nil }
        return switch self["type"]?.text {
        case "Point": coordinates.position.map(Geometry.point)
        case "MultiPoint": coordinates.positions.map(Geometry.points)
        case "LineString": coordinates.positions.map(Geometry.line)
        case "MultiLineString": coordinates.lines.map(Geometry.lines)
        case "Polygon": coordinates.lines.map { Geometry.polygons([$0]) }
        case "MultiPolygon": coordinates.list(of: \.lines).map(Geometry.polygons)
        default: nil
        }
    }

    fileprivate var position: Coordinate? {
        point.map { Coordinate(latitude: $0.y, longitude: $0.x) }.flatMap { $0.isValid ? $0 : nil }
    }

    fileprivate var positions: [Coordinate]? { list(of: \.position) }
    fileprivate var lines: [[Coordinate]]? { list(of: \.positions) }
}
