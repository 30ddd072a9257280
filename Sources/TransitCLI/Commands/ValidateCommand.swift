import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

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
        "examples", "N", "Show up to N examples of each code, at most 1000 (default: 5 different ones; on a map 1000)")
    private static let report: Option = Option(
        "report", "DIR", "Also write report.html, report.json and system_errors.json", completion: .files
    ).with(aliases: ["-o", "--output_base"])
    private static let force: Option = Option("force", "Let the report replace files that validate did not write")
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
                """,
                """
                It also takes that validator's -i PATH, -u URL, -o DIR, -c COUNTRY and -d DATE. With -i or -u it exits \
                as that does, with 0 whatever it finds, unless you give --fail-on.
                """,
            ],
            operands: [
                Operand(
                    "SOURCE", "A zip, a folder, an http(s) URL, or - for a zip on standard input", count: 0...1,
                    completion: .files)
            ],
            options: [
                .date.with(
                    help: "Judge expiry and coverage from this day, such as 2026-05-09 (default: today)",
                    aliases: ["-d"]),
                ignore,
                severity, failOn, examples, report, force, path, .progress, .quiet, .errors,
            ] + Option.downloading(),
            unlistedOptions: StandardValidatorArguments.options,
            formats: Format.allCases, usesDatabase: false,
            examples: [
                Example("validate feed.zip", "See what is wrong with a feed"),
                Example("validate feed.zip --fail-on warning --ignore unused_shape", "Gate a CI job on warnings too"),
                Example("validate feed.zip --report out", "Write out/report.json and out/report.html"),
                Example("validate -i feed.zip -o out", "Take the standard validator's place in a pipeline"),
                Example("validate feed.zip --format html > findings.html", "Put the findings on a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let source = try StandardValidatorArguments.source(in: arguments)
        try arguments.require(report, for: force)
        let most = ValidationOptions.mostExamples
        var options = ValidationOptions(date: try arguments.day() ?? .today)
        let shownExamples =
            try arguments.integer(examples, in: 0...most) ?? (context.format.isMap ? most : options.exampleLimit)
        options.exampleLimit = arguments.has(report) ? most : shownExamples
        options.ignoredCodes = Set(arguments.list(ignore))
        options.path = arguments.text(path)
        let validator = FeedValidator(options: options, download: try arguments.downloadOptions())
        // A wrong --fields must fail before the report is written.
        if context.format.isMap {
            _ = try context.chosen(from: Layout(fields: Occurrence.fields))
        } else {
            _ = try context.chosen(from: .findings)
        }
        let result = try validate(source, by: validator, arguments, cancellation: context.deferSignals())

        let least = arguments.text(severity).flatMap(Finding.Severity.init) ?? .info
        let shown = result.findings.filter { $0.severity >= least }.map {
            $0.keeping(examples: shownExamples, withRepeats: arguments.has(examples) || context.format.isMap)
        }
        do {
            try write(shown, of: result, in: context)
        } catch is ClosedPipe {
            // The verdict stands, however little of the output was wanted.
        }
        let usualLine = StandardValidatorArguments.arePassed(in: arguments) ? "never" : "error"
        if let line = Finding.Severity(rawValue: arguments.text(failOn) ?? usualLine) {
            try judge(result, from: line, repeatsTotals: !context.isForPeople)
        }
    }

    /// Also writes the report, if one is asked for.
    private static func validate(
        _ source: String, by validator: FeedValidator, _ arguments: Arguments, cancellation: Cancellation
    ) throws -> ValidationReport {
        let folder = try arguments.text(report).map { try ReportFolder(path: $0, isForced: arguments.has(force)) }
        let started = ContinuousClock.now
        let result: ValidationReport
        do {
            result = try ProgressReporter.showing(arguments) {
                try validator.validate(source, cancellation: cancellation, progress: $0.update)
            }
        } catch let error as TransitError where error.code != .invalidArgument {
            // The user needs to hear of the source, even if the folder cannot be written either.
            try? folder?.write(failure: error)
            throw error
        }
        let json = ReportJSON(
            report: result, countryCode: StandardValidatorArguments.countryCode(in: arguments),
            seconds: (.now - started) / .seconds(1))
        try folder?.write(result, as: json)
        return result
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
            try context.show([TextLine(report.verdict)])
        } else {
            try context.write(findings, as: .findings)
            if context.isForPeople { try context.show([TextLine(report.verdict, .bold)]) }
        }
        try context.output.flush()
        if let gaps = report.gaps { Console.warning(gaps.message, advice: gaps.details) }
    }
}

/// Validation found something that `--fail-on` does not let pass.
struct InvalidFeed: Error {}
