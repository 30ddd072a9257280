import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// What the readers of a feed's files share. It stays on one thread.
final class ImportContext {
    let options: ImportOptions
    var contents: FeedContents
    let workspace: Workspace
    let cancellation: Cancellation
    let meter: ProgressMeter
    let writer: BatchWriter
    let notices: NoticeLog = NoticeLog()
    var references: References = References()
    var catalog: FileCatalog
    var extraCells: ExtraCellPages
    private var dateOrder: WrittenDate.Order?

    init(
        options: ImportOptions, contents: FeedContents, workspace: Workspace, meter: ProgressMeter, writer: BatchWriter,
        cancellation: Cancellation
    ) {
        self.options = options
        self.contents = contents
        self.workspace = workspace
        self.cancellation = cancellation
        self.meter = meter
        self.writer = writer
        catalog = FileCatalog(writer: writer)
        extraCells = ExtraCellPages(writer: writer)
    }

    /// Gives a notice about a line of one of GTFS's files, under the name that the feed has for it.
    func report(
        _ kind: NoticeKind, in file: GTFSFile, line: Int, field: String, value: @autoclosure () -> String? = nil
    ) {
        notices.record(kind, file: contents.known[file.name]?.name ?? "", line: line, field: field, value: value())
    }

    /// Beyond `mostBytes` it spills to disk.
    func makeSpool(mostBytes: Int = 48 << 20) -> GroupSpool {
        // A file's records, or the JSON of its unknown cells, take less than eight times its own bytes.
        let largestFile = contents.filesToRead.reduce(1 << 10) { max($0, $1.size) }
        return GroupSpool(
            memoryLimit: 8 * min(largestFile, mostBytes / 8), workspace: workspace, cancellation: cancellation)
    }

    /// Fails a strict import that has skipped or repaired anything so far.
    func checkStrictness() throws {
        guard options.strict, case let faults = notices.descriptions(of: [.skipped, .repaired]), !faults.isEmpty
        else { return }
        throw TransitError(
            .invalidInput, "the feed has faults, and \(setting: .strict) allows none",
            advice: faults + ["Correct them, or import without \(setting: .strict)."])
    }

    /// Nil means unreadable. For a date such as 05/09/2026, the feed's other dates have to show which part is the day.
    func date(_ cell: Bytes, in file: SourceFile, line: Int) throws -> CivilDate? {
        guard let written = WrittenDate(cell) else { return nil }
        if let date = written.certain { return date }
        if let dateOrder { return written.date(in: dateOrder) }
        let proven = try provenOrders()
        guard let order = proven.first, proven.count == 1 else {
            throw TransitError(
                .invalidInput,
                "\(file.name) line \(line): the date \(cell.string) may have the day or the month first, and "
                    + (proven.isEmpty ? "no other date in the feed settles it" : "the feed has dates of both kinds"),
                advice: "Write the feed's dates as YYYYMMDD.")
        }
        dateOrder = order
        return written.date(in: order)
    }

    private func provenOrders() throws -> Set<WrittenDate.Order> {
        var orders: Set<WrittenDate.Order> = []
        for definition in GTFSFile.all {
            let fields = definition.fields.filter { $0.kind == .date }
            guard !fields.isEmpty, let file = contents.known[definition.name] else { continue }
            let table = try FeedTable(peekingAt: file, as: definition, context: self)
            let columns = fields.map { table.column(of: $0.name) }
            while let row = try table.next() {
                orders.formUnion(columns.compactMap { WrittenDate(row[$0])?.provenOrder })
            }
        }
        return orders
    }
}
