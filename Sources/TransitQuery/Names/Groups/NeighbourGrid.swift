import TransitModel
import TransitSystem

/// Points from which those near a given one can be taken, without looking at the rest.
struct NeighbourGrid {
    /// A cube in space, so that neither the poles nor 180° need a rule of their own.
    private typealias Cube = SIMD3<Int32>

    private let radius: Double
    private var cells: [Cube: [(index: Int, point: Coordinate)]] = [:]

    /// `radius` is in metres. Indexes without a position are never taken.
    init(_ indexes: some Sequence<Int>, radius: Double, position: (Int) -> Coordinate?) {
        self.radius = radius
        for index in indexes {
            if let point = position(index) { cells[cell(of: point), default: []].append((index, point)) }
        }
    }

    /// Removes and returns the indexes within the radius of a point that pass a test.
    mutating func take(near center: Coordinate, where passes: (Int) -> Bool = { _ in true }) -> [Int] {
        let middle = cell(of: center)
        var taken: [Int] = []
        for step in Int32(0)..<27 {
            let cell = middle &+ Cube(step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1)
            cells[cell]?.removeAll { index, point in
                let isTaken = passes(index) && center.distance(to: point) <= radius
                if isTaken { taken.append(index) }
                return isTaken
            }
        }
        return taken
    }

    private func cell(of point: Coordinate) -> Cube {
        let (latitude, longitude) = (point.latitude * .pi / 180, point.longitude * .pi / 180)
        let direction = SIMD3(cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude))
        return Cube(direction * (Coordinate.earthRadius / radius), rounding: .down)
    }
}
