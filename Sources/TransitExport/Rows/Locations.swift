import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// One zone of on-demand service.
struct LocationFeature {
    var id: ExactText
    let name: SQLiteValue
    let details: SQLiteValue
    /// All of it, with the id that it was read with.
    let json: String
}

/// The text of locations.geojson.
struct Locations {
    let content: [UInt8]

    /// Those that have an id. Text that is not JSON has none.
    func features() throws -> [LocationFeature] {
        try (GeoJSONReader().features(in: content) ?? []).map {
            LocationFeature(id: ExactText($0.id), name: $0.name, details: $0.details, json: $0.json)
        }
    }
}

extension Locations {
    /// Nil where there are no features.
    init?(_ features: [LocationFeature]) throws {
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
