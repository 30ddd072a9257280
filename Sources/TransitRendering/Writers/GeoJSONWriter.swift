import TransitModel

/// Writes rows as a FeatureCollection (RFC 7946), one feature a line.
struct GeoJSONWriter<Row>: RowWriter {
    private static var opening: String { #"{"type":"FeatureCollection","features":["# }
    private let geometry: (Row) throws -> Geometry?
    private let companions: (Row) throws -> [Feature]
    private let credit: String?
    private let properties: JSONWriter<Row>
    private let output: Output
    private var isEmpty: Bool = true

    init(_ layout: Layout<Row>, to output: Output) {
        geometry = layout.geometry
        companions = layout.companions
        credit = layout.map.credit
        properties = JSONWriter(layout, framing: .objectPerLine, to: output)
        self.output = output
    }

    mutating func write(_ row: Row) throws {
        for feature in try companions(row) {
            appendFeature(at: feature.geometry) { [output] in output.appendJSON(feature.properties) }
        }
        appendFeature(at: try geometry(row)) { [properties] in properties.appendObject(row) }
    }

    func finish() {
        output.append((isEmpty ? Self.opening : "\n") + "]")
        if let credit {
            output.append(#","attribution":"#)
            output.appendJSON(.text(credit))
        }
        output.append("}\n")
    }

    private mutating func appendFeature(at geometry: Geometry?, properties: () -> Void) {
        output.append(isEmpty ? Self.opening : ",")
        output.append("\n" + #"{"type":"Feature","geometry":"#)
        append(geometry?.cutAtAntimeridian)
        output.append(#","properties":"#)
        properties()
        output.append(ascii: "}")
        isEmpty = false
    }

    private func append(_ geometry: Geometry?) {
        switch geometry {
        case .point(let position):
            append(type: "Point") { append(position: position) }
        case .points(let positions) where !positions.isEmpty:
            append(type: "MultiPoint") { append(line: positions) }
        case .polygons(let polygons) where polygons.count == 1:
            append(type: "Polygon") { append(rings: polygons[0]) }
        case .polygons(let polygons) where polygons.count > 1:
            append(type: "MultiPolygon") { output.appendJSON(list: polygons, each: append(rings:)) }
        case .line(let line) where line.count > 1:
            append(type: "LineString") { append(line: line) }
        case .lines(let lines) where lines.contains { $0.count > 1 }:
            append(type: "MultiLineString") {
                output.appendJSON(list: lines.filter { $0.count > 1 }, each: append(line:))
            }
        default:
            // A line needs two positions.
            output.append("null")
        }
    }

    private func append(type: String, coordinates: () -> Void) {
        output.append(#"{"type":"\#(type)","coordinates":"#)
        coordinates()
        output.append(ascii: "}")
    }

    private func append(rings: [[Coordinate]]) {
        output.appendJSON(list: rings, each: append(line:))
    }

    private func append(line: [Coordinate]) {
        output.appendJSON(list: line, each: append(position:))
    }

    private func append(position: Coordinate) {
        output.appendJSON(.list([.real(position.longitude), .real(position.latitude)]))
    }
}
