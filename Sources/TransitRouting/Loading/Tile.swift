import TransitModel
import TransitSystem

/// A cell of a grid over the earth, about 2 km each way.
struct Tile: Hashable {
    /// In degrees.
    private static let height: Double = 0.02
    /// In degrees. It covers rounding.
    private static let margin: Double = 1e-6

    private let row: Int
    private let column: Int

    /// The tiles that a box touches. The box does not cross 180°.
    static func tiles(touching box: BoundingBox) -> [Tile] {
        var tiles: [Tile] = []
        forEach(touching: box) { tiles.append($0) }
        return tiles
    }

    static func forEach(touching box: BoundingBox, _ body: (Tile) throws -> Void) rethrows {
        for row in row(of: box.south)...row(of: box.north) {
            let width = width(inRow: row)
            for column in column(of: box.west, width: width)...column(of: box.east, width: width) {
                try body(Tile(row: row, column: column))
            }
        }
    }

    /// A box that is a little larger than the tile.
    var surroundings: BoundingBox {
        let width = Self.width(inRow: row)
        let (south, west) = (Double(row) * Self.height - 90, Double(column) * width - 180)
        return BoundingBox(
            south: south - Self.margin, west: west - Self.margin, north: south + Self.height + Self.margin,
            east: west + width + Self.margin)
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

extension Tile {
    /// Each position is in exactly one tile.
    init(containing position: Coordinate) {
        row = Self.row(of: position.latitude)
        column = Self.column(of: position.longitude, width: Self.width(inRow: row))
    }
}
