import TransitModel
import TransitSystem

/// A few stops that lie close together, so that one test can rule out the walks to them all.
final class StopCluster: Sendable {
    struct Member {
        let stop: StopIndex
        let position: Coordinate
        let point: SpacePoint

        init(_ stop: StopIndex, at position: Coordinate) {
            self.stop = stop
            self.position = position
            point = SpacePoint(position)
        }
    }

    private static let mostMembers: Int = 24

    let index: TypedIndex<StopCluster>
    /// Never empty.
    let members: [Member]
    let center: SpacePoint
    /// In metres. No member is further from the center.
    let radius: Double

    private init(index: TypedIndex<StopCluster>, members: [Member]) {
        let center = members[members.count / 2].point
        self.index = index
        self.members = members
        self.center = center
        radius = members.reduce(0) { max($0, $1.point.distance(to: center)) }
    }

    /// Cuts some stops into bands from south to north, and each band from west to east. `count` numbers the clusters.
    static func clusters(of members: [Member], count: inout Int) -> [StopCluster] {
        let clustersInBand = Int((Double(members.count) / Double(mostMembers)).squareRoot().rounded(.up))
        let northward = members.indices.sorted { members[$0].position.latitude < members[$1].position.latitude }
        var clusters: [StopCluster] = []
        for band in northward.parts(ofAtMost: clustersInBand * mostMembers) {
            let eastward = band.sorted { members[$0].position.longitude < members[$1].position.longitude }
            for part in eastward.parts(ofAtMost: mostMembers) {
                clusters.append(StopCluster(index: TypedIndex(count), members: part.map { members[$0] }))
                count += 1
            }
        }
        return clusters
    }
}

extension [Int] {
    /// As few as can be, and about as long as each other.
    fileprivate func parts(ofAtMost length: Int) -> [ArraySlice<Int>] {
        let partCount = isEmpty ? 0 : (count + length - 1) / length
        return (0..<partCount).map { self[$0 * count / partCount..<($0 + 1) * count / partCount] }
    }
}

/// A position in metres from the Earth's centre. The line between two is quick to measure, and no walk is shorter.
struct SpacePoint {
    private let x: Double
    private let y: Double
    private let z: Double

    init(_ position: Coordinate) {
        let (latitude, longitude) = (position.latitude * .pi / 180, position.longitude * .pi / 180)
        x = Coordinate.earthRadius * cos(latitude) * cos(longitude)
        y = Coordinate.earthRadius * cos(latitude) * sin(longitude)
        z = Coordinate.earthRadius * sin(latitude)
    }

    func distance(to other: SpacePoint) -> Double {
        let (alongX, alongY, alongZ) = (x - other.x, y - other.y, z - other.z)
        return (alongX * alongX + alongY * alongY + alongZ * alongZ).squareRoot()
    }
}
