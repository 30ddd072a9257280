/// Writes rows as a FeatureCollection (RFC 7946), one feature a line.
struct GeoJSONWriter<Row>: RowWriter {
    private static var opening: String { #"{"type":"FeatureCollection","features":["# }
    private let geometry: (Row) throws -> Geometry?
    private let properties: JSONWriter<Row>
    private let output: Output
    private var isEmpty: Bool = true

    init(_ layout: Layout<Row>, to output: Output) {
        geometry = layout.geometry
        properties = JSONWriter(layout, framing: .lines, to: output)
        self.output = output
    }

    mutating func write(_ row: Row) throws {
        let geometry = try geometry(row)
        output.append(isEmpty ? Self.opening : ",")
        output.append("\n" + #"{"type":"Feature","geometry":"#)
        append(geometry)
        output.append(#","properties":"#)
        properties.appendObject(row)
        output.append(ascii: "}")
        isEmpty = false
    }

    func finish() {
        output.append((isEmpty ? Self.opening : "\n") + "]}\n")
    }

    private func append(_ geometry: Geometry?) {
        switch geometry {
        case .point(let position):
            append(type: "Point") { append(position: position) }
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

    private func append(line: [Geometry.Position]) {
        output.appendJSON(list: line, each: append(position:))
    }

    private func append(position: Geometry.Position) {
        output.appendJSON(.list([.real(position.longitude), .real(position.latitude)]))
    }
}
