import CTransitOSM
import TransitModel
import TransitStore
import TransitSystem

/// What some extracts have of an area.
struct ExtractContents {
    let network: WayNetwork
    let features: MapFeatures
    let backdrop: [BackdropShape]
    let extent: ExtractExtent
}

/// Reads the ways and places of an area from extracts, on all cores.
///
/// It reads all nodes and relations first and then the ways, so the files may be in any order, and may overlap. Where a
/// shore goes on outside the area, it reads the nodes once more.
struct ExtractReader {
    private struct ExtractBlock: Sendable {
        let extract: Extract
        let range: Range<Int>
        /// The bytes up to its end, in all the files.
        let bytesDone: Int
    }

    private struct Node: Sendable {
        let id: Int64
        let point: StreetPoint
    }

    /// A square that is a relation. Its tags are its own, and its outline is made of ways that need have none.
    private struct Multipolygon: Sendable {
        let passage: Passage
        var ways: [Int64]
    }

    /// What the first pass finds, in one block or in all.
    private struct Survey: Sendable {
        /// Those in the area.
        var nodes: [Node] = []
        var barriers: [Int64: Passage] = [:]
        var multipolygons: [Int64: Multipolygon] = [:]
        var features: MapFeatures = MapFeatures()
        var backdrop: BackdropWays = BackdropWays()
        /// In the area or not.
        var positionCount: Int = 0
        var wayCount: Int = 0

        /// Once `nodes` is in order.
        func index(of id: Int64) -> Int32? {
            let index = nodes.partitionPoint { $0.id >= id }
            return index < nodes.count && nodes[index].id == id ? Int32(index) : nil
        }
    }

    /// A way as far as it lies in the area.
    private struct FoundWay: Sendable {
        let id: Int64
        /// It has several if it leaves the area and returns.
        var stretches: [[Int32]]
        /// Nil if it is only part of a multipolygon.
        let passage: Passage?
        var isArea: Bool
        var cuts: [CutWay] = []

        /// Takes in what another extract has of the same way, which may have been clipped elsewhere.
        mutating func merge(_ copy: FoundWay) {
            let known = Set(stretches.flatMap { zip($0, $0.dropFirst()).map { SIMD2(min($0, $1), max($0, $1)) } })
            stretches += copy.stretches.flatMap { $0.runs { !known.contains(SIMD2(min($0, $1), max($0, $1))) } }
            isArea = isArea || copy.isArea
            cuts += copy.cuts.filter { cut in
                !cuts.contains { $0.node == cut.node && $0.end.missingNode == cut.end.missingNode }
            }
        }
    }

    /// No map has so many ways to a node, unless its nodes were left out.
    private static let mostWaysPerNode: Int = 4

    private let extracts: [Extract]
    private let blocks: [ExtractBlock]
    private let totalBytes: Int
    private let cancellation: Cancellation
    private let progress: (_ path: String, _ bytesDone: Int) -> Void

    /// Each of the two passes counts for half of the bytes that `progress` gets.
    init(_ extracts: [Extract], cancellation: Cancellation, progress: @escaping (String, Int) -> Void) {
        var (blocks, bytes): ([ExtractBlock], Int) = ([], 0)
        for extract in extracts {
            blocks += extract.blocks.map { ExtractBlock(extract: extract, range: $0, bytesDone: bytes + $0.upperBound) }
            bytes += extract.size
        }
        self.extracts = extracts
        self.blocks = blocks
        totalBytes = bytes
        self.cancellation = cancellation
        self.progress = progress
    }

