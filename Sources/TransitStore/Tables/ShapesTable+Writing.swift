/// `_shape_chunks`: up to 64 points of a shape, from its point `position` on. See `PackedColumn`.
package enum ShapeChunksTable {}

extension StoredTable {
    static let shapes: StoredTable = StoredTable(
        "_shapes", ["shape_key", "shape_id", "extras_key"], indexes: ["shape_id"])

    static let shapeChunks: StoredTable = StoredTable(
        "_shape_chunks",
        ["chunk_key", "shape_key", "position", "point_count"]
            + ["sequence", "lat", "lon", "distance"].flatMap {
                ["\($0)_base", "\($0)_divisor", "\($0)_width", "\($0)_digits"]
            }, indexes: ["shape_key"])
}

extension TableWriter<ShapesTable> {
    package init(writer: BatchWriter) {
        self.init(.shapes, writer: writer)
    }

    package mutating func append(_ shape: Key<ShapesTable>, id: String, extraCells: ExtraCellsKey?) throws {
        try append(row: shape, id, extraCells)
    }
}

extension TableWriter<ShapeChunksTable> {
    package init(writer: BatchWriter) {
        self.init(.shapeChunks, writer: writer)
    }

    package mutating func append(
        shape: Key<ShapesTable>, positions: Range<Int>, sequences: PackedColumn, latitudes: PackedColumn,
        longitudes: PackedColumn, distances: PackedColumn
    ) throws {
        appendNextKey()
        for value in [shape.rawValue, positions.lowerBound, positions.count] { batch.append(value) }
        for column in [sequences, latitudes, longitudes, distances] { column.append(to: &batch) }
        try endRow()
    }
}
