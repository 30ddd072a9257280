import TransitKit
import TransitLayouts
import TransitRendering

enum ImportCommand: Command {
    static let name: String = "import"

    private static let feedName: Option = Option(
        "name", "NAME", "Store the feed under this name (default: default, or for an id its provider's)")
    private static let force: Option = Option(
        "force", "Replace the stored feed even if the new one is the same, has not begun or is another agency's")
    private static let strict: Option = Option(
        "strict", "Fail on any skipped row or repaired value; to find all faults, use `transit validate`")
    static let timeZone: Option = Option(
        "timezone", "ZONE", "The time zone to use where the feed has none, or one that does not exist")
    static let path: Option = Option("path", "PATH", "The folder or inner zip to use, where there are several")
    private static let skip: Option = Option(
        "skip", "FILES", "Leave these files out, as in shapes,fare_rules", occurrence: .repeated)
    private static let batchSize: Option = Option("batch-size", "N", "Write at most N rows at a time (default: 10000)")

    static var usage: Usage {
        Usage(
            summary: "Import a GTFS feed",
            discussion: [
                """
                The feed replaces the stored one of the same name, in one step. Other feeds, saved stops and your own \
                tables stay. After a failure or Ctrl-C the database is as it was. A URL is stored with the feed, for \
                `transit update`.
                """
            ],
            operands: [
                Operand(
                    "SOURCE",
                    "A zip, a folder, an http(s) URL, an id from `transit find`, or - for a zip on standard input",
                    completion: .files)
            ],
            options: [
                feedName, force, strict, .encoding, timeZone, path, skip, batchSize, FindCommand.catalog, .progress,
            ]
                + Option.filtering + Option.downloading(),
            examples: [
                Example("import feed.zip", "Import a feed into ./transit.db"),
                Example("import mdb-782", "Download one that `transit find` has listed, and remember its live data"),
                Example("import ferries.zip --name ferries", "Add a second feed beside it"),
                Example("import https://example.org/gtfs.zip --header 'X-Api-Key: abc'", "Download one with a key"),
                Example("import nation.zip --bbox 52.3,13.0,52.7,13.8", "Keep only the trips that call in one city"),
                Example("import feed.zip --skip shapes --strict", "Leave out the shapes, and skip or repair nothing"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let options = try options(from: arguments)
        let download = try arguments.downloadOptions()
        var catalog = MobilityCatalog(source: arguments.text(FindCommand.catalog))
        guard catalog.takesAsID(arguments.operand) else {
            let summary = try ProgressReporter.showing(arguments) {
                try context.cancellableDatabase().importFeed(
                    from: arguments.operand, options: options, download: download, progress: $0.update)
            }
            return try report(summary, in: context)
        }
        catalog.download = try arguments.downloadOptions(defaults: .forCatalog)
        // The headers hold the publisher's key.
        catalog.download.headers = [:]
        let outcome = try ProgressReporter.showing(arguments) {
            try context.cancellableDatabase().importFeed(
                id: arguments.operand, catalog: catalog, options: options, download: download, progress: $0.update)
        }
        try report(outcome.summary, in: context)
        for note in outcome.notes.flatMap(Wording.hints) { try context.note(note) }
        try reportRealtime(of: outcome, arguments: arguments, in: context)
    }

    private static func reportRealtime(of outcome: CatalogImport, arguments: Arguments, in context: Context) throws {
        if !outcome.rememberedSources.isEmpty {
            try context.note("Remembered \(Wording.count(outcome.rememberedSources.count, "realtime source")).")
        }
        let database = arguments.has(.database) || arguments.has(.user) ? ["--db", context.databasePath] : []
        for offer in outcome.keyOffers {
            let words =
                offer.sources + offer.headers.flatMap { ["--header", "\($0): \($1)"] }
                + ["--feed", outcome.summary.feed] + database
            try context.note("Live data needs a key, from \(offer.signUpURL ?? "the agency")")
            try context.note("  Set it: export \(offer.variable)=YOUR_KEY")
            try context.note("  Then run: transit realtime \(words.map(\.shellWord).joined(separator: " "))")
        }
    }

    private static func report(_ summary: ImportSummary, in context: Context) throws {
        try context.write(one: summary, as: .importSummary)
        for note in summary.notes(in: context.format) { try context.note(note) }
        try context.output.flush()
        if let warning = summary.warning { Console.warning(warning) }
    }

    private static func options(from arguments: Arguments) throws -> ImportOptions {
        var options = ImportOptions(name: arguments.text(feedName))
        options.force = arguments.has(force)
        options.strict = arguments.has(strict)
        options.encoding = arguments.text(.encoding)
        options.timeZone = arguments.text(timeZone)
        options.path = arguments.text(path)
        options.skippedFiles = arguments.list(skip)
        options.filter = try arguments.feedFilter()
        options.batchSize = try arguments.integer(batchSize, in: 1...Int.max) ?? options.batchSize
        return options
    }
}
