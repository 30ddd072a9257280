import TransitModel
import TransitQuery
import TransitSystem

/// Finds the stops around a point. It reads them a tile at a time, since a search asks about thousands of neighbours
/// and asking the R*Tree about each would be most of its work.
final class StopGrid {
    private typealias Member = (stop: Int, position: Coordinate)

    /// A tile's height in degrees: about 2 km.
    private static let height: Double = 0.02

    private let stops: StopTable
    private let tiles: KeyCache<[Member]> = KeyCache()

    init(stops: StopTable) {
        self.stops = stops
    }

    func forEachStop(within radius: Double, of center: Coordinate, _ body: (_ stop: Int, _ meters: Double) -> Void)
        throws
    {
        for box in BoundingBox(around: center, radius: radius).parts {
            for row in Self.row(of: box.south)...Self.row(of: box.north) {
                let width = Self.width(inRow: row)
                for column in Self.column(of: box.west, width: width)...Self.column(of: box.east, width: width) {
                    for (stop, position) in try tile(row: row, column: column, width: width)
                    where box.contains(position) {
                        let meters = center.distance(to: position)
                        if meters <= radius { body(stop, meters) }
                    }
                }
            }
        }
    }

    private func tile(row: Int, column: Int, width: Double) throws -> [Member] {
        try tiles.value(for: row << 32 | column) {
            let (south, west) = (Double(row) * Self.height - 90, Double(column) * width - 180)
            // The margin covers rounding. The exact position then puts each stop in one tile only.
            let margin = 1e-6
            let box = BoundingBox(
                south: south - margin, west: west - margin, north: south + Self.height + margin,
                east: west + width + margin)
            return try stops.stops(around: box).compactMap { stop in
                guard let position = stops[stop].position, Self.row(of: position.latitude) == row,
                    Self.column(of: position.longitude, width: width) == column
                else { return nil }
                return (stop, position)
            }
        }
    }

    private static func row(of latitude: Double) -> Int {
        Int((latitude + 90) / height)
    }

    private static func column(of longitude: Double, width: Double) -> Int {
        Int((longitude + 180) / width)
    }

    /// In degrees. It grows toward the poles, so that tiles stay about square.
    private static func width(inRow row: Int) -> Double {
        height / max(sin(Double(row) * height * .pi / 180), height / 360)
    }
}
