import TransitModel
import TransitSystem

/// A few stops that lie close together, so that one test can rule out the walks to them all.
struct StopCluster {
    struct Member {
        let stop: StopIndex
        let point: SpacePoint
    }

    private static let mostMembers: Int = 12

    let index: TypedIndex<StopCluster>
    /// Never empty.
    let members: ArenaArray<Member>
    let center: SpacePoint
    /// In metres. No member is further from the center.
    let radius: Double

    private init(_ members: ArenaArray<Member>, count: inout Int) {
        let center = SpacePoint(vector: members.reduce(.zero) { $0 + $1.point.vector } / Double(members.count))
        index = TypedIndex(count)
        self.members = members
        self.center = center
        radius = members.reduce(0) { max($0, ($1.point.vector - center.vector).length) }
        count += 1
    }

    /// Cuts some stops into bands from south to north, and each band from west to east. `count` numbers the clusters.
    static func clusters(of stops: [(stop: StopIndex, position: Coordinate)], count: inout Int, in arena: Arena)
        -> ArenaArray<StopCluster>
    {
        func cluster(_ places: ArraySlice<Int>) -> StopCluster {
            let members = arena.array(count: places.count) { place in
                let (stop, position) = stops[places[places.startIndex + place]]
                return Member(stop: stop, point: SpacePoint(position))
            }
            return StopCluster(members, count: &count)
        }
        guard stops.count > mostMembers else {
            return arena.array(count: min(1, stops.count)) { _ in cluster(ArraySlice(stops.indices)) }
        }
        func sorted(_ places: ArraySlice<Int>, by degrees: [Double]) -> [Int] {
            places.ordered { degrees[$0] < degrees[$1] }
        }
        let (latitudes, longitudes) = (stops.map { $0.position.latitude }, stops.map { $0.position.longitude })
        let clustersInBand = Int((Double(stops.count) / Double(mostMembers)).squareRoot().rounded(.up))
        let bands = sorted(ArraySlice(stops.indices), by: latitudes).parts(ofAtMost: clustersInBand * mostMembers)
        return arena.array(bands.flatMap { sorted($0, by: longitudes).parts(ofAtMost: mostMembers) }.map(cluster))
    }
}

extension [Int] {
    /// As few as can be, and about as long as each other.
    fileprivate func parts(ofAtMost length: Int) -> [ArraySlice<Int>] {
        let partCount = (count + length - 1) / length
        return (0..<partCount).map { self[$0 * count / partCount..<($0 + 1) * count / partCount] }
    }
}

/// A position in metres from the Earth's centre. The line between two is quick to measure, and no walk is shorter.
struct SpacePoint: Sendable {
    private let x: Double
    private let y: Double
    private let z: Double

    init(_ position: Coordinate) {
        let (latitude, longitude) = (position.latitude * .pi / 180, position.longitude * .pi / 180)
        let fromAxis = Coordinate.earthRadius * cos(latitude)
        (x, y, z) = (fromAxis * cos(longitude), fromAxis * sin(longitude), Coordinate.earthRadius * sin(latitude))
    }

    init(vector: SIMD3<Double>) {
        (x, y, z) = (vector.x, vector.y, vector.z)
    }

    var vector: SIMD3<Double> { SIMD3(x, y, z) }

    /// The square of the straight line, through the Earth.
    @inline(__always)
    func squaredMeters(to other: SpacePoint) -> Double {
        let (alongX, alongY, alongZ) = (x - other.x, y - other.y, z - other.z)
        return alongX * alongX + alongY * alongY + alongZ * alongZ
    }

    /// Along the surface.
    @inline(__always)
    func meters(to other: SpacePoint) -> Double {
        let (squared, diameter) = (squaredMeters(to: other), 2 * Coordinate.earthRadius)
        // Up to 10 km, the first terms of the arcsine's series leave out less than rounding does.
        guard squared > 1e8 else { return squared.squareRoot() * (1 + squared * (1 / (6 * diameter * diameter))) }
        return diameter * asin(min(1, squared.squareRoot() / diameter))
    }
}

extension SIMD3<Double> {
    var length: Double { (x * x + y * y + z * z).squareRoot() }
}
