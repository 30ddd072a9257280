import TransitFeedIO
import TransitGEOS
import TransitModel
import TransitSQLite

/// A feature of locations.geojson: an area in which on-demand service picks up or drops off.
struct WrittenZone {
    /// Counting from 0.
    let featureIndex: Int
    let figure: Figure

    /// A zone that lies wholly in another does not overlap it.
    func overlaps(_ other: WrittenZone) throws -> Bool {
        do {
            return try figure.overlaps(other.figure)
        } catch GEOSError.failed(let message) {
            throw TransitError(
                .invalidInput,
                "the features \(featureIndex) and \(other.featureIndex) of locations.geojson cannot be compared: \(message)",
                advice: "Check that their coordinates are degrees.")
        }
    }
}

typealias WrittenZones = [Text: WrittenZone]

/// Reads locations.geojson, and reports what is wrong with its form and its polygons.
final class ZoneReader {
    private static let file: String = FeedContents.locationsName

    private let context: ReadingContext
    /// Made for the first polygon, so that no other feed needs GEOS.
    private var plane: Plane?
    private var isParsed: Bool = true

    init(context: ReadingContext) {
        self.context = context
    }

    /// Nil means that the file could not be parsed.
    func read(_ file: SourceFile) throws -> WrittenZones? {
        guard let root = try JSONNode.parse(text(of: file), with: Database(path: nil)), root.isObject else {
            refuse(.malformedJSON, ["filename": Self.file, "message": "It is not a JSON object."])
            return nil
        }
        if let key = root.repeatedKey {
            refuse(.repeatedJSONKey, field: key, ["filename": Self.file, "duplicatedElement": key])
            return nil
        }
        let zones = try features(in: root).enumerated().compactMap { try zone(from: $1, index: $0) }
        guard isParsed else { return nil }
        var byID: WrittenZones = [:]
        for (id, zone) in zones {
            let text = context.texts.text(for: id)
            guard let first = byID[text] else {
                byID[text] = zone
                continue
            }
            context.log[.repeatedFeatureID].add(
                at: Spot(file: Self.file, field: "id", value: id),
                ["featureId": id, "firstIndex": first.featureIndex, "secondIndex": zone.featureIndex])
        }
        return byID
    }

    private func text(of file: SourceFile) throws -> String {
        guard file.size <= FeedLimits.wholeFileBytes else {
            throw TransitError.pastLimit(
                "\(file.name) is too large", limit: "\(FeedLimits.wholeFileBytes >> 20) MiB",
                advice: "Simplify its polygons.")
        }
        var bytes: [UInt8] = []
        try context.meter.open(file).forEachChunk(cancellation: context.cancellation) { bytes.append(contentsOf: $0) }
        return String(decoding: bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0), as: UTF8.self)
    }

    private func features(in root: JSONNode) -> [JSONNode] {
        reportUnknownKeys(of: root, known: ["type", "features"])
        let type = root["type"]?.text
        if let type, type != "FeatureCollection" {
            refuse(
                .notFeatureCollection, field: "type", value: type,
                ["geoJsonType": type, "message": Code.notFeatureCollection.message])
            return []
        }
        if type != nil, let features = root["features"]?.items { return features }
        let missing = type == nil ? "type" : "features"
        refuse(.missingElement, field: missing, ["missingElement": missing])
        return []
    }

    private func zone(from feature: JSONNode, index: Int) throws -> (id: String, zone: WrittenZone)? {
        try context.cancellation.check()
        reportUnknownKeys(of: feature, known: ["type", "id", "properties", "geometry"])
        let id = feature["id"]?.text.flatMap { $0.isEmpty ? nil : $0 }
        let geometry = feature["geometry"].flatMap { $0.isObject ? $0 : nil }
        if let geometry { reportUnknownKeys(of: geometry, known: ["type", "coordinates"]) }
        if let type = feature["type"]?.text, type != "Feature" {
            refuse(
                .notFeature, field: "type", value: type, ["featureIndex": index, "featureId": id, "featureType": type])
        }
        var missing = ["type", "properties"].filter { feature[$0] == nil }
        if id == nil { missing.insert("id", at: 0) }
        if let geometry {
            missing += ["type", "coordinates"].filter { geometry[$0] == nil }.prefix(1).map { "geometry.\($0)" }
        } else {
            missing.append("geometry")
        }
        for key in missing {
            refuse(
                .missingElement, field: key, value: id,
                ["featureIndex": index, "featureId": id, "missingElement": "features.\(key)"])
        }
        guard missing.isEmpty, let id, let geometry, let figure = try figure(geometry, id: id, index: index) else {
            return nil
        }
        return (id, WrittenZone(featureIndex: index, figure: figure))
    }

    private func figure(_ geometry: JSONNode, id: String, index: Int) throws -> Figure? {
        let type = geometry["type"]?.text ?? ""
        guard type == "Polygon" || type == "MultiPolygon" else {
            refuse(
                .notPolygon, field: "type", value: type, ["featureIndex": index, "featureId": id, "geometryType": type])
            return nil
        }
        let coordinates = geometry["coordinates"]
        let polygons =
            type == "Polygon" ? coordinates.flatMap(Self.polygon).map { [$0] } : coordinates?.list(of: Self.polygon)
        let positions = (polygons ?? []).flatMap { $0.joined() }.map { Coordinate(latitude: $0.y, longitude: $0.x) }
        for position in positions { reportIfMisplaced(position, id: id, index: index) }
        var flaw: String? = "Its coordinates are not rings of positions"
        if let polygons {
            do {
                let figure = try loadedPlane().multiPolygon(polygons)
                flaw = try figure.flaw()
                if flaw == nil { return figure }
            } catch GEOSError.failed(let message) {
                flaw = message
            }
        }
        refuse(
            .invalidGeometry, field: "id", value: id, position: positions.first,
            ["featureId": id, "featureIndex": index, "geometryType": type, "message": flaw])
        return nil
    }

    private static func polygon(_ node: JSONNode) -> Plane.Polygon? {
        node.list { ring in ring.list { $0.point.map { Plane.Point($0.x, $0.y) } } }
    }

    private func loadedPlane() throws -> Plane {
        guard let plane = plane ?? (try? Plane()) else {
            throw TransitError(
                .inputOutput, "GEOS is not installed, and the polygons of \(Self.file) need it",
                advice: "Install it; on Debian and Ubuntu: apt-get install libgeos-dev")
        }
        self.plane = plane
        return plane
    }

    private func reportIfMisplaced(_ position: Coordinate, id: String, index: Int) {
        guard position.isNearOrigin || position.isNearPole else { return }
        context.log[position.isNearOrigin ? .pointNearOrigin : .pointNearPole].add(
            at: Spot(file: Self.file, field: "id", value: id, position: position.isValid ? position : nil),
            [
                "filename": Self.file, "featureIndex": index, "entityId": id, "latFieldValue": position.latitude,
                "lonFieldValue": position.longitude,
            ])
    }

    private func reportUnknownKeys(of node: JSONNode, known: [String]) {
        for key in node.children.compactMap(\.key) where !known.contains(key) {
            context.log[.unknownElement].add(
                at: Spot(file: Self.file, field: key), ["filename": Self.file, "unknownElement": key])
        }
    }

    /// Reports an error after which no zone is used.
    private func refuse(
        _ code: Code, field: String? = nil, value: String? = nil, position: Coordinate? = nil, _ facts: Facts
    ) {
        let position = position?.isValid == true ? position : nil
        context.log[code].add(at: Spot(file: Self.file, field: field, value: value, position: position), facts)
        isParsed = false
    }
}
