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
    let tables: FeedTables
    var references: References = References()
    var catalog: FileCatalog
    var extraCells: ExtraCellPages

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
        tables = FeedTables(of: contents, encoding: options.encoding, meter: meter, cancellation: cancellation)
        catalog = FileCatalog(writer: writer)
        extraCells = ExtraCellPages(writer: writer)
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
}
