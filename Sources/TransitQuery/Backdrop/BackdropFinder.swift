import TransitLinework
import TransitModel
import TransitStore
import TransitSystem

/// Answers a `BackdropQuery`: the stored extract's streets, water, parks and names, and the network where it has none.
package struct BackdropFinder {
    private typealias Layer = BackdropFeature.Layer

    /// In pixels: how far a line may stray.
    private static let tolerance: Double = 0.4
    /// A layer with more points than this, for each pixel of width, would be a smear and a large file.
    private static let mostPoints: (ofStreets: Int, ofOthers: Int) = (100, 25)
    /// Beyond this many metres in a pixel, a layer is too fine to show.
    private static let coarsest: [Layer: Double] = [
        .street: 30, .road: 200, .railway: 400, .neighbourhood: 20, .district: 120, .town: 1000,
    ]
    /// A network with more patterns is drawn from stop to stop, since its shapes take long to read.
    private static let mostShapes: Int = 4000
    private static let mostNames: Int = 200
    private static let mostStations: Int = 16

    private let schedule: Schedule
    private let box: BoundingBox
    private let width: Int
    private let pixelsPerDegree: PlanePoint

    /// Its `y` grows northward.
    private var frame: PlaneBox { PlaneBox(around: [point(box.north, box.east), point(box.south, box.west)]) }
    private var metersPerPixel: Double { Coordinate.earthRadius * Coordinate.radiansPerDegree / pixelsPerDegree.y }

    package static func answer(_ query: BackdropQuery, in schedule: Schedule) throws -> Answer<BackdropFeature> {
        try query.box.validate()
        guard (1...10_000).contains(query.width) else {
            throw TransitError(.invalidArgument, "a backdrop's width must be from 1 to 10,000 pixels")
        }
        let parts = query.box.parts.filter { $0.west < $0.east && $0.south < $0.north }
        let degrees = max(0.001, parts.reduce(0) { $0 + $1.east - $1.west })
        let narrowing = max(0.05, cos(query.box.center.latitude * Coordinate.radiansPerDegree))
        // A pixel is never finer than a stored position.
        let across = min(Double(query.width) / degrees, 1e6 * narrowing)
        let features = try parts.flatMap { part in
            try BackdropFinder(
                schedule: schedule, box: part, width: query.width,
                pixelsPerDegree: PlanePoint(x: across, y: across / narrowing)
            ).features()
        }
        return Answer(features, limit: nil) { "neither the streets nor the network reach into that box" }
    }

    private func features() throws -> [BackdropFeature] {
        let hasStreets = try schedule.tables.streets.record(in: schedule.format) != nil
        let stored =
            try hasStreets
            ? schedule.tables.backdrop.shapes(in: box, largerThan: 3 / pixelsPerDegree.y, in: schedule.format) : []
        let shapes = Dictionary(grouping: stored.filter { shows($0.layer) }, by: \.layer)
        let tiles = try hasStreets ? schedule.tables.streets.keys(in: box) : []
        let stops = try stopsAround()
        var features = try Layer.allCases.flatMap { layer -> [BackdropFeature] in
            try schedule.checkCancellation()
            let own = shapes[layer, default: []]
            switch layer {
            case .green, .water: return areas(own, of: layer)
            case .street: return try streets(in: tiles, isAlone: stored.isEmpty)
            case .network: return lines(of: .network, try network(at: stops, outside: Set(tiles)))
            case .border, .river, .road, .highway, .railway:
                return lines(of: layer, woven(own.lazy.flatMap(\.parts).map { $0.map(point) }))
            case .city, .town, .district, .neighbourhood, .station:
                return own.prefix(Self.mostNames).compactMap { shape in
                    shape.parts.joined().first.map {
                        BackdropFeature(layer, name: shape.name, geometry: .point($0.coordinate))
                    }
                }
            }
        }
        if features.count(where: { $0.name != nil }) < 3 { features += try stations(among: stops) }
        return features
    }

    private func shows(_ layer: Layer) -> Bool {
        metersPerPixel <= Self.coarsest[layer] ?? .infinity
    }

    private func areas(_ shapes: [BackdropShape], of layer: Layer) -> [BackdropFeature] {
        let areas = shapes.map { shape in
            shape.parts.map { $0.map(point).ring(in: frame) }.map { ($0 + $0.prefix(1)).simplified(by: Self.tolerance) }
                .filter { $0.signedArea.magnitude > 3 }
        }
        let least = leastSpan(among: Array(areas.joined()), of: layer)
        let polygons = areas.flatMap { $0.filter { $0.span >= least }.nested }
        return polygons.isEmpty
            ? [] : [BackdropFeature(layer, geometry: .polygons(polygons.map { $0.map { $0.map(position) } }))]
    }

    /// A release that stored no main roads has only these to show, so they are kept for wider views.
    private func streets(in tiles: [StreetTile.Key], isAlone: Bool) throws -> [BackdropFeature] {
        guard metersPerPixel <= Self.coarsest[.street, default: 0] * (isAlone ? 2 : 1) else { return [] }
        var weave = Weave(cellSize: Self.tolerance)
        for key in tiles {
            try schedule.checkCancellation()
            try schedule.tables.streets.tile(key)?.forEachEdge { traits, points in
                if traits.kind == .ground || traits.kind == .raised { weave.add(points.map(point)) }
            }
        }
        return lines(of: .street, finished(weave))
    }

    /// With those a little way outside, whose lines may pass through.
    private func stopsAround() throws -> [(key: StopKey, patterns: ArraySlice<PatternKey>)] {
        let (across, up) = ((box.east - box.west) / 2, (box.north - box.south) / 2)
        let around = BoundingBox(
            south: box.south - up, west: box.west - across, north: box.north + up, east: box.east + across)
        return try schedule.feeds.all.flatMap { try schedule.tables.stopBoxes.keys(around: around, among: $0.keys) }
            .map { ($0, try schedule.stopOutlines.patternKeys(at: $0)) }
    }

    private func network(
        at stops: [(key: StopKey, patterns: ArraySlice<PatternKey>)], outside tiles: Set<StreetTile.Key>
    )
        throws -> [[PlanePoint]]
    {
        func isOnStreets(_ position: Coordinate) -> Bool {
            tiles.contains(StreetTile.Key(holding: StreetPoint(position)))
        }
        let inside = try stops.compactMap { try schedule.stopOutlines[$0.key].position }
            .filter { $0.isMappable && box.contains($0) }
        guard tiles.isEmpty || inside.count(where: { !isOnStreets($0) }) > max(2, inside.count / 50) else { return [] }
        let patterns = stops.flatMap(\.patterns).uniqued()
        var drawn: Set<[String]> = []
        let paths = try patterns.map { key -> [Coordinate] in
            try schedule.checkCancellation()
            if patterns.count <= Self.mostShapes, case let id?? = try schedule.trips.shapeIDs(onPattern: key).first {
                guard drawn.insert(["\(key.feed)", id]).inserted else { return [] }
                return try schedule.path(of: schedule.patterns[key], shapeID: id)
            }
            return try schedule.tables.patternStops.timedStops(of: key)
                .compactMap { try schedule.stopOutlines[$0.stopKey].position }
        }
        let lines = paths.lazy.flatMap { $0.filter(\.isMappable).partsBesideAntimeridian }
        return woven(
            lines.flatMap { line in
                (tiles.isEmpty ? [line[...]] : line.split(whereSeparator: isOnStreets))
                    .map { $0.map { point($0.latitude, $0.longitude) } }
            })
    }

    /// The stop with most patterns in each part of the box, busiest first. A minor one would help nobody find their way.
    private func stations(among stops: [(key: StopKey, patterns: ArraySlice<PatternKey>)]) throws -> [BackdropFeature] {
        var taken: [PlanePoint] = []
        var stations: [BackdropFeature] = []
        var mostPatterns = 0
        for (key, patterns) in stops.ordered(by: { $0.patterns.count > $1.patterns.count }) {
            guard stations.count < Self.mostStations, patterns.count * 8 > mostPatterns else { break }
            guard let position = try schedule.stopOutlines[key].position, box.contains(position),
                case let place = point(position.latitude, position.longitude),
                taken.allSatisfy({ ($0 - place).length > Double(width) / 7 }),
                let name = try schedule.stops.station(of: schedule.stops[key]).row.name
            else { continue }
            mostPatterns = max(mostPatterns, patterns.count)
            taken.append(place)
            stations.append(BackdropFeature(.station, name: name, geometry: .point(position)))
        }
        return stations
    }

    private func woven(_ lines: some Sequence<[PlanePoint]>) -> [[PlanePoint]] {
        var weave = Weave(cellSize: Self.tolerance)
        for line in lines { weave.add(line) }
        return finished(weave)
    }

    private func finished(_ weave: Weave) -> [[PlanePoint]] {
        let frame = frame
        return weave.lines.flatMap { $0.simplified(by: Self.tolerance).stretches(in: frame) }
    }

    private func lines(of layer: Layer, _ lines: [[PlanePoint]]) -> [BackdropFeature] {
        let least = leastSpan(among: lines, of: layer)
        let kept = lines.filter { $0.span >= least }
        return kept.isEmpty ? [] : [BackdropFeature(layer, geometry: .lines(kept.map { $0.map(position) }))]
    }

    /// How large a line or a ring must be for its layer to keep within `mostPoints`. Dead ends and lawns go first.
    private func leastSpan(among lines: [[PlanePoint]], of layer: Layer) -> Double {
        let most =
            width * (layer == .street || layer == .network ? Self.mostPoints.ofStreets : Self.mostPoints.ofOthers)
        let sizes = lines.map { (span: $0.span, count: $0.count) }
        var least = 0.0
        // What spans much of the picture stays, however winding.
        while least < Double(width) / 8, sizes.reduce(0, { $0 + ($1.span >= least ? $1.count : 0) }) > most {
            least = max(2, least * 1.5)
        }
        return least
    }

    private func point(_ latitude: Double, _ longitude: Double) -> PlanePoint {
        PlanePoint(x: (longitude - box.west) * pixelsPerDegree.x, y: (latitude - box.south) * pixelsPerDegree.y)
    }

    private func point(_ stored: StreetPoint) -> PlanePoint {
        point(stored.coordinate.latitude, stored.coordinate.longitude)
    }

    /// Rounded as stored positions are, which keeps GeoJSON short.
    private func position(_ point: PlanePoint) -> Coordinate {
        StreetPoint(
            Coordinate(
                latitude: box.south + point.y / pixelsPerDegree.y, longitude: box.west + point.x / pixelsPerDegree.x)
        ).coordinate
    }
}
