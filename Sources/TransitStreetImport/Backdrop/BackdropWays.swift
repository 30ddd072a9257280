import TransitModel
import TransitStore

/// The ways and relations in some blocks of an extract that a map's backdrop is made of.
struct BackdropWays: Sendable {
    /// A way of an area's outline. It keeps its ids, since water goes on beyond the nodes that were read at first.
    struct Outline: Sendable {
        /// Nil for one that is only part of a relation.
        let layer: BackdropFeature.Layer?
        let isCoast: Bool
        let nodes: [Int64]
        let touchesArea: Bool
    }

    private static let greenValues: [(key: StaticString, values: Set<String>)] = [
        ("leisure", ["park", "garden", "golf_course", "common"]),
        ("landuse", ["forest", "cemetery", "recreation_ground", "village_green", "allotments"]), ("natural", ["wood"]),
    ]

    private(set) var lines: [BackdropShape] = []
    private(set) var outlines: [Int64: Outline] = [:]
    private(set) var relations: [Int64: (layer: BackdropFeature.Layer, ways: [Int64])] = [:]

    /// For each way of a relation, whether it is a shore. Those are needed even where they lie far away.
    var members: [Int64: Bool] {
        Dictionary(relations.values.flatMap { relation in relation.ways.map { ($0, relation.layer == .water) } }) {
            $0 || $1
        }
    }

    /// The ways that make up each area near the stops, and last those of the coast, which has no layer.
    var areas: [(layer: BackdropFeature.Layer?, ways: [Outline])] {
        let ways = outlines.ordered { $0.key < $1.key }.map(\.value)
        let joined = relations.ordered { $0.key < $1.key }.map {
            ($0.value.layer, $0.value.ways.compactMap { outlines[$0] })
        }
        return ways.filter { $0.layer != nil && $0.touchesArea }.map { ($0.layer, [$0]) }
            + joined.filter { $0.1.contains(where: \.touchesArea) }.map { (Optional($0.0), $0.1) }
            + [(nil, ways.filter(\.isCoast))]
    }

    mutating func add(_ other: BackdropWays) {
        lines += other.lines
        outlines.merge(other.outlines) { $1.nodes.count > $0.nodes.count ? $1 : $0 }
        relations.merge(other.relations) { ($0.layer, ($0.ways + $1.ways).uniqued()) }
    }

    mutating func addRelation(_ id: Int64, ways: @autoclosure () -> [Int64], _ tags: OSMTags) {
        guard tags["type"] == "multipolygon", let layer = Self.areaLayer(tags) else { return }
        relations[id] = (layer, ways().uniqued())
    }

    /// `isShore` is nil for a way that is in no relation. A point is nil where its node is not near the stops.
    mutating func addWay(
        _ id: Int64, nodes: @autoclosure () -> [Int64], _ tags: OSMTags, isShore: Bool?, points: () -> [StreetPoint?]
    ) {
        let (line, area, isCoast) = (Self.lineLayer(tags), Self.areaLayer(tags), tags["natural"] == "coastline")
        guard line != nil || area != nil || isCoast || isShore != nil else { return }
        let stretches = points().split(separator: nil).map { $0.compactMap { $0 } }
        if let line, case let parts = stretches.filter({ $0.count > 1 }), !parts.isEmpty {
            lines.append(BackdropShape(line, parts: parts))
        }
        guard isCoast || isShore == true || !stretches.isEmpty && (area != nil || isShore != nil) else { return }
        let nodes = nodes()
        outlines[id] = Outline(
            layer: nodes.first == nodes.last ? area : nil, isCoast: isCoast, nodes: nodes,
            touchesArea: !stretches.isEmpty)
    }

    private static func areaLayer(_ tags: OSMTags) -> BackdropFeature.Layer? {
        if tags["natural"] == "water" || ["riverbank", "dock"].contains(tags["waterway"])
            || tags["landuse"] == "reservoir"
        {
            return tags.affirms("tunnel") || tags.affirms("covered") ? nil : .water
        }
        return greenValues.contains { key, values in tags[key].map(values.contains) ?? false } ? .green : nil
    }

    private static func lineLayer(_ tags: OSMTags) -> BackdropFeature.Layer? {
        switch tags["highway"] ?? tags["waterway"] ?? tags["railway"] {
        case _ where tags.affirms("tunnel"): nil
        case "motorway", "trunk": .highway
        case "primary", "secondary", "tertiary", "motorway_link", "trunk_link": .road
        case "river", "canal": .river
        case "rail", "narrow_gauge": tags.affirms("service") ? nil : .railway
        default: nil
        }
    }
}
