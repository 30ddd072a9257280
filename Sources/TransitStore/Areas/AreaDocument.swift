import TransitModel
import TransitSQLite

/// GeoJSON that is read for its areas: a collection of features, one feature, or a bare geometry.
package struct AreaDocument {
    private typealias Outlined = (feature: JSONNode, polygons: [[[Coordinate]]])

    private static let wayOut: String =
        "In QGIS, choose Export, Save Features As, GeoJSON and EPSG:4326. Or run: "
        + "ogr2ogr -f GeoJSON -t_srs EPSG:4326 NEW.geojson OLD"

    private let name: String
    private let root: JSONNode

    /// `name` is what errors call it.
    package init(_ text: String, name: String) throws {
        guard let root = try GeoJSONReader().document(in: text), root["type"] != nil, root["arcs"] == nil else {
            throw Self.notGeoJSON(name)
        }
        self.name = name
        self.root = root
    }

    package static func notGeoJSON(_ name: String) -> TransitError {
        TransitError(.invalidInput, "\(name) is not GeoJSON in UTF-8", advice: wayOut)
    }

    package func areas(namedBy property: String?) throws -> [NamedArea] {
        let outlined: [Outlined] = try (root["features"]?.items ?? [root]).enumerated().map { index, feature in
            (feature, try polygons(of: feature["geometry"] ?? feature, inFeature: index + 1))
        }.filter { !$0.polygons.isEmpty }
        guard !outlined.isEmpty else {
            throw TransitError(
                .invalidInput, "\(name) has no polygon",
                advice: "Draw each area as a polygon, not as a line or a point.")
        }
        let properties: [JSONNode] = outlined.flatMap { $0.feature["properties"]?.children ?? [] }
        let keys: [String] = properties.compactMap(\.key).uniqued()
        if let property, !keys.contains(property) {
            throw TransitError(
                .notFound, "no area of \(name) has the property \"\(property)\"",
                advice: keys.isEmpty ? "They have none." : "They have \(keys.prefix(30).joined(separator: ", ")).")
        }
        let key = property ?? Self.likeliestName(among: properties, areaCount: outlined.count)
        return outlined.enumerated().map { index, area in
            let given: [String?] = [key.flatMap { area.feature["properties"]?[$0]?.text }, area.feature["id"]?.text]
            let label = given.compactMap { $0 }.first { !$0.isEmpty }
            return NamedArea(name: label ?? "Area \(index + 1)", polygons: area.polygons)
        }
    }

    private func polygons(of geometry: JSONNode, inFeature number: Int) throws -> [[[Coordinate]]] {
        if let parts = geometry["geometries"]?.items {
            return try parts.flatMap { try polygons(of: $0, inFeature: number) }
        }
        guard geometry["type"]?.text?.hasSuffix("Polygon") == true, geometry["coordinates"]?.items?.isEmpty != true
        else { return [] }
        if case .polygons(let polygons) = geometry.geometry, polygons.allSatisfy({ ($0.first?.count ?? 0) >= 3 }) {
            return polygons
        }
        guard let (x, y) = geometry["coordinates"].flatMap(Self.positionOffEarth) else {
            throw TransitError(
                .invalidInput, "feature \(number) of \(name) is a faulty polygon",
                advice: "A polygon is a list of rings, each of three or more positions such as [13.4, 52.5].")
        }
        let position = "feature \(number) has the position \(x), \(y)"
        if abs(x) > 720 || abs(y) > 180 {
            let system = root["crs"]?["properties"]?["name"]?.text.map { " (\($0))" } ?? ""
            throw TransitError(
                .invalidInput, "\(name) has projected coordinates\(system), not degrees: \(position)",
                advice: Self.wayOut)
        }
        throw TransitError(
            .invalidInput, "\(name) is out of range: \(position)",
            advice: abs(y) > 90
                ? "GeoJSON has the longitude first." : "Keep longitudes from -180 to 180, and cut there.")
    }

    private static func positionOffEarth(in coordinates: JSONNode) -> (x: Double, y: Double)? {
        if let point = coordinates.point {
            return Coordinate(latitude: point.y, longitude: point.x).isValid ? nil : point
        }
        return coordinates.children.lazy.compactMap(positionOffEarth).first
    }

    /// Few publishers call it `name`: they have `NAME_2`, `LAD24NM`, `nom` or `GEN`, beside codes and the names of the
    /// larger areas that all features share.
    private static func likeliestName(among properties: [JSONNode], areaCount: Int) -> String? {
        let ranked = properties.grouped { $0.key }.compactMap { nodes -> (key: String, rank: [Int])? in
            guard let key = nodes[0].key else { return nil }
            let lowered = key.lowercased()
            // geojson.io keeps a feature's colours among its properties.
            let texts = nodes.compactMap(\.text).filter { !$0.isEmpty && !$0.hasPrefix("#") }
            let words = texts.filter { $0.contains(where: \.isLetter) }
            let saysName = ["name", "nom", "nm"].contains { lowered.hasPrefix($0) || lowered.hasSuffix($0) }
            let tellsApart = Set(texts).count * 2 > areaCount
            guard !texts.isEmpty, saysName || tellsApart, !["stroke-", "fill-"].contains(where: lowered.hasPrefix)
            else { return nil }
            let merits: [Bool] = [
                lowered == "name", tellsApart, saysName,
                words.count { !$0.contains(where: \.isNumber) } * 2 > areaCount,
                !words.isEmpty,
            ]
            return (key, merits.map { $0 ? 1 : 0 })
        }
        return ranked.min { $1.rank.lexicographicallyPrecedes($0.rank) }?.key
    }
}
