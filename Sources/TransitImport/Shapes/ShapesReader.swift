import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// Imports shapes.txt, whose rows may come in any order. No other file is needed for that, so a thread of its own reads
/// the points while the importing thread is at the timetable.
final class ShapesReader {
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
    private var job: BackgroundJob<WrittenPoints?>?

    /// `end` must follow, whatever happens.
    init(_ file: SourceFile, context: ImportContext) {
        self.file = file
        self.context = context
    }

    /// Begins to read, unless it has begun.
    @discardableResult
    private func start() -> BackgroundJob<WrittenPoints?> {
        if let job { return job }
        let given = Assignment(file: file, contents: context.contents, workspace: Workspace(like: context.workspace))
        let (options, writer, progress) = (context.options, context.writer, context.meter.helper)
        let started = BackgroundJob<WrittenPoints?> { stop in
            func writePoints(spooling: Bool) throws -> WrittenPoints? {
                let meter = progress.meter(for: given.file, cancellation: stop)
                defer { meter.finish() }
                let context = ImportContext(
                    options: options, contents: given.contents, workspace: given.workspace, meter: meter,
                    writer: writer, cancellation: stop)
                return try Self.writePoints(of: given.file, spooling: spooling, context: context)
            }
            do {
                return try writePoints(spooling: false)
            } catch is ShapeAssembler.NeedsSpool {
                return try writePoints(spooling: true)
            }
        }
        job = started
        return started
    }

    /// Begins when as much of `stopTimes` is left to read as there is of shapes. The last part of an import is the
    /// database's work, on one core, and shapes that began any sooner would not be there to fill the other.
    func start(nearEndOf stopTimes: SourceFile) {
        context.meter.after(bytes: stopTimes.size - file.size) { [weak self] in self?.start() }
    }

    /// Waits for the points, and does the rest.
    func finish(others: inout OtherFileReader) throws {
        try context.meter.wait(for: file)
        guard var read = try start().value(meanwhile: { try context.meter.wait(for: file) }) else {
            // Without a key there are no shapes to pack, but the rows can still be kept as text.
            let table = try FeedTable(file, as: .shapes, context: context)
            let missing = try table.checkKeyColumns().first
            context.notices.record(.missingColumn, file: file.name, line: table.headerLine, field: missing)
            table.matchColumns(to: nil)
            return try others.read(table)
        }
        read.table.move(to: context)
        let extrasKeys = read.table.extraCells.wasAnyFilled ? try context.extraCells.write(&read.extras) : [:]
        var shapes = TableWriter<ShapesTable>(.shapes, writer: context.writer)
        for shape in 0..<read.ids.count {
            try shapes.append(Key(staged: shape), id: read.ids.string(at: shape), extraCells: extrasKeys[shape])
        }
        try shapes.finish()
        try read.table.finish(keptRows: read.rowCount, viewName: GTFSFile.shapes.name)
        context.references.define("shapes.shape_id", as: read.ids)
    }

    /// Stops the other thread, if it is still at work.
    func end() {
        job?.end()
    }

    /// Nil for a file that lacks a column of its key.
    private static func writePoints(of file: SourceFile, spooling: Bool, context: ImportContext) throws
        -> WrittenPoints?
    {
        let table = try FeedTable(file, as: .shapes, context: context)
        guard try table.checkKeyColumns().isEmpty || (table.isTable && table.columns.isEmpty) else { return nil }
        var shapes = ShapeAssembler(file: file.name, spooling: spooling, context: context)
        var extras = ExtraCellSpool(context: context)
        let (id, sequenceColumn) = (table.column(of: "shape_id"), table.column(of: "shape_pt_sequence"))
        let (latitude, longitude) = (table.column(of: "shape_pt_lat"), table.column(of: "shape_pt_lon"))
        let (distance, hasExtras) = (table.column(of: "shape_dist_traveled"), table.extraCells.hasColumns)
        while let row = try table.next() {
            guard !row[id].isEmpty, let sequence = table.keyInteger(row, sequenceColumn) else {
                table.report(.missingKey, row, column: row[id].isEmpty ? id : sequenceColumn)
                continue
            }
            let point = ShapePoint(
                sequence: sequence, latitude: table.real(row, latitude) ?? .nan,
                longitude: table.real(row, longitude) ?? .nan, distance: table.real(row, distance) ?? .nan,
                line: row.line)
            let shape = try shapes.add(point, to: row[id])
            if hasExtras { try table.withExtraCells(of: row) { try extras.add($0, sequence: sequence, group: shape) } }
        }
        try shapes.finish()
        return WrittenPoints(table: table, ids: shapes.ids, rowCount: shapes.pointCount, extras: extras)
    }
}
