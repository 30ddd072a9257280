import TransitKit

/// An OpenStreetMap extract for a test. Ways that pass through the same position share a node there.
package struct TestStreets: Sendable {
    package typealias Tags = [String: String]

    package private(set) var ways: [(positions: [Coordinate], tags: Tags)] = []
    package var nodeTags: [Coordinate: Tags] = [:]
    /// The box that the header names.
    package var statedBox: (southWest: Coordinate, northEast: Coordinate)?
    /// Ways still refer to the nodes that it leaves out.
    package var hasNode: @Sendable (Coordinate) -> Bool = { _ in true }
    package var hasPositionsOnWays: Bool = false
    private var loneNodes: [Coordinate] = []
    private var relations: [(ways: Range<Int>, tags: Tags)] = []

    package init() {}

    /// From words such as `highway=steps`.
    package static func tags(_ text: String) -> Tags {
        let pairs = text.split(separator: " ").map { $0.split(separator: "=").map(String.init) }
        return Dictionary(uniqueKeysWithValues: pairs.map { ($0[0], $0[1]) })
    }

    package mutating func add(_ positions: [Coordinate], _ tags: Tags = ["highway": "residential"]) {
        ways.append((positions, tags))
    }

    /// A node that need not be part of any way.
    package mutating func addNode(at position: Coordinate, _ tags: Tags) {
        loneNodes.append(position)
        nodeTags[position] = tags
    }

    /// A relation of the ways that were added last.
    package mutating func addRelation(ofLast count: Int, _ tags: Tags) {
        relations.append((ways.count - count..<ways.count, tags))
    }

    /// Its members are ways with no tags.
    package mutating func addMultipolygon(_ members: [[Coordinate]], _ tags: Tags) {
        for member in members { add(member, [:]) }
        addRelation(ofLast: members.count, tags.merging(["type": "multipolygon"]) { $1 })
    }

    /// The ways with a node in some area, whole, as a publisher cuts them.
    package func extract(where isInside: (Coordinate) -> Bool) -> TestStreets {
        var extract = self
        extract.ways = ways.filter { $0.positions.contains(where: isInside) }
        extract.loneNodes = loneNodes.filter(isInside)
        return extract
    }

    /// The file's blocks: its header, its nodes, and its ways and relations.
    package var blocks: [[UInt8]] {
        // Ids follow from positions, so that two extracts agree on them.
        func id(_ position: Coordinate) -> Int {
            Int((position.latitude * 1e6).rounded()) << 30 + Int((position.longitude * 1e6).rounded())
        }
        func units(_ degrees: Double) -> Int { Int((degrees * 1e7).rounded()) }
        let allTags: [Tags] = ways.map(\.tags) + Array(nodeTags.values) + relations.map(\.tags)
        let strings = [""] + allTags.flatMap { $0.flatMap { [$0.key, $0.value] } }.uniqued()
        func tagged(_ proto: Proto, _ tags: Tags) -> Proto {
            proto.packed(2, tags.keys.compactMap(strings.firstIndex)).packed(
                3, tags.values.compactMap(strings.firstIndex))
        }
        let nodes = (ways.flatMap(\.positions) + loneNodes).uniqued().filter(hasNode).map { position in
            tagged(Proto().int(1, id(position).zigzag), nodeTags[position] ?? [:])
                .int(8, units(position.latitude).zigzag).int(9, units(position.longitude).zigzag)
        }
        let wayMessages = ways.enumerated().map { number, way -> Proto in
            let message = tagged(Proto().int(1, number + 1), way.tags).differences(8, way.positions.map(id))
            guard hasPositionsOnWays else { return message }
            return message.differences(9, way.positions.map { units($0.latitude) })
                .differences(10, way.positions.map { units($0.longitude) })
        }
        let relationMessages = relations.enumerated().map { number, relation -> Proto in
            tagged(Proto().int(1, number + 1), relation.tags).packed(8, relation.ways.map { _ in 0 })
                .differences(9, relation.ways.map { $0 + 1 }).packed(10, relation.ways.map { _ in 1 })
        }
        let box = statedBox.map { low, high -> Proto in
            [low.longitude, high.longitude, high.latitude, low.latitude].enumerated().reduce(Proto()) {
                $0.int($1.offset + 1, (100 * units($1.element)).zigzag)
            }
        }
        let table = Proto().message(1, strings.reduce(Proto()) { $0.text(1, $1) })
        return [
            Self.block("OSMHeader", Proto().message(1, box).text(4, "OsmSchema-V0.6")),
            Self.block("OSMData", table.message(2, Proto().messages(1, nodes))),
            Self.block(
                "OSMData",
                table.message(2, Proto().messages(3, wayMessages)).message(2, Proto().messages(4, relationMessages))
            ),
        ]
    }

    private static func block(_ type: String, _ content: Proto) -> [UInt8] {
        let blob = Proto().message(1, content).bytes
        let header = Proto().text(1, type).int(3, blob.count).bytes
        return [0, 0, 0, UInt8(header.count)] + header + blob
    }
}

extension TestDatabase {
    @discardableResult
    package func add(_ streets: TestStreets) throws -> Streets {
        try database.importStreets(from: [folder.write("streets.osm.pbf", streets.blocks.joined())])
    }

    /// The length of the walk between two places, to the nearest ten metres. Nil where there is none along streets.
    package func metersOnFoot(from start: JourneyPlace, to end: JourneyPlace, inWheelchair: Bool = false) throws -> Int?
    {
        var query = PlanQuery(from: start, to: end, at: try Moment(parsing: "2026-05-11 12:00"))
        (query.options.maxWalk, query.options.horizon) = (10_000, .seconds(6 * 3600))
        query.options.usesWheelchair = inWheelchair
        guard let leg = try database.plan(query).rows.first?.legs[0], leg.walkKind == .streets else { return nil }
        return leg.distance.map { Int(($0 / 10).rounded()) * 10 }
    }
}

extension Coordinate {
    /// A position by metres from stop `A` of `TestFeed`, as exactly as streets are stored.
    package static func meters(east: Double, north: Double) -> Coordinate {
        Coordinate(
            latitude: ((52.5 + north / 111_195) * 1e6).rounded() / 1e6,
            longitude: ((13.4 + east / 67_691) * 1e6).rounded() / 1e6)
    }
}

extension JourneyPlace {
    package static func at(_ east: Double, _ north: Double) -> JourneyPlace {
        .point(.meters(east: east, north: north))
    }
}

extension [Coordinate] {
    /// Positions by metres east and north of stop `A`.
    package static func line(_ points: (Double, Double)...) -> [Coordinate] {
        points.map { .meters(east: $0.0, north: $0.1) }
    }
}

extension Proto {
    fileprivate func packed(_ number: Int, _ values: [Int]) -> Proto {
        message(number, Proto(bytes: values.flatMap(Self.varint)))
    }

    /// Each value as its difference from the one before.
    fileprivate func differences(_ number: Int, _ values: [Int]) -> Proto {
        packed(number, zip(values, [0] + values).map { ($0 - $1).zigzag })
    }
}

extension Int {
    fileprivate var zigzag: Int { self << 1 ^ self >> 63 }
}
