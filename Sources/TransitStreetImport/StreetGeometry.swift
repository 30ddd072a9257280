import TransitModel
import TransitStore

/// The box around some points. It starts empty.
struct StreetBox: Sendable {
    private(set) var low: StreetPoint = StreetPoint(north: .max, east: .max)
    private(set) var high: StreetPoint = StreetPoint(north: .min, east: .min)

    init(_ points: some Sequence<StreetPoint> = []) {
        for point in points { add(point) }
    }

    var bounds: BoundingBox {
        let (low, high) = (low.coordinate, high.coordinate)
        return BoundingBox(south: low.latitude, west: low.longitude, north: high.latitude, east: high.longitude)
    }

    var middle: StreetPoint { StreetPoint(north: (low.north + high.north) / 2, east: (low.east + high.east) / 2) }

    mutating func add(_ point: StreetPoint) {
        low = StreetPoint(north: min(low.north, point.north), east: min(low.east, point.east))
        high = StreetPoint(north: max(high.north, point.north), east: max(high.east, point.east))
    }

    func contains(_ point: StreetPoint) -> Bool {
        low.north <= point.north && point.north <= high.north && low.east <= point.east && point.east <= high.east
    }
}

/// A square of a grid. Only cells of the same size can be compared.
struct GridCell: Hashable {
    private static let columnsPerRow: Int = 1 << 32

    let number: Int

    /// `size` is in the units of a `StreetPoint`.
    init(holding point: StreetPoint, size: Int) {
        number =
            (Int(point.north) + 90_000_000) / size * Self.columnsPerRow + (Int(point.east) + 180_000_000) / size
    }

    private init(number: Int) {
        self.number = number
    }

    /// Itself and the eight around it.
    var neighbourhood: [GridCell] {
        (0..<9).map { GridCell(number: number + ($0 / 3 - 1) * Self.columnsPerRow + $0 % 3 - 1) }
    }
}

/// A straight line, which is the same in both directions.
struct StraightLine: Hashable {
    private let low: Int
    private let high: Int

    init(_ start: StreetPoint, _ end: StreetPoint) {
        let ends = (start.cell.number, end.cell.number)
        (low, high) = (min(ends.0, ends.1), max(ends.0, ends.1))
    }
}

extension StreetPoint {
    /// A straight line has to be shorter than this to be stored in one piece.
    static var longestStep: Int { StreetTile.Edge.longestExtent - 1 }

    /// The cell that holds this point alone. It is quicker to look up than the point.
    var cell: GridCell { GridCell(holding: self, size: 1) }

    /// The larger of the two differences.
    func extent(to other: StreetPoint) -> Int {
        Int(max(abs(other.north - north), abs(other.east - east)))
    }

    func meters(to other: StreetPoint) -> Double {
        coordinate.distance(to: other.coordinate)
    }

    /// Takes a straight line in equal steps.
    func forEachStep(to end: StreetPoint, atMost longest: Int, _ body: (StreetPoint, StreetPoint) -> Void) {
        let count = extent(to: end) / longest + 1
        var last = self
        for step in 1...count {
            let next = StreetPoint(
                north: north + Int32(Int(end.north - north) * step / count),
                east: east + Int32(Int(end.east - east) * step / count))
            body(last, next)
            last = next
        }
    }
}
