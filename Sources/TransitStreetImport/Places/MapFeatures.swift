import TransitModel
import TransitStore
import TransitSystem

/// A node or a way. The two are numbered apart.
struct MapObject: Hashable, Sendable {
    let id: Int64
    let isWay: Bool
}

/// The names and addresses in some blocks of an extract, and the relations that join them up.
struct MapFeatures: Sendable {
    /// What has a name or an address, with where it is.
    struct Feature: Sendable {
        /// Nil for a relation.
        let object: MapObject?
        var tags: PlaceTags
        let point: StreetPoint
        var radius: Int = 0
        /// The stretches of a street.
        var lines: [[StreetPoint]] = []
    }

    /// A line from one numbered house to another, with the houses between them left out.
    private struct Interpolation: Sendable {
        let points: [StreetPoint]
        let step: Int
        let street: String?
    }

    /// A line with more houses than this is a slip of the mapper's.
    private static let mostInterpolated: Int = 1000

    private var features: [Feature] = []
    private var interpolations: [Interpolation] = []
    /// Relations that are one place, such as a campus.
    private var outlines: [(members: [MapObject], tags: PlaceTags)] = []
    /// Relations that say which street some houses are on.
    private var associations: [(members: [MapObject], street: String?)] = []
    private var pointsOfWay: [Int64: [StreetPoint?]] = [:]

    /// Those whose points are needed, whatever their own tags.
    var waysOfOutlines: Set<Int64> { Set(outlines.lazy.flatMap(\.members).filter(\.isWay).map(\.id)) }

    /// A quick test, which spares most ways a search for their nodes.
    static func mayDescribe(_ tags: OSMTags) -> Bool {
        tags.affirms("addr:housenumber") || tags.affirms("name") || tags.affirms("addr:interpolation")
            || tags.affirms("addr:housename")
    }

    mutating func add(_ other: MapFeatures) {
        features += other.features
        interpolations += other.interpolations
        outlines += other.outlines
        associations += other.associations
        pointsOfWay.merge(other.pointsOfWay) { first, second in first.contains(nil) ? second : first }
    }

    mutating func addNode(_ id: Int64, at point: StreetPoint, _ tags: OSMTags) {
        guard let tags = PlaceTags(tags, isLine: false) else { return }
        features.append(Feature(object: MapObject(id: id, isWay: false), tags: tags, point: point))
    }

    /// A point is nil where its node is missing, or outside the area. At least one is not.
    mutating func addWay(_ id: Int64, through points: [StreetPoint?], _ tags: OSMTags, isOutline: Bool) {
        if isOutline { pointsOfWay[id] = points }
        if let rule = tags["addr:interpolation"], let step = ["odd": 2, "even": 2, "all": 1][rule] ?? Int(rule),
            (1...Self.mostInterpolated).contains(step), !points.contains(nil)
        {
            interpolations.append(
                Interpolation(points: points.compactMap { $0 }, step: step, street: tags["addr:street"]))
        }
        guard let tags = PlaceTags(tags, isLine: true) else { return }
        var feature = Self.feature(MapObject(id: id, isWay: true), tags, around: points.compactMap { $0 })
        if tags.named?.place.kind == .street {
            feature.lines = points.split(separator: nil).map { $0.compactMap { $0 } }
        }
        features.append(feature)
    }

    mutating func addRelation(_ members: @autoclosure () -> [MapObject], _ tags: OSMTags) {
        switch tags["type"] {
        case "associatedStreet", "street": associations.append((members(), tags["name"] ?? tags["addr:street"]))
        case "multipolygon", "boundary", "site", "building":
            if let tags = PlaceTags(tags, isLine: false) { outlines.append((members(), tags)) }
        default: break
        }
    }

    /// Hands over each feature once all blocks are in, with the street that a relation gives it.
    ///
    /// Houses that are only interpolated come last, as `addHouse` gets them, so that a mapped one is preferred.
    func forEach(cancellation: Cancellation, _ add: (Feature) -> Void, addHouse: (House, _ street: String) -> Void)
        throws
    {
        let streetOfMember = streetsOfMembers()
        let onInterpolations = Set(interpolations.lazy.flatMap(\.points))
        var ends: [StreetPoint: PlaceTags] = [:]
        for var feature in features {
            try cancellation.check()
            if feature.tags.street == nil { feature.tags.street = feature.object.flatMap { streetOfMember[$0] } }
            if !feature.tags.numbers.isEmpty, onInterpolations.contains(feature.point) {
                ends[feature.point] = feature.tags
            }
            add(feature)
        }
        for (members, tags) in outlines {
            try cancellation.check()
            let points = members.filter(\.isWay).flatMap { pointsOfWay[$0.id] ?? [nil] }
            let known = points.compactMap { $0 }
            // The middle of a piece of a town's border is nowhere near the middle of the town.
            guard !known.isEmpty, known.count == points.count || tags.named?.place.kind.settlement == nil else {
                continue
            }
            add(Self.feature(nil, tags, around: known))
        }
        for line in interpolations {
            try cancellation.check()
            Self.interpolate(line, between: ends, addHouse)
        }
    }

    /// A relation with no name has that of its street's ways.
    private func streetsOfMembers() -> [MapObject: String] {
        guard !associations.isEmpty else { return [:] }
        var streets: [MapObject: String] = [:]
        for feature in features where !feature.lines.isEmpty {
            if let way = feature.object { streets[way] = feature.tags.named?.place.name }
        }
        var streetOfMember: [MapObject: String] = [:]
        for (members, name) in associations {
            let street = members.lazy.compactMap { streets[$0] }.first ?? name
            for member in members { streetOfMember[member] = street }
        }
        return streetOfMember
    }

    private static func feature(_ object: MapObject?, _ tags: PlaceTags, around points: [StreetPoint]) -> Feature {
        let box = StreetBox(points)
        return Feature(object: object, tags: tags, point: box.middle, radius: Int(box.middle.meters(to: box.high)))
    }

    private static func interpolate(
        _ line: Interpolation, between ends: [StreetPoint: PlaceTags], _ add: (House, String) -> Void
    ) {
        let numbered = line.points.indices.compactMap { index in
            ends[line.points[index]].flatMap { tags in Int32(tags.numbers[0]).map { (index, Int($0), tags) } }
        }
        for ((start, first, tags), (end, last, lastTags)) in zip(numbered, numbered.dropFirst()) {
            guard let street = tags.street ?? lastTags.street ?? line.street,
                abs(last - first) <= line.step * mostInterpolated
            else { continue }
            for number in stride(from: min(first, last) + line.step, to: max(first, last), by: line.step) {
                let point = point(along: line.points[start...end], at: Double(number - first) / Double(last - first))
                add(House(number: String(number), point: point, locality: tags.locality), street)
            }
        }
    }

    private static func point(along line: ArraySlice<StreetPoint>, at fraction: Double) -> StreetPoint {
        let pieces = zip(line, line.dropFirst()).map { (start: $0, end: $1, meters: $0.meters(to: $1)) }
        var left = fraction * pieces.reduce(0) { $0 + $1.meters }
        for (start, end, meters) in pieces {
            if left < meters {
                return StreetPoint(
                    north: start.north + Int32(Double(end.north - start.north) * left / meters),
                    east: start.east + Int32(Double(end.east - start.east) * left / meters))
            }
            left -= meters
        }
        return line[line.endIndex - 1]
    }
}
