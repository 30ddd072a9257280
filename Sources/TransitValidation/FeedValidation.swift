import TransitFeedIO
import TransitModel
import TransitSystem

/// One validation: it reads the feed, and then runs each rule whose files could be parsed.
package struct FeedValidation {
    /// Holds all temporary files, and removes them when the validation ends.
    package let workspace: Workspace
    private let options: ValidationOptions
    private let cancellation: Cancellation

    package init(options: ValidationOptions, cancellation: Cancellation) throws {
        try options.validate()
        self.options = options
        self.cancellation = cancellation
        workspace = Workspace(beside: "\(SystemPath.temporaryFolder)/validate")
    }

    /// Judges the zip or folder at `path`, or standard input for `-`. `name` is what messages call it.
    package func run(path: String, name: String, progress: @escaping (ImportProgress) -> Void) throws
        -> ValidationReport
    {
        defer { workspace.remove() }
        let log = FindingLog(options: options)
        let files = FeedFiles(
            try FeedListing(
                source: path, name: name, innerPath: options.path, workspace: workspace, cancellation: cancellation),
            isWholeSource: options.path == nil, log: log)
        let meter = ProgressMeter(files: Array(files.known.values), cancellation: cancellation, report: progress)
        let rules = Rule.all.filter { !options.ignoredCodes.contains($0.code.name) }
        let context = ReadingContext(
            rules: rules, options: options, log: log, meter: meter, workspace: workspace, cancellation: cancellation)
        var reader = WrittenFeedReader(files: files, context: context)
        let feed = try reader.read()

        let unparsed = Set(reader.unparsedFiles.map(\.name))
        var shapeChecks: [(Shape) throws -> Void] = []
        for rule in rules where unparsed.isDisjoint(with: rule.needs) {
            try cancellation.check()
            let found = log[rule.code]
            switch rule.scope {
            case .row: break
            case .feed(let check): try check(feed, found)
            case .shape(let check): shapeChecks.append { try check($0, feed, found) }
            }
        }
        if !shapeChecks.isEmpty {
            try reader.shapes?.forEachShape { shape in
                for check in shapeChecks { try check(shape) }
            }
        }
        meter.finish()
        return ValidationReport(
            source: name, date: feed.date, findings: log.findings, unparsedFiles: reader.unparsedFiles,
            skippedCodes: rules.filter { !unparsed.isDisjoint(with: $0.needs) }.map(\.code.name).uniqued().sorted(),
            innerPaths: files.innerPaths,
            summary: ValidationReport.Summary(of: feed, files: files.names, unparsed: unparsed))
    }
}
