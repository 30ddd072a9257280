import TransitFeedIO
import TransitStore

/// A row of shapes.txt, without its shape. Blanks are NaN.
struct ShapePoint: SequencedRecord {
    let sequence: Int
    let latitude: Double
    let longitude: Double
    let distance: Double
    let line: Int

    fileprivate func hasSameBlanks(as other: ShapePoint) -> Bool {
        latitude.isNaN == other.latitude.isNaN && longitude.isNaN == other.longitude.isNaN
            && distance.isNaN == other.distance.isNaN
    }
}

/// Puts points together into shapes, and writes each as chunks of packed points.
///
/// Nearly every feed keeps a shape's points together, so that it can be written as soon as the next begins.
struct ShapeAssembler {
    /// A shape has come up again, or is too long to hold. What was written has been taken back.
    struct NeedsSpool: Error {}

    private(set) var ids: Interner = Interner()
    private(set) var pointCount: Int = 0
    private let file: String
    private let notices: NoticeLog
    private var spool: GroupSpool?
    /// The shape that is being read, where there is no spool.
    private var current: (shape: Int, points: [ShapePoint]) = (0, [])

    private var table: TableWriter<ShapeChunksTable>
    private var sequences: PackedColumn = PackedColumn()
    private var latitudes: PackedColumn = PackedColumn()
    private var longitudes: PackedColumn = PackedColumn()
    private var distances: PackedColumn = PackedColumn()

    init(file: String, spooling: Bool, context: ImportContext) {
        self.file = file
        notices = context.notices
        // The timetable is being read meanwhile, and needs the memory more.
        spool = spooling ? context.makeSpool(mostBytes: 8 << 20) : nil
        table = TableWriter(.shapeChunks, writer: context.writer)
    }

    /// Returns the shape's number.
    mutating func add(_ point: ShapePoint, to id: Bytes) throws -> Int {
        let (shape, isNew) = ids.insert(id)
        guard spool == nil else {
            try spool?.add(point, to: shape)
            return shape
        }
        if isNew {
            try writeCurrentShape()
            current.shape = shape
        } else if shape != current.shape || current.points.count == FeedLimits.rowsInGroup {
            try table.discard()
            throw NeedsSpool()
        }
        current.points.append(point)
        return shape
    }

    mutating func finish() throws {
        try writeCurrentShape()
        var spool = spool.take()
        try spool?.forEachGroup(of: ShapePoint.self, in: file) { shape, points in
            current = (shape, points)
            try writeCurrentShape()
        }
        try table.finish()
    }

    private mutating func writeCurrentShape() throws {
        current.points.sortBySequence { [ids, file, notices, shape = current.shape] in
            notices.record(.duplicateKey, file: file, line: $0.line, value: "\(ids.string(at: shape)),\($0.sequence)")
        }
        pointCount += current.points.count
        try write(current.points, shape: Key(staged: current.shape))
        current.points.removeAll(keepingCapacity: true)
    }

    private mutating func write(_ points: [ShapePoint], shape: Key<ShapesTable>) throws {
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

    /// Sequence numbers are stored less their place in the chunk, which usually leaves them no digits at all.
    private mutating func pack(_ chunk: ArraySlice<ShapePoint>) -> Bool {
        sequences.pack(integers: chunk.enumerated().map { $1.sequence - $0 }) && latitudes.pack(chunk.map(\.latitude))
            && longitudes.pack(chunk.map(\.longitude)) && distances.pack(chunk.map(\.distance))
    }
}
