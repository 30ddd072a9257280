import TransitModel
import TransitStore
import TransitStreets
import TransitSystem

/// Stores the walkable ways and the places of OpenStreetMap extracts that lie near the stored stops, beside those of
/// other areas, or removes them all.
///
/// All is read before anything is written, and the write is one transaction.
package struct StreetImport {
    /// What earlier imports left.
    private struct StoredMap {
        var record: StreetsTable.Record?
        var network: WayNetwork = WayNetwork()
        var places: [WholePlace] = []
        var hasAllPlaces: Bool = false
        var backdrop: [BackdropShape] = []
    }

    /// Streets are kept up to this many metres from a stop.
    private static let margin: Double = 3000
    /// How far apart a way is tried for a stop in reach, in the units of a `StreetPoint`.
    private static let sampleSpacing: Int = 200
    /// Reading fills the bar this far. The rest stands for building and storing.
    private static let readingShare: Double = 0.9

    private let databasePath: String
    private let cancellation: Cancellation

    package init(into databasePath: String, cancellation: Cancellation) {
        self.databasePath = databasePath
        self.cancellation = cancellation
    }

    package func run(paths: [String], progress: @escaping (ImportProgress) -> Void) throws -> Streets {
        guard let lastPath = paths.last else { throw TransitError(.invalidArgument, "no extract was named") }
        return try TransitError.explaining(databaseAt: databasePath) { () -> Streets in
            let extracts = try paths.map { try Extract(path: $0, cancellation: cancellation) }
            let stops = try storedStops()
            let total = extracts.reduce(0) { $0 + $1.size }
            let reader = ExtractReader(extracts, cancellation: cancellation) { path, bytes in
                let fraction = Self.readingShare * Double(bytes) / Double(total)
                progress(ImportProgress(file: path, fraction: fraction, completedBytes: bytes, totalBytes: total))
            }
            let contents = try reader.read(area: area(around: stops))
            guard try isNear(contents.network, toOneOf: stops) else { throw Self.coversNoStop(paths, stop: stops[0]) }
            while true {
                guard let summary = try store(contents, from: paths, stops: stops) else {
                    continue
                }
                progress(ImportProgress(file: lastPath, fraction: 1, completedBytes: total, totalBytes: total))
                return summary
            }
        }
    }

    package func remove() throws {
        try Store.write(to: databasePath, cancellation: cancellation) { database in
            let table = Tables(database).streets
            guard try table.record(in: .current) != nil else {
                throw TransitError(.notFound, "no streets are stored", advice: "Walks are straight lines already.")
            }
            try table.delete()
            try Tables(database).places.delete()
            try Tables(database).backdrop.delete()
        }
    }

    /// Never empty.
    private func storedStops() throws -> [Coordinate] {
        let stops = try Store.read(from: databasePath, cancellation: cancellation) { database, _ in
            try Tables(database).stops.positions()
        }
        guard !stops.isEmpty else {
            throw TransitError(
                .notFound, "no stop is stored, and only streets near stops are kept",
                advice: "Import a feed first: \(action: .importFeed)")
        }
        return stops
    }

    private func area(around stops: [Coordinate]) throws -> Set<StreetTile.Key> {
        var area: Set<StreetTile.Key> = []
        for stop in stops {
            try cancellation.check()
            StreetTile.Key.forEach(within: Self.margin, of: stop) { area.insert($0) }
        }
        return area
    }

    /// Whether a way that can be walked passes within a stop's reach, to the nearest few metres.
    private func isNear(_ network: WayNetwork, toOneOf stops: [Coordinate]) throws -> Bool {
        var stopsOfTile: [StreetTile.Key: [Coordinate]] = [:]
        for stop in stops {
            try cancellation.check()
            StreetTile.Key.forEach(within: StreetJoin.reachOfStop, of: stop) {
                stopsOfTile[$0, default: []].append(stop)
            }
        }
        var isNear = false
        for way in network.ways where !isNear && way.passage.access != .impassable {
            try cancellation.check()
            for (start, end) in zip(way.nodes, way.nodes.dropFirst()) {
                network[start].forEachStep(to: network[end], atMost: Self.sampleSpacing) { point, _ in
                    let candidates = stopsOfTile[StreetTile.Key(holding: point)] ?? []
                    isNear =
                        isNear || candidates.contains { $0.distance(to: point.coordinate) <= StreetJoin.reachOfStop }
                }
            }
        }
        return isNear
    }

    /// Nil if another process changed the stored streets meanwhile. Then nothing is written, so that its work is not lost.
    private func store(_ contents: ExtractContents, from paths: [String], stops: [Coordinate]) throws -> Streets? {
        let extent = contents.extent
        var new = contents.network
        let stored = try storedMap(completing: &new)
        let network = try StreetUpdate(new: new, stored: stored.network, extent: extent, cancellation: cancellation)
            .network()
        var list = try EdgeList(network, cancellation: cancellation)
        try list.judgeConnections(cancellation: cancellation)
        let tiles = try list.tiles(cancellation: cancellation)

        let keepsWays = network.ways.count > new.ways.count
        let earlierSource = keepsWays ? stored.record?.source : nil
        let record = try record(of: list, source: Self.source(adding: paths, to: earlierSource))
        let tileOfKey = Dictionary(uniqueKeysWithValues: tiles.map { ($0.key, $0) })
        var summary = try StreetMap { tileOfKey[$0] }.summary(
            record, stops: stops, checkCancellation: cancellation.check)
        guard summary.stopsOnStreets > 0 else { throw Self.coversNoStop(paths, stop: stops[0]) }

        var gazetteer = Gazetteer(cancellation: cancellation)
        try gazetteer.add(contents.features)
        var backdrop = contents.backdrop
        if stored.record != nil {
            let cover = try ExtractCover(extent, new: new, merged: network, cancellation: cancellation)
            try gazetteer.add(stored.places, outside: cover)
            backdrop += try BackdropBuilder(within: extent, streets: new, cancellation: cancellation).kept(
                of: stored.backdrop, beside: contents.backdrop, outside: cover)
        }
        let places = try gazetteer.places()
        backdrop = (backdrop + BackdropBuilder.names(of: places)).uniqued()
        let index = try PlaceIndex(places, cancellation: cancellation)
        return try Store.write(to: databasePath, cancellation: cancellation) { database -> Streets? in
            let table = Tables(database).streets
            guard try table.record(in: .current) == stored.record else { return nil }
            try table.replace(with: tiles, record: record, cancellation: cancellation)
            for way in new.cutWays {
                try cancellation.check()
                try table.add(way.end)
            }
            try Tables(database).backdrop.replace(with: backdrop, cancellation: cancellation)
            summary.placeCount = try Tables(database).places.replace(
                with: places, index: index, coversAllStreets: stored.hasAllPlaces || !keepsWays
            ).placeCount
            return summary
        }
    }

    /// The new ways that were cut off at a border are led on to their stored halves.
    private func storedMap(completing new: inout WayNetwork) throws -> StoredMap {
        var map = StoredMap()
        var (tiles, counterparts): ([StreetTile], [StreetPoint?]) = ([], [])
        try Store.read(from: databasePath, cancellation: cancellation) { database, format in
            let tables = Tables(database)
            map.record = try tables.streets.record(in: format)
            guard map.record != nil else { return }
            tiles = try tables.streets.allTiles()
            counterparts = try new.cutWays.map { try tables.streets.counterpart(of: $0.end, in: format) }
            map.places = try tables.places.all(in: format)
            map.backdrop = try tables.backdrop.all(in: format)
            map.hasAllPlaces = try tables.places.totals(in: format)?.coversAllStreets == true
        }
        new.completeCutWays(to: counterparts)
        map.network = try WayNetwork(tiles, cancellation: cancellation)
        return map
    }

    /// Islands and links add nothing to the length or the box.
    private func record(of list: EdgeList, source: String) throws -> StreetsTable.Record {
        var (centimeters, box) = (0, StreetBox())
        for edge in list.edges where edge.traits.isUsable(stepFree: false) && edge.traits.kind != .link {
            try cancellation.check()
            centimeters += Int(edge.centimeters)
            for point in list.points[edge.points] { box.add(point) }
        }
        return StreetsTable.Record(source: source, importedAt: time(nil), meters: centimeters / 100, bounds: box.bounds)
    }

    /// A list of paths with commas between them, which names each once.
    private static func source(adding paths: [String], to earlier: String?) -> String {
        let listed = Array(", \(earlier ?? ""), ".utf8)
        let added = paths.map(FileSystem.resolved).uniqued().filter { path in
            !listed.indices.contains { listed[$0...].starts(with: ", \(path), ".utf8) }
        }
        return ([earlier].compactMap { $0 } + added).joined(separator: ", ")
    }

    private static func coversNoStop(_ paths: [String], stop: Coordinate) -> TransitError {
        TransitError(
            .invalidInput,
            "no stored stop is within \(Notation.text(meters: StreetJoin.reachOfStop)) of a street in "
                + paths.joined(separator: " or "),
            advice: "Use an extract of the feeds' area. One stop is at \(stop.latitude),\(stop.longitude).")
    }
}
