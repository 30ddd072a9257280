import TransitModel
import TransitStore
import TransitSystem

/// A surface that can be walked in any direction, such as a square, a platform or a hall.
struct OpenSquare {
    /// Crossings run between at most this many nodes of the outline, so that a huge square costs no more than a large one.
    private static let mostWaypoints: Int = 40
    /// A crossing is left out where the way without it is no more than this many times as long.
    private static let harmlessDetour: Double = 1.05
    /// A node is a corner if going by it is this many times as long as going straight past.
    private static let slightestCorner: Double = 1.02

    /// Its outer edge and its holes, in any order and any number of pieces.
    let outline: [[Int32]]
    let passage: Passage

    /// Straight ways across it, between its entrances and its corners. It has none if part of its outline is missing.
    func crossings(in network: WayNetwork, visits: [UInt8], cancellation: Cancellation) throws -> [MappedWay] {
        guard passage.access == .open || passage.access == .private else { return [] }
        let sides = outline.flatMap { zip($0, $0.dropFirst()) }
        let neighbours = Dictionary(grouping: sides + sides.map { ($1, $0) }) { $0.0 }.mapValues { $0.map { $0.1 } }
        guard neighbours.values.allSatisfy({ $0.count.isMultiple(of: 2) }) else { return [] }

        let waypoints = waypoints(in: network, visits: visits, neighbours: neighbours)
        var distances = distancesAlongOutline(between: waypoints, in: network)
        let pairs = waypoints.indices.flatMap { first in
            (0..<first).map { (first, $0, network[waypoints[first]].meters(to: network[waypoints[$0]])) }
        }
        let walls = sides.map { (network[$0], network[$1]) }
        let link = Passage(access: passage.access, isStepFree: passage.isStepFree, kind: .link)
        var crossings: [MappedWay] = []
        for (first, second, meters) in pairs.ordered(by: { $0.2 < $1.2 }) {
            try cancellation.check()
            let (start, end) = (waypoints[first], waypoints[second])
            guard distances[first, second] > Self.harmlessDetour * meters,
                Self.isInside(from: network[start], to: network[end], walls: walls)
            else { continue }
            distances.connect(first, second, meters: meters)
            crossings.append(MappedWay(nodes: [start, end], passage: link, isOutline: true))
        }
        return crossings
    }

    /// The nodes where other ways meet it, and then its sharpest corners.
    private func waypoints(in network: WayNetwork, visits: [UInt8], neighbours: [Int32: [Int32]]) -> [Int32] {
        var ownVisits: [Int32: Int] = [:]
        for node in outline.joined() { ownVisits[node, default: 0] += 1 }
        var (entrances, corners): ([Int32], [(node: Int32, sharpness: Double)]) = ([], [])
        for node in outline.joined().uniqued() {
            if visits[Int(node)] > ownVisits[node, default: 0] {
                entrances.append(node)
            } else if let around = neighbours[node] {
                let (before, point, after) = (network[around[0]], network[node], network[around[1]])
                let sharpness = (before.meters(to: point) + point.meters(to: after)) / before.meters(to: after)
                if sharpness > Self.slightestCorner { corners.append((node, sharpness)) }
            }
        }
        let spacing = entrances.count / Self.mostWaypoints + 1
        let spaced = stride(from: 0, to: entrances.count, by: spacing).map { entrances[$0] }
        return Array(
            (spaced + corners.ordered { $0.sharpness > $1.sharpness }.map { $0.node }).prefix(Self.mostWaypoints))
    }

    private func distancesAlongOutline(between waypoints: [Int32], in network: WayNetwork) -> DistanceTable {
        var distances = DistanceTable(count: waypoints.count)
        for piece in outline {
            var (last, meters) = (waypoints.firstIndex(of: piece[0]), 0.0)
            for (start, end) in zip(piece, piece.dropFirst()) {
                meters += network[start].meters(to: network[end])
                guard let next = waypoints.firstIndex(of: end) else { continue }
                if let last { distances.connect(last, next, meters: meters) }
                (last, meters) = (next, 0)
            }
        }
        return distances
    }

    /// Whether a line between two nodes of the outline meets no wall on its way, and runs on the inside.
    private static func isInside(from start: StreetPoint, to end: StreetPoint, walls: [(StreetPoint, StreetPoint)])
        -> Bool
    {
        let middle = StreetPoint(north: (start.north + end.north) / 2, east: (start.east + end.east) / 2)
        var hasOddWallsToTheEast = false
        for (one, other) in walls {
            if side(of: start, one, other) * side(of: end, one, other) < 0,
                side(of: one, start, end) * side(of: other, start, end) <= 0
            {
                return false
            }
            let runsNorth = other.north > middle.north
            if (one.north > middle.north) != runsNorth, (side(of: middle, one, other) > 0) == runsNorth {
                hasOddWallsToTheEast.toggle()
            }
        }
        return hasOddWallsToTheEast
    }

    /// 1 for a point on the left of a line, -1 on its right, and 0 on it.
    private static func side(of point: StreetPoint, _ start: StreetPoint, _ end: StreetPoint) -> Int {
        (Int(end.east - start.east) * Int(point.north - start.north)
            - Int(end.north - start.north) * Int(point.east - start.east)).signum()
    }
}

/// The shortest distances between a few places, kept up as ways between them are added.
private struct DistanceTable {
    private let count: Int
    private var meters: [Double]

    init(count: Int) {
        self.count = count
        meters = (0..<count * count).map { $0 / count == $0 % count ? 0 : .infinity }
    }

    subscript(start: Int, end: Int) -> Double { meters[start * count + end] }

    mutating func connect(_ one: Int, _ other: Int, meters length: Double) {
        for start in 0..<count {
            for end in 0..<count {
                let byNewWay = length + min(self[start, one] + self[other, end], self[start, other] + self[one, end])
                if byNewWay < self[start, end] { meters[start * count + end] = byNewWay }
            }
        }
    }
}
