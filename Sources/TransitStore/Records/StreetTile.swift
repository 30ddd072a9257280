import TransitModel

/// A position on a street, in millionths of a degree, which are 11 cm at most.
package struct StreetPoint: Hashable, Sendable {
    package static var unitsPerDegree: Double { 1e6 }

    package var north: Int32
    package var east: Int32

    package init(north: Int32, east: Int32) {
        self.north = north
        self.east = east
    }

    package init(_ position: Coordinate) {
        north = Int32((position.latitude * Self.unitsPerDegree).rounded())
        east = Int32((position.longitude * Self.unitsPerDegree).rounded())
    }

    init(storedNorth north: Int, east: Int) throws {
        self.init(north: Int32(clamping: north), east: Int32(clamping: east))
        guard coordinate.isValid else { throw TransitError.damaged("a street or a place lies off the earth") }
    }

    package var coordinate: Coordinate {
        Coordinate(latitude: Double(north) / Self.unitsPerDegree, longitude: Double(east) / Self.unitsPerDegree)
    }
}

/// The streets of one cell of a grid over the earth, which is about 900 m high.
///
/// Streets are cut into short edges from junction to junction. Each edge is in the tile that holds its middle.
package struct StreetTile: Sendable {
    package struct Key: Hashable, Comparable, Sendable {
        /// In the units of a `StreetPoint`.
        private static var size: Int { 8192 }
        static var columnsPerRow: Int { 1 << 16 }

        /// Counts from the south pole and from 180° west, a row after the other.
        let rawValue: Int

        package init(holding point: StreetPoint) {
            self.init(row: Self.row(Int(point.north)), column: Self.column(Int(point.east)))
        }

        init(rawValue: Int) {
            self.rawValue = rawValue
        }

        private init(row: Int, column: Int) {
            rawValue = row * Self.columnsPerRow + column
        }

        /// The tiles that may have an edge within some metres of a position, in order.
        package static func forEach(within meters: Double, of center: Coordinate, _ body: (Key) throws -> Void) rethrows
        {
            let margin = Edge.longestExtent / 2 + 1
            func units(_ degrees: Double) -> Int { Int(degrees * StreetPoint.unitsPerDegree) }
            for box in BoundingBox(around: center, radius: meters).parts {
                for row in row(units(box.south) - margin)...row(units(box.north) + margin) {
                    for column in column(units(box.west) - margin)...column(units(box.east) + margin) {
                        try body(Key(row: row, column: column))
                    }
                }
            }
        }

        var isOnEarth: Bool { (0..<(Self.row(90_000_000) + 1) * Self.columnsPerRow).contains(rawValue) }

        /// Its south-western corner, from which its points are measured.
        package var corner: StreetPoint {
            let (row, column) = rawValue.quotientAndRemainder(dividingBy: Self.columnsPerRow)
            return StreetPoint(
                north: Int32(row * Self.size - 90_000_000), east: Int32(column * Self.size - 180_000_000))
        }

        package static func < (left: Key, right: Key) -> Bool {
            left.rawValue < right.rawValue
        }

        private static func row(_ north: Int) -> Int { (north + 90_000_000) / size }
        private static func column(_ east: Int) -> Int { (east + 180_000_000) / size }
    }

    /// A piece of a way that can be walked in both directions.
    package struct Edge: Sendable, BitwiseCopyable {
        /// How far an edge may reach north to south or east to west, in the units of a `StreetPoint`.
        package static var longestExtent: Int { 2000 }

        /// The junctions at its ends, as its tile numbers them.
        package let start: UInt16
        package let end: UInt16
        /// At least 1.
        package let centimeters: UInt16
        /// At least 2, since both ends count.
        package let pointCount: UInt8
        package let traits: StreetTraits

        package init(start: UInt16, end: UInt16, centimeters: UInt16, pointCount: UInt8, traits: StreetTraits) {
            self.start = start
            self.end = end
            self.centimeters = centimeters
            self.pointCount = pointCount
            self.traits = traits
        }
    }

    /// A point, measured from the corner of its tile.
    package struct Offset: Sendable, BitwiseCopyable {
        package var north: Int16
        package var east: Int16

        package init(north: Int16, east: Int16) {
            self.north = north
            self.east = east
        }
    }

    package let key: Key
    package let junctionCount: Int
    /// Its first junctions are those that other tiles have too. These are their numbers in the whole network.
    package let sharedJunctions: [Int32]
    /// Those that lie near each other come near each other.
    package let edges: [Edge]
    /// The points of each edge in turn.
    package let points: [Offset]

    package init(key: Key, junctionCount: Int, sharedJunctions: [Int32], edges: [Edge], points: [Offset]) {
        self.key = key
        self.junctionCount = junctionCount
        self.sharedJunctions = sharedJunctions
        self.edges = edges
        self.points = points
    }

    package func forEachEdge(_ body: (StreetTraits, [StreetPoint]) -> Void) {
        let corner = key.corner
        var rest = points[...]
        for edge in edges {
            let own = rest.prefix(Int(edge.pointCount))
            body(
                edge.traits,
                own.map { StreetPoint(north: corner.north + Int32($0.north), east: corner.east + Int32($0.east)) })
            rest = rest.dropFirst(own.count)
        }
    }
}
