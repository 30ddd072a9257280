import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// locations.geojson: the zones of on-demand service.
struct Locations {
    struct Feature {
        var id: ExactText
        let name: SQLiteValue
        let details: SQLiteValue
        /// All of it, with the id that it was read with.
        let json: String
    }

    let content: [UInt8]

    /// Those that have an id. Text that is not JSON has none.
    func features() throws -> [Feature] {
        try (GeoJSONReader().features(in: content) ?? []).map {
            Feature(id: ExactText($0.id), name: $0.name, details: $0.details, json: $0.json)
        }
    }
}

extension Locations {
    /// Nil where there are no features.
    init?(_ features: [Feature]) throws {
        guard !features.isEmpty else { return nil }
        let parser = try Database(path: nil)
        let texts = try features.compactMap { feature in
            try parser.fetchFirst("SELECT json_set(?, '$.id', ?)", [feature.json, feature.id.string]) {
                $0.string(at: 0)
            }
        }
        let collection = #"{"type":"FeatureCollection","features":["# + "\n\(texts.joined(separator: ",\n"))\n]}\n"
        self.init(content: Array(collection.utf8))
    }
}
