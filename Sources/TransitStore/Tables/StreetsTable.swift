import TransitModel
import TransitSQLite
import TransitSystem

/// `_streets`, whose one row describes the stored streets, `_street_tiles`, which holds them, and `_street_ends`. They
/// belong to no feed.
///
/// A tile's arrays are stored as they lie in memory, in little-endian order, so that reading one is a copy.
package struct StreetsTable {
    package struct Record: Sendable, Equatable {
        package let source: String?
        /// Unix time.
        package let importedAt: Int
        package let meters: Int
        package let bounds: BoundingBox

        package init(source: String?, importedAt: Int, meters: Int, bounds: BoundingBox) {
            self.source = source
            self.importedAt = importedAt
            self.meters = meters
            self.bounds = bounds
        }
    }

    /// Where an extract cut a way off: its last node there, and the next, which a neighbouring extract may have.
    package struct LooseEnd: Sendable {
        /// OpenStreetMap's ids.
        package let node: Int
        package let missingNode: Int
        package let point: StreetPoint

        package init(node: Int, missingNode: Int, point: StreetPoint) {
            self.node = node
            self.missingNode = missingNode
            self.point = point
        }
    }

    private static let tilesSQL: String =
        "SELECT tile, junction_count, shared_junctions, edges, points FROM _street_tiles"

    let database: Database

    /// Nil where no streets are stored.
    package func record(in format: StoredFormat) throws -> Record? {
        guard format >= .two else { return nil }
        return try database.fetchFirst("SELECT source, imported_at, meters, south, west, north, east FROM _streets") {
            Record(
                source: $0.optionalString(at: 0), importedAt: $0.int(at: 1), meters: $0.int(at: 2),
                bounds: $0.box(from: 3))
        }
    }

    /// Nil where the tile has no streets.
    package func tile(_ key: StreetTile.Key) throws -> StreetTile? {
        try database.fetchFirst("\(Self.tilesSQL) WHERE tile = ?", [key.rawValue], as: Self.tile(in:))
    }

    /// The tiles that have streets in a box which does not cross 180°.
    package func keys(in box: BoundingBox) throws -> [StreetTile.Key] {
        func key(_ latitude: Double, _ longitude: Double) -> Int {
            StreetTile.Key(holding: StreetPoint(Coordinate(latitude: latitude, longitude: longitude))).rawValue
        }
        let (first, last) = (key(box.south, box.west), key(box.north, box.east))
        let sql =
            "SELECT tile FROM _street_tiles WHERE tile BETWEEN ?1 AND ?2 AND tile % ?3 BETWEEN ?1 % ?3 AND ?2 % ?3"
        return try database.fetchAll(sql, [first, last, StreetTile.Key.columnsPerRow]) {
            StreetTile.Key(rawValue: $0.int(at: 0))
        }
    }

    package func allTiles() throws -> [StreetTile] {
        try database.fetchAll(Self.tilesSQL, as: Self.tile(in:))
    }

    package func replace(with tiles: [StreetTile], record: Record, cancellation: Cancellation) throws {
        try database.executeStatements("DELETE FROM _streets; DELETE FROM _street_tiles")
        let box = record.bounds
        try database.executeUpdate(
            "INSERT INTO _streets VALUES (?, ?, ?, ?, ?, ?, ?)",
            [record.source, record.importedAt, record.meters, box.south, box.west, box.north, box.east])
        for tile in tiles {
            try database.executeUpdate(
                "INSERT INTO _street_tiles VALUES (?, ?, ?, ?, ?)",
                [tile.key.rawValue, tile.junctionCount, tile.sharedJunctions.blob, tile.edges.blob, tile.points.blob])
            try cancellation.check()
        }
    }

    /// The position of the stored end that is the other half of this one.
    package func counterpart(of end: LooseEnd, in format: StoredFormat) throws -> StreetPoint? {
        guard format >= .four else { return nil }
        let sql = "SELECT north, east FROM _street_ends WHERE node = ? AND missing_node = ?"
        return try database.fetchFirst(sql, [end.missingNode, end.node]) {
            try StreetPoint(storedNorth: $0.int(at: 0), east: $0.int(at: 1))
        }
    }

    package func add(_ end: LooseEnd) throws {
        try database.executeUpdate(
            "INSERT OR REPLACE INTO _street_ends VALUES (?, ?, ?, ?)",
            [end.node, end.missingNode, Int(end.point.north), Int(end.point.east)])
    }

    package func delete() throws {
        try database.executeStatements("DELETE FROM _streets; DELETE FROM _street_tiles; DELETE FROM _street_ends")
    }

    private static func tile(in row: ResultSet) throws -> StreetTile {
        let tile = StreetTile(
            key: StreetTile.Key(rawValue: row.int(at: 0)), junctionCount: row.int(at: 1),
            sharedJunctions: Array(copying: row.bytes(at: 2)), edges: Array(copying: row.bytes(at: 3)),
            points: Array(copying: row.bytes(at: 4)))
        guard tile.isConsistent else { throw TransitError.damaged("a tile of streets does not add up") }
        return tile
    }
}

extension StreetTile {
    fileprivate var isConsistent: Bool {
        key.isOnEarth && sharedJunctions.count <= junctionCount && junctionCount <= 2 * edges.count
            && edges.allSatisfy { max($0.start, $0.end) < junctionCount && $0.pointCount >= 2 && $0.centimeters > 0 }
            && edges.reduce(0) { $0 + Int($1.pointCount) } == points.count
    }
}

extension Array where Element: BitwiseCopyable {
    fileprivate init(copying bytes: UnsafeRawBufferPointer) {
        let count = bytes.count / MemoryLayout<Element>.stride
        self.init(unsafeUninitializedCapacity: count) { buffer, filled in
            let whole = UnsafeRawBufferPointer(rebasing: bytes.prefix(count * MemoryLayout<Element>.stride))
            UnsafeMutableRawBufferPointer(buffer).copyMemory(from: whole)
            filled = count
        }
    }

    fileprivate var blob: SQLiteValue { .blob(withUnsafeBytes { [UInt8]($0) }) }
}