    func read(area: Set<StreetTile.Key>) throws -> ExtractContents {
        var survey = Survey()
        var (blocksWithWays, blocksWithPositions): ([ExtractBlock], [ExtractBlock]) = ([], [])
        var boxOfPath: [String: StreetBox] = [:]
        try forEach(blocks, bytesBefore: 0) { block in
            try Self.survey(block, in: area)
        } consume: { block, found in
            survey.nodes += found.nodes
            survey.barriers.merge(found.barriers) { first, _ in first }
            survey.multipolygons.merge(found.multipolygons) {
                Multipolygon(passage: $0.passage, ways: ($0.ways + $1.ways).uniqued())
            }
            survey.features.add(found.features)
            survey.backdrop.add(found.backdrop)
            survey.positionCount += found.positionCount
            survey.wayCount += found.wayCount
            if found.wayCount > 0 { blocksWithWays.append(block) }
            if found.positionCount > found.nodes.count { blocksWithPositions.append(block) }
            var box = boxOfPath[block.extract.path] ?? StreetBox()
            for node in found.nodes { box.add(node.point) }
            boxOfPath[block.extract.path] = box
        }
        try Self.refuseIncomplete(survey)
        try survey.nodes.sort { one, other in
            try cancellation.check()
            return one.id < other.id
        }

        let members = Set(survey.multipolygons.values.lazy.flatMap(\.ways))
        var features = MapFeatures()
        swap(&features, &survey.features)
        let outlines = features.waysOfOutlines
        var backdrop = survey.backdrop
        let shores = backdrop.members
        var ways: [FoundWay] = []
        var indexOfWay: [Int64: Int] = [:]
        try forEach(blocksWithWays, bytesBefore: totalBytes) { [survey] block in
            try Self.ways(of: block, on: survey, members: members, outlines: outlines, shores: shores)
        } consume: { _, found in
            features.add(found.features)
            backdrop.add(found.backdrop)
            for way in found.ways {
                if let index = indexOfWay[way.id] {
                    ways[index].merge(way)
                } else {
                    indexOfWay[way.id] = ways.count
                    ways.append(way)
                }
            }
        }
        let extent = ExtractExtent(
            area: area, boxes: extracts.compactMap { $0.statedBox ?? boxOfPath[$0.path] },
            isStated: extracts.allSatisfy { $0.statedBox != nil })
        let network = try network(of: ways, indexOfWay: indexOfWay, on: survey)
        let missing = Set(backdrop.areas.lazy.flatMap(\.ways).flatMap(\.nodes).filter { survey.index(of: $0) == nil })
        let distant = try positions(of: missing, in: blocksWithPositions)
        let builder = BackdropBuilder(within: extent, streets: network, cancellation: cancellation)
        let shapes = try builder.shapes(of: backdrop) { id in
            survey.index(of: id).map { survey.nodes[Int($0)].point } ?? distant[id]
        }
        return ExtractContents(network: network, features: features, backdrop: shapes, extent: extent)
    }

    private func positions(of ids: Set<Int64>, in blocks: [ExtractBlock]) throws -> [Int64: StreetPoint] {
        var positions: [Int64: StreetPoint] = [:]
        try forEach(ids.isEmpty ? [] : blocks, bytesBefore: nil) { block in
            var found: [Node] = []
            func note(_ id: Int64, _ point: StreetPoint?) {
                if let point, ids.contains(id) { found.append(Node(id: id, point: point)) }
            }
            let handlers = Extract.Handlers(
                node: { id, point, _ in note(id, point) },
                way: { _, nodes, _ in
                    for node in nodes { note(node.id, node.position.point) }
                })
            try block.extract.read(block.range, with: handlers)
            return found
        } consume: { (_, found: [Node]) in
            for node in found { positions[node.id] = node.point }
        }
        return positions
    }

    private func network(of ways: [FoundWay], indexOfWay: [Int64: Int], on survey: Survey) throws -> WayNetwork {
        var network = WayNetwork(points: survey.nodes.map { $0.point })
        for (id, passage) in survey.barriers {
            try cancellation.check()
            if let node = survey.index(of: id) { network.barriers[node] = passage }
        }
        var squares: [OpenSquare] = []
        for way in ways {
            try cancellation.check()
            guard let passage = way.passage else { continue }
            network.ways += way.stretches.map { MappedWay(nodes: $0, passage: passage, isOutline: way.isArea) }
            network.cutWays += way.cuts
            if way.isArea { squares.append(OpenSquare(outline: way.stretches, passage: passage)) }
        }
        var passageOfMember: [Int64: Passage] = [:]
        for (_, multipolygon) in survey.multipolygons.ordered(by: { $0.key < $1.key }) {
            try cancellation.check()
            let passage = multipolygon.passage
            let members = multipolygon.ways.compactMap { indexOfWay[$0] }.map { ways[$0] }
            // A way may be a street in its own right, or lie between two squares.
            for member in members where (passageOfMember[member.id] ?? member.passage) != passage {
                passageOfMember[member.id] = passage
                network.ways += member.stretches.map { MappedWay(nodes: $0, passage: passage, isOutline: true) }
            }
            // A hole that is missing could be a building.
            guard members.count == multipolygon.ways.count else { continue }
            squares.append(OpenSquare(outline: members.flatMap(\.stretches), passage: passage))
        }
        let visits = try network.visits(cancellation: cancellation)
        for square in squares {
            let crossings = try square.crossings(in: network, visits: visits, cancellation: cancellation)
            network.ways += crossings
        }
        return network
    }

