import TransitModel
import TransitStore
import TransitSystem

/// Finds the named streets that pass within a block of a point.
struct NearbyStreets {
    /// In the units of a `StreetPoint`: about 100 m, and 30 m.
    private static let cellSize: Int = 1000
    private static let sampleSpacing: Int = 300

    private var samples: [GridCell: [(street: Int32, point: StreetPoint)]] = [:]

    init(_ streets: [WholePlace], cancellation: Cancellation) throws {
        for (number, street) in zip(Int32(0)..., streets) where street.place.prominence > .minor {
            try cancellation.check()
            for line in street.lines {
                for (start, end) in zip(line, line.dropFirst()) {
                    start.forEachStep(to: end, atMost: Self.sampleSpacing) { point, next in
                        let middle = StreetBox([point, next]).middle
                        samples[GridCell(holding: middle, size: Self.cellSize), default: []].append((number, middle))
                    }
                }
            }
        }
    }

    /// Their positions in the list, nearest first.
    func streets(at point: StreetPoint) -> [Int] {
        let narrowing = cos(point.coordinate.latitude * Coordinate.radiansPerDegree)
        var nearest: [(street: Int32, square: Double)] = []
        for cell in GridCell(holding: point, size: Self.cellSize).neighbourhood {
            for (street, sample) in samples[cell] ?? [] {
                let (north, east) = (Double(sample.north - point.north), Double(sample.east - point.east) * narrowing)
                let square = north * north + east * east
                if let known = nearest.lastIndex(where: { $0.street == street }) {
                    nearest[known].square = min(square, nearest[known].square)
                } else {
                    nearest.append((street, square))
                }
            }
        }
        return nearest.ordered { $0.square < $1.square }.map { Int($0.street) }
    }
}
