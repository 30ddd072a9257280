import TransitModel
import TransitSQLite

/// `_shapes` and `_shape_chunks`: the points of shapes.txt, packed 64 to a row.
package struct ShapesTable {
    private static let chunksSQL: String = """
        SELECT c.point_count, \(PackedColumn.cellsSQL("lat", chunk: "c")), \(PackedColumn.cellsSQL("lon", chunk: "c"))
        FROM _shapes s CROSS JOIN _shape_chunks c ON c.shape_key = s.shape_key
        WHERE s.shape_id = ? AND s.shape_key >> 32 = ? ORDER BY s.shape_key, c.chunk_key
        """

    let database: Database

    package func ids(in feed: FeedKey) throws -> [(key: Key<ShapesTable>, id: String)] {
        try database.fetchAll(
            "SELECT shape_key, shape_id FROM _shapes WHERE shape_key BETWEEN ? AND ?", feed.rows.bounds
        ) { ($0.key(at: 0), $0.string(at: 1)) }
    }

    /// In order, without those that are blank, out of range or at 0°, 0°.
    package func points(ofShapeWithID id: String, in feed: FeedKey) throws -> [Coordinate] {
        let chunks = try database.fetchAll(Self.chunksSQL, [id, feed]) { row in
            let count = row.int(at: 0).clamped(to: 0...64)
            let latitudes = try PackedColumn.numbers(in: row, from: 1, count: count)
            let longitudes = try PackedColumn.numbers(in: row, from: 5, count: count)
            return zip(latitudes, longitudes).map { Coordinate(latitude: $0, longitude: $1) }
        }
        return chunks.joined().filter { $0.isValid && $0 != Coordinate(latitude: 0, longitude: 0) }
    }
}
