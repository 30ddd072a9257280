import TransitFeedIO
import TransitModel

/// The rows of shapes.txt that have one `shape_id`.
final class Shape {
    struct Point: SequencedRecord {
        let latitude: Double
        let longitude: Double
        /// Negative for a blank.
        fileprivate let writtenDistance: Double
        let sequence: Int
        let line: Int

        var position: Coordinate { Coordinate(latitude: latitude, longitude: longitude) }
        var distance: Double? { writtenDistance < 0 ? nil : writtenDistance }
    }

    let id: Text
    /// In order of sequence. There is at least one.
    let points: [Point]
    private var knownMismatches: [StopMatcher.Mismatch]?

    init(id: Text, points: [Point]) {
        self.id = id
        self.points = points
    }

    /// Where the stops of its trips do not fit it. Several rules share the one search.
    func mismatches(in feed: WrittenFeed) throws -> [StopMatcher.Mismatch] {
        let mismatches = try knownMismatches ?? StopMatcher.mismatches(of: self, in: feed)
        knownMismatches = mismatches
        return mismatches
    }
}

/// Gathers the points of shapes in bounded memory, and gives them back a shape at a time.
struct ShapeSpool {
    private var spool: GroupSpool
    private var ids: Set<Text> = []
    private var lastID: Text?

    init(_ spool: GroupSpool) {
        self.spool = spool
    }

    /// True for a shape's first row.
    mutating func add(_ row: WrittenRow) throws -> Bool {
        guard let id = row.text(.shapeId), let position = row.position else { return false }
        let point = Shape.Point(
            latitude: position.latitude, longitude: position.longitude,
            writtenDistance: row.real(.shapeDistTraveled) ?? -1, sequence: row.int(.shapePtSequence) ?? 0,
            line: row.line)
        try spool.add(point, to: id.index)
        defer { lastID = id }
        return id != lastID && ids.insert(id).inserted
    }

    mutating func forEachShape(_ body: (Shape) throws -> Void) throws {
        try spool.forEachGroup(of: Shape.Point.self, in: GTFSFile.shapes.fileName) { group, points in
            points.sortKeepingRepeats()
            try body(Shape(id: Text(number: Int32(group)), points: points))
        }
    }
}
