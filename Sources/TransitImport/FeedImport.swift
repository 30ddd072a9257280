import TransitFeedIO
import TransitModel
import TransitStore
import TransitSystem

/// Where a feed came from, as it is recorded.
package struct FeedOrigin: Sendable {
    /// A path or a URL.
    package let source: String
    /// What messages call it.
    package let displayName: String
    let validators: ImportRecord.Validators
    let isURL: Bool

    package init(url: String, validators: ImportRecord.Validators) {
        source = url
        displayName = SourceText.hidingSecrets(in: url)
        isURL = true
        self.validators = validators
    }

    /// A zip, a folder, or `-` for standard input.
    package init(path: String) {
        source = path == "-" ? path : FileSystem.resolved(path)
        displayName = path == "-" ? "standard input" : path
        (validators, isURL) = (ImportRecord.Validators(), false)
    }
}

/// One import: the feed is built in a file of its own, and published in one step at the end.
package struct FeedImport {
    /// The steps of an import, in order.
    package enum Phase: CaseIterable {
        case locating, reading, indexing, publishing, committing
    }

    /// Writes the part of the feed in a database that passes the filter into an empty folder, as GTFS. Returns the
    /// filter with its dates fixed.
    package typealias CutWriter = (_ databasePath: String, _ folder: String) throws -> FeedFilter

    private typealias StagedFeed = (file: File, feed: StoredImport)

    /// Holds all temporary files, and removes them when the import goes.
    package let workspace: Workspace
    /// Called as each phase begins.
    package var onPhase: (Phase) -> Void = { _ in }

    private let databasePath: String
    private let options: ImportOptions
    private let cancellation: Cancellation
    private let cut: CutWriter?
    private let started: ContinuousClock.Instant = .now

    /// Options with a filter need `cut`.
    package init(into databasePath: String, options: ImportOptions, cancellation: Cancellation, cut: CutWriter? = nil)
        throws
    {
        try options.validate()
        self.databasePath = databasePath
        self.options = options
        self.cut = options.filter.keepsAll ? nil : cut
        self.cancellation = cancellation
        workspace = Workspace(beside: FileSystem.resolved(databasePath))
    }

    /// Imports the zip or folder at `path`, or standard input for `-`. `progress` is called on this thread.
    package func run(
        path: String, origin: FeedOrigin? = nil, progress: @escaping (ImportProgress) -> Void = { _ in }
    ) throws -> ImportSummary {
        defer { workspace.remove() }
        var summary = try TransitError.explaining(databaseAt: databasePath) {
            try importFeed(at: path, origin: origin ?? FeedOrigin(path: path), progress: progress)
        }
        summary.seconds = (ContinuousClock.now - started) / .seconds(1)
        return summary
    }

    private func importFeed(
        at path: String, origin: FeedOrigin, progress: @escaping (ImportProgress) -> Void
    ) throws -> ImportSummary {
        onPhase(.locating)
        let contents = try FeedContents(
            source: path, name: origin.displayName, innerPath: options.path, skipping: options.skipNames,
            workspace: workspace, cancellation: cancellation)
        try contents.requireEssentialFiles(name: origin.displayName)
        var record = ImportRecord(
            of: origin, options: options, fingerprint: try contents.fingerprint(cancellation: cancellation))
        let meter = ProgressMeter(files: contents.filesToRead, cancellation: cancellation, report: progress)
        let publisher = Publisher(databasePath: databasePath, feedName: options.feedName, cancellation: cancellation)
        let summary =
            if let stored = try publisher.storedFeed(), !options.force, record.givesSameRows(as: stored.record) {
                stored.unchangedSummary(options: options)
            } else {
                try build(contents, meter: meter, record: &record, publisher: publisher)
            }
        if origin.isURL && summary.status != .imported {
            try publisher.amendRecord { $0.adoptOrigin(of: record, after: summary.status) }
        }
        meter.finish()
        return summary
    }

    private func build(
        _ contents: FeedContents, meter: ProgressMeter, record: inout ImportRecord, publisher: Publisher
    ) throws -> ImportSummary {
        onPhase(.reading)
        var (file, new) = try stage(contents, options: options, meter: meter, record: record)
        let whole = cut == nil ? nil : new.summary
        if let cut { (file, new) = try stageCut(of: file, by: cut, whole: whole, record: &record) }
        onPhase(.publishing)
        let (status, replaced) = try publisher.publish(
            file, verdict: { try Replacement(stored: $0, new: new).verdict(options: options) },
            beforeCommit: { onPhase(.committing) })
        var summary = new.summary
        summary.status = status
        if status == .imported { summary.droppedRows = whole?.rows.dropped(keeping: summary.rows) }
        summary.replacedStoredFeed = replaced != nil
        summary.warning =
            replaced.flatMap { Replacement(stored: $0, new: new).warning } ?? new.expiryWarning(options: options)
        return summary
    }

    /// Reads a feed into a database of its own.
    private func stage(
        _ contents: FeedContents, options: ImportOptions, meter: ProgressMeter, record: ImportRecord,
        whole: ImportSummary? = nil
    ) throws -> StagedFeed {
        let file = try workspace.createFile()
        return try StagedDatabase.build(
            in: file, batchSize: options.batchSize, isSearched: options.isSearched, cancellation: cancellation
        ) { writer in
            let context = ImportContext(
                options: options, contents: contents, workspace: workspace, meter: meter, writer: writer,
                cancellation: cancellation)
            try FeedReader(context: context, whole: whole).read(record: record)
            onPhase(.indexing)
            return (file, try writer.stagedFeed())
        }
    }

    /// Which rows a cut needs is known only once all are read. So the staged feed is cut, and the cut is read in turn.
    private func stageCut(of staged: File, by cut: CutWriter, whole: ImportSummary?, record: inout ImportRecord) throws
        -> StagedFeed
    {
        let cutFiles = Workspace(beside: FileSystem.resolved(databasePath))
        defer { cutFiles.remove() }
        var fixed = options
        fixed.filter = try cut(staged.path, cutFiles.folder())
        record.options = ImportRecord.Options(fixed)

        var plain = ImportOptions(name: options.name)
        (plain.timeZone, plain.batchSize) = (options.timeZone, options.batchSize)
        let contents = try FeedContents(
            source: cutFiles.folder(), name: "the cut", innerPath: nil, skipping: [], workspace: workspace,
            cancellation: cancellation)
        let meter = ProgressMeter(files: contents.filesToRead, cancellation: cancellation) { _ in }
        return try stage(contents, options: plain, meter: meter, record: record, whole: whole)
    }
}
