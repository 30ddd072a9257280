import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// A row of shapes.txt, without its shape. Blanks are NaN.
struct ShapePoint: SequencedRecord {
    let sequence: Int
    let latitude: Double
    let longitude: Double
    let distance: Double
    let line: Int
}

/// Imports shapes.txt, whose rows may come in any order. No other file is needed for that, so a thread of its own reads
/// the points while the importing thread reads the timetable.
struct ShapesReader {
    /// What the other thread starts from. Unchecked because the two then share only a zip, which has a lock.
    private struct Assignment: @unchecked Sendable {
        let file: SourceFile
        let contents: FeedContents
        let workspace: Workspace
    }

    /// What it leaves to do once the points are written. Unchecked because it has ended when this is handed over.
    private struct WrittenPoints: @unchecked Sendable {
        let table: FeedTable
        let ids: Interner
        let rowCount: Int
        var extras: ExtraCellSpool
    }

    private let file: SourceFile
    private let context: ImportContext
    private let job: BackgroundJob<WrittenPoints?>

    /// Begins to read. `end` must follow, whatever happens.
    init(_ file: SourceFile, context: ImportContext) {
        self.file = file
        self.context = context
        let given = Assignment(file: file, contents: context.contents, workspace: Workspace(like: context.workspace))
        let (options, writer, progress) = (context.options, context.writer, context.meter.helper)
        job = BackgroundJob { stop in
            // Until then, the database keeps a core busy. Three busy threads on two would hold the timetable back.
            try writer.waitForEarlierWork(meanwhile: stop.check)
            let meter = progress.meter(for: given.file, cancellation: stop)
            let helperContext = ImportContext(
                options: options, contents: given.contents, workspace: given.workspace, meter: meter, writer: writer,
                cancellation: stop)
            defer { meter.finish() }
            return try Self.writePoints(of: given.file, context: helperContext)
        }
    }

    /// Waits for the points, and does the rest.
    func finish(others: inout OtherFileReader) throws {
        try context.meter.wait(for: file)
        guard var read = try job.value(meanwhile: { try context.meter.wait(for: file) }) else {
            // Without a key there are no shapes to pack, but the rows can still be kept as text.
            let table = try FeedTable(file, as: .shapes, context: context)
            let missing = try table.missingKeyColumns().first
            context.notices.record(.missingColumn, file: file.name, line: table.headerLine, field: missing)
            table.matchColumns(to: nil)
            return try others.read(table)
        }
        read.table.move(to: context)
        let extrasKeys = read.table.extraCells.wasAnyFilled ? try context.extraCells.write(&read.extras) : [:]
        var shapes = TableWriter<ShapesTable>(writer: context.writer)
        for shape in 0..<read.ids.count {
            try shapes.append(Key(staged: shape), id: read.ids.string(at: shape), extraCells: extrasKeys[shape])
        }
        try shapes.finish()
        try read.table.finish(keptRows: read.rowCount, viewName: GTFSFile.shapes.name)
        context.references.define("shapes.shape_id", as: read.ids)
    }

    /// Stops the other thread, if it is still at work.
    func end() {
        job.end()
    }

    /// Nil for a file that lacks a column of its key.
    private static func writePoints(of file: SourceFile, context: ImportContext) throws -> WrittenPoints? {
        let table = try FeedTable(file, as: .shapes, context: context)
        guard try table.missingKeyColumns().isEmpty || (table.isTable && table.columns.isEmpty) else { return nil }

        // The timetable is being read meanwhile, and needs the memory more.
        var spool = context.makeSpool(mostBytes: 8 << 20)
        var extras = ExtraCellSpool(context: context)
        let ids = try readPoints(from: table, into: &spool, extras: &extras)

        var chunks = ShapeChunkWriter(writer: context.writer)
        var rowCount = 0
        try spool.forEachGroup(of: ShapePoint.self, in: file.name) { shape, points in
            points.sortBySequence {
                context.notices.record(
                    .duplicateKey, file: file.name, line: $0.line, value: "\(ids.string(at: shape)),\($0.sequence)")
            }
            rowCount += points.count
            try chunks.write(points, shape: Key(staged: shape))
        }
        try chunks.finish()
        return WrittenPoints(table: table, ids: ids, rowCount: rowCount, extras: extras)
    }

    /// Returns the shapes' ids.
    private static func readPoints(
        from table: FeedTable, into spool: inout GroupSpool, extras: inout ExtraCellSpool
    ) throws -> Interner {
        let (id, sequenceColumn) = (table.column(of: "shape_id"), table.column(of: "shape_pt_sequence"))
        let (latitude, longitude) = (table.column(of: "shape_pt_lat"), table.column(of: "shape_pt_lon"))
        let (distance, hasExtras) = (table.column(of: "shape_dist_traveled"), table.extraCells.hasColumns)
        var ids = Interner()
        var shape = -1
        while let row = try table.next() {
            guard !row[id].isEmpty, let sequence = table.keyInteger(row, sequenceColumn) else {
                table.report(.missingKey, row, column: row[id].isEmpty ? id : sequenceColumn)
                continue
            }
            if shape < 0 || !ids.string(at: shape, equals: row[id]) { shape = ids.insert(row[id]).index }
            let point = ShapePoint(
                sequence: sequence, latitude: table.real(row, latitude) ?? .nan,
                longitude: table.real(row, longitude) ?? .nan, distance: table.real(row, distance) ?? .nan,
                line: row.line)
            try spool.add(point, to: shape)
            if hasExtras { try table.withExtraCells(of: row) { try extras.add($0, sequence: sequence, group: shape) } }
        }
        return ids
    }
}
