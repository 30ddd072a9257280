import TransitRendering

/// The values of Content-Type.
enum MediaType {
    static let json: String = "application/json"
    static let html: String = "text/html; charset=utf-8"
    static let svg: String = "image/svg+xml"

    static func of(_ format: Format) -> String {
        switch format {
        case .json: json
        case .jsonl: "application/x-ndjson"
        case .geojson: "application/geo+json"
        case .csv: "text/csv; charset=utf-8"
        case .markdown: "text/markdown; charset=utf-8"
        case .table, .line: "text/plain; charset=utf-8"
        case .svg: svg
        case .html: html
        }
    }
}