    /// With nil for `bytesBefore`, the pass is no part of the progress.
    private func forEach<Found: Sendable>(
        _ blocks: [ExtractBlock], bytesBefore: Int?, read: @escaping @Sendable (ExtractBlock) throws -> Found,
        consume: (ExtractBlock, Found) -> Void
    ) throws {
        try Parallel.map(blocks.indices) { [cancellation] in
            { number in
                try cancellation.check()
                return (block: blocks[number], found: try read(blocks[number]))
            }
        } consume: { (result: (block: ExtractBlock, found: Found)) in
            consume(result.block, result.found)
            if let bytesBefore { progress(result.block.extract.path, (bytesBefore + result.block.bytesDone) / 2) }
            try cancellation.check()
        }
    }

    private static func survey(_ block: ExtractBlock, in area: Set<StreetTile.Key>) throws -> Survey {
        var survey = Survey()
        // Nodes in a row mostly share their tile.
        var last: (tile: StreetTile.Key?, isInArea: Bool) = (nil, false)
        func keep(_ id: Int64, at point: StreetPoint) -> Bool {
            survey.positionCount += 1
            let tile = StreetTile.Key(holding: point)
            if tile != last.tile { last = (tile, area.contains(tile)) }
            if last.isInArea { survey.nodes.append(Node(id: id, point: point)) }
            return last.isInArea
        }
        let handlers = Extract.Handlers(
            node: { id, point, tags in
                guard keep(id, at: point), !tags.isEmpty else { return }
                survey.features.addNode(id, at: point, tags)
                let passage = Passage(node: tags)
                if passage != .free { survey.barriers[id] = passage }
            },
            way: { _, nodes, _ in
                survey.wayCount += 1
                for node in nodes {
                    if let point = node.position.point { _ = keep(node.id, at: point) }
                }
            },
            relation: { id, members, tags in
                survey.features.addRelation(members.map { MapObject(id: $0.id, isWay: $0.is_way) }, tags)
                survey.backdrop.addRelation(id, ways: members.filter(\.is_way).map(\.id), tags)
                guard tags["type"] == "multipolygon", let passage = Passage(way: tags) else { return }
                let ways = members.filter(\.is_way).map(\.id)
                survey.multipolygons[id] = Multipolygon(passage: passage, ways: ways.uniqued())
            })
        try block.extract.read(block.range, with: handlers)
        return survey
    }

    private static func ways(
        of block: ExtractBlock, on survey: Survey, members: Set<Int64>, outlines: Set<Int64>, shores: [Int64: Bool]
    )
        throws -> (ways: [FoundWay], features: MapFeatures, backdrop: BackdropWays)
    {
        var (ways, features): ([FoundWay], MapFeatures) = ([], MapFeatures())
        var backdrop = BackdropWays()
        let handlers = Extract.Handlers(way: { id, nodes, tags in
            backdrop.addWay(id, nodes: nodes.map(\.id), tags, isShore: shores[id]) {
                nodes.map { survey.index(of: $0.id).map { survey.nodes[Int($0)].point } }
            }
            let passage = Passage(way: tags)
            let (isWalked, isOutline) = (passage != nil || members.contains(id), outlines.contains(id))
            guard isWalked || isOutline || MapFeatures.mayDescribe(tags) else { return }
            let indexes = nodes.map { survey.index(of: $0.id) }
            guard indexes.contains(where: { $0 != nil }) else { return }
            features.addWay(
                id, through: indexes.map { $0.map { survey.nodes[Int($0)].point } }, tags, isOutline: isOutline)
            guard isWalked else { return }
            let stretches = indexes.split(separator: nil)
            var way = FoundWay(
                id: id, stretches: stretches.filter { $0.count > 1 }.map { $0.compactMap { $0 } }, passage: passage,
                isArea: nodes.first?.id == nodes.last?.id && Passage.isArea(tags))
            for stretch in stretches where stretch.count < nodes.count {
                let (first, last) = (stretch.startIndex, stretch.endIndex - 1)
                for (place, next) in [(first, first - 1), (last, last + 1)] where nodes.indices.contains(next) {
                    guard let node = indexes[place], let passage else { continue }
                    let end = StreetsTable.LooseEnd(
                        node: Int(nodes[place].id), missingNode: Int(nodes[next].id),
                        point: survey.nodes[Int(node)].point)
                    way.cuts.append(CutWay(node: node, end: end, passage: passage))
                }
            }
            ways.append(way)
        })
        try block.extract.read(block.range, with: handlers)
        return (ways, features, backdrop)
    }

    private static func refuseIncomplete(_ survey: Survey) throws {
        guard survey.wayCount > 0 else {
            throw TransitError(
                .invalidInput, "the extract has no ways", advice: "It may be cut short. Download it again.")
        }
        guard survey.wayCount <= mostWaysPerNode * survey.positionCount else {
            throw TransitError(
                .invalidInput, "the extract lacks the positions of most of its ways' nodes",
                advice: "If you filtered it, do so again and keep the nodes that the ways refer to.")
        }
    }
}
