import TransitModel
import TransitSystem

/// The squares of a flat map that have stops, numbered row by row.
struct CellGrid: Sendable {
    /// A square of the map.
    struct Square {
        fileprivate let row: Int
        fileprivate let column: Int
    }

    /// The earth as seen from far above one point. No two places are further apart on it than they really are, across
    /// a pole or 180° too.
    struct Projection {
        private let longitude: Double
        private let sinLatitude: Double
        private let cosLatitude: Double

        init(above center: Coordinate) {
            longitude = center.longitude
            sinLatitude = sin(center.latitude * .pi / 180)
            cosLatitude = cos(center.latitude * .pi / 180)
        }

        func square(at position: Coordinate) -> Square {
            let (latitude, turn) = (position.latitude * .pi / 180, (position.longitude - longitude) * .pi / 180)
            let fromAxis = cos(latitude)
            let east: Double = fromAxis * sin(turn)
            let north: Double = cosLatitude * sin(latitude) - sinLatitude * fromAxis * cos(turn)
            let scale = Coordinate.earthRadius / CellGrid.side
            return Square(row: Int((north + 1) * scale), column: Int((east + 1) * scale))
        }
    }

    /// The squares that a walk of some length may lead to.
    struct Reach {
        /// For each number of rows away, the most columns away.
        fileprivate var columns: [Int] = []

        init(meters: Double) {
            while CellGrid.leastMeters(rowsApart: columns.count, columnsApart: 0) <= meters {
                var most = 0
                while CellGrid.leastMeters(rowsApart: columns.count, columnsApart: most + 1) <= meters { most += 1 }
                columns.append(most)
            }
        }
    }

    /// The cells that such a walk may lead to from each cell, as a range for each row in reach.
    struct Neighbours {
        private let rowsInReach: Int
        private var ranges: [Range<Int32>]

        fileprivate init(cellCount: Int, rowsInReach: Int) {
            self.rowsInReach = rowsInReach
            ranges = Array(repeating: 0..<0, count: cellCount * rowsInReach)
        }

        /// A number past the grid's cells has none.
        @inline(__always)
        func forEach(of cell: Int, _ body: (Int) -> Void) {
            guard cell * rowsInReach < ranges.count else { return }
            for place in cell * rowsInReach..<(cell + 1) * rowsInReach {
                for other in ranges[place] { body(Int(other)) }
            }
        }

        fileprivate mutating func set(_ cells: Range<Int>, of cell: Int, place: Int) {
            ranges[cell * rowsInReach + place] = Int32(cells.lowerBound)..<Int32(cells.upperBound)
        }
    }

    /// In metres. Larger squares give weaker bounds, and smaller ones take longer to search.
    private static let side: Double = 450
    /// In metres. It covers rounding.
    private static let margin: Double = 0.01

    private var squares: [Square] = []
    /// The number of each row's first cell, and at last the number of cells.
    private var rowStarts: [Int] = [0]

    /// A square may be given many times.
    init(_ occupied: [Square]) {
        let columns = Lists(
            occupied.map { (list: $0.row, element: $0.column) }, listCount: occupied.reduce(0) { max($0, $1.row + 1) })
        for row in 0..<columns.count {
            var previous: Int?
            for column in columns[row].sorted() where column != previous {
                squares.append(Square(row: row, column: column))
                previous = column
            }
            rowStarts.append(squares.count)
        }
    }

    var cellCount: Int { squares.count }

    /// The first cell of a square's row that is not west of it. For an occupied square, that is its own.
    func cell(from square: Square) -> Int {
        (rowStarts[square.row]..<rowStarts[square.row + 1]).partitionPoint { squares[$0].column >= square.column }
    }

    /// For every cell at once, which takes one pass along each row for each row in reach of it.
    func neighbours(within reach: Reach) -> Neighbours {
        let (mostRowsApart, rowCount) = (reach.columns.count - 1, rowStarts.count - 1)
        var neighbours = Neighbours(cellCount: cellCount, rowsInReach: 2 * mostRowsApart + 1)
        for row in 0..<rowCount where rowStarts[row] < rowStarts[row + 1] {
            for other in max(0, row - mostRowsApart)...min(row + mostRowsApart, rowCount - 1) {
                let (columns, rowEnd) = (reach.columns[abs(other - row)], rowStarts[other + 1])
                var (first, end) = (rowStarts[other], rowStarts[other])
                for cell in rowStarts[row]..<rowStarts[row + 1] {
                    while first < rowEnd, squares[first].column < squares[cell].column - columns { first += 1 }
                    while end < rowEnd, squares[end].column <= squares[cell].column + columns { end += 1 }
                    neighbours.set(first..<end, of: cell, place: other - row + mostRowsApart)
                }
            }
        }
        return neighbours
    }

    /// No point of one cell is nearer than this to a point of the other.
    func leastMeters(from cell: Int, to other: Int) -> Double {
        Self.leastMeters(
            rowsApart: abs(squares[cell].row - squares[other].row),
            columnsApart: abs(squares[cell].column - squares[other].column))
    }

    private static func leastMeters(rowsApart: Int, columnsApart: Int) -> Double {
        let (rows, columns) = (max(0, rowsApart - 1), max(0, columnsApart - 1))
        return max(0, Double(rows * rows + columns * columns).squareRoot() * side - margin)
    }
}
