import TransitKit

enum ValidateCommand: Command {
    static let name: String = "validate"

    private static let severities: [String] = Finding.Severity.allCases.map { $0.rawValue }
    private static let ignore: Option = Option(
        "ignore", "CODE", "Leave these codes out, as in unknown_column,unused_shape", occurrence: .repeated)
    private static let severity: Option = Option(
        "severity", "LEVEL", "Show only what is at least this severe: error, warning or info (the default)",
        completion: .choices(severities))
    private static let failOn: Option = Option(
        "fail-on", "LEVEL",
        "Exit with 4 for anything at least this severe: error (the default), warning, info or never",
        completion: .choices(severities + ["never"]))
    private static let examples: Option = Option(
        "examples", "N", "Show up to N examples of each code (default: 5; on a map 1000, which is the most)")
    private static let report: Option = Option(
        "report", "DIR", "Also write report.json, as MobilityData's validator does, and report.html", completion: .files
    )
    private static let path: Option = Option(
        "path", "PATH", "Judge this folder or inner zip as if it were the whole source")

    static var usage: Usage {
        Usage(
            summary: "Check a GTFS feed by the industry's rules",
            discussion: [
                """
                The codes and severities are those of MobilityData's validator. The files are judged as they were \
                written, so what an import forgives is reported here. It needs no database, and exits with 4 if the \
                feed has errors.
                """
            ],
            operands: [
                Operand(
                    "SOURCE", "A zip, a folder, an http(s) URL, or - for a zip on standard input", completion: .files)
            ],
            options: [
                .date.with(help: "Judge expiry and coverage from this day, such as 2026-05-09 (default: today)"),
                ignore,
                severity, failOn, examples, report, path, .progress, .quiet, .errors,
            ] + Option.downloading(),
            formats: Format.allCases, usesDatabase: false,
            examples: [
                Example("validate feed.zip", "See what is wrong with a feed"),
                Example("validate feed.zip --fail-on warning --ignore unused_shape", "Gate a CI job on warnings too"),
                Example("validate feed.zip --report out", "Write out/report.json and out/report.html"),
                Example("validate feed.zip --format html > findings.html", "Put the findings on a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        if let folder = arguments.text(report) { try ReportFiles.prepare(folder) }
        let most = ValidationOptions.mostExamples
        var options = ValidationOptions(date: try arguments.day() ?? .today)
        let shownExamples =
            try arguments.integer(examples, in: 0...most) ?? (context.format.isMap ? most : options.exampleLimit)
        options.exampleLimit = arguments.has(report) ? most : shownExamples
        options.ignoredCodes = Set(arguments.list(ignore))
        options.path = arguments.text(path)
        let validator = FeedValidator(options: options, download: try arguments.downloadOptions())

        let (reporter, started) = (ProgressReporter(arguments), ContinuousClock.now)
        defer { reporter.finish() }
        let result = try validator.validate(
            arguments.operand, cancellation: context.deferSignals(), progress: reporter.update)
        reporter.finish()
        if let folder = arguments.text(report) {
            try ReportFiles(report: result, seconds: (.now - started) / .seconds(1)).write(into: folder)
        }

        let least = arguments.text(severity).flatMap(Finding.Severity.init) ?? .info
        let shown = result.findings.filter { $0.severity >= least }.map { $0.keeping(examples: shownExamples) }
        do {
            try write(shown, of: result, in: context)
        } catch is ClosedPipe {
            // The verdict stands, however little of the output was wanted.
        }
        if let line = Finding.Severity(rawValue: arguments.text(failOn) ?? "error") {
            try judge(
                result, from: line, repeatsTotals: !(context.isForPeople && [.table, .line].contains(context.format)))
        }
    }

    /// A file that could not be parsed fails even if its code is ignored, since its other errors were not looked for.
    private static func judge(_ report: ValidationReport, from line: Finding.Severity, repeatsTotals: Bool) throws {
        let codes: [String] = report.findings.filter { $0.severity >= line }.map { $0.code }
        let unparsed: [String] = report.unparsedFiles.map { "\($0.name) could not be checked" }
        guard !codes.isEmpty || !unparsed.isEmpty else { return }
        let reasons = (codes + unparsed).joined(separator: ", ")
        Console.error(
            TransitError(.invalidInput, "the feed fails: \(reasons)", advice: repeatsTotals ? [report.verdict] : []))
        throw InvalidFeed()
    }

    private static func write(_ findings: [Finding], of report: ValidationReport, in context: Context) throws {
        if context.format.isMap {
            let placed = findings.flatMap(\.occurrences).filter { $0.position != nil }
            try context.write(placed, as: .occurrences(of: report))
            let unmapped = findings.reduce(0) { $0 + $1.count } - placed.count
            if unmapped > 0 {
                try context.note(
                    "Not on the map, for having no place or being past a code's examples: \(Wording.count(unmapped, "finding"))."
                )
            }
        } else if context.format == .line {
            try context.show([Line(report.verdict)])
        } else {
            try context.write(findings, as: .findings)
            if context.format == .table, context.isForPeople { try context.show([Line(report.verdict, .bold)]) }
        }
        try context.output.flush()
        if let gaps = report.gaps { Console.warning(gaps.message, advice: gaps.details) }
    }
}

/// Validation found something that `--fail-on` does not let pass.
struct InvalidFeed: Error {}
