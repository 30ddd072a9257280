import TransitStore

/// Cuts shapes into chunks of packed points.
struct ShapeChunkWriter {
    private var table: TableWriter<ShapeChunksTable>
    private var sequences: PackedColumn = PackedColumn()
    private var latitudes: PackedColumn = PackedColumn()
    private var longitudes: PackedColumn = PackedColumn()
    private var distances: PackedColumn = PackedColumn()

    init(writer: BatchWriter) {
        table = TableWriter(writer: writer)
    }

    mutating func write(_ points: [ShapePoint], shape: Key<ShapesTable>) throws {
        var rest = points[...]
        while let first = rest.first {
            var chunk = rest.prefix(FileQuery.pageSize).prefix { $0.hasSameBlanks(as: first) }
            // One point always packs.
            while !pack(chunk) { chunk = chunk.prefix(chunk.count / 2) }
            try table.append(
                shape: shape, positions: chunk.indices, sequences: sequences, latitudes: latitudes,
                longitudes: longitudes, distances: distances)
            rest = rest.dropFirst(chunk.count)
        }
    }

    /// Takes back all that it has written.
    func discard() throws {
        try table.discard()
    }

    mutating func finish() throws {
        try table.finish()
    }

    /// Sequence numbers are stored less their place in the chunk, which usually leaves them no digits at all.
    private mutating func pack(_ chunk: ArraySlice<ShapePoint>) -> Bool {
        sequences.pack(integers: chunk.enumerated().map { $1.sequence - $0 }) && latitudes.pack(chunk.map(\.latitude))
            && longitudes.pack(chunk.map(\.longitude)) && distances.pack(chunk.map(\.distance))
    }
}

extension ShapePoint {
    fileprivate func hasSameBlanks(as other: ShapePoint) -> Bool {
        latitude.isNaN == other.latitude.isNaN && longitude.isNaN == other.longitude.isNaN
            && distance.isNaN == other.distance.isNaN
    }
}
