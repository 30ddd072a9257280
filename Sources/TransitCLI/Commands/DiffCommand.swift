import TransitKit
import TransitLayouts
import TransitRendering
import TransitStore
import TransitSystem

enum DiffCommand: Command {
    static let name: String = "diff"

    private enum Grouping: String, CaseIterable {
        case route
        case stop
        case trip
        case date
        case transfer
        case fare
        case network
    }

    private static let by: Option = Option(
        "by", "WHAT",
        "A row for each route (the default), stop, trip, date, transfer or fare that differs, or network totals",
        completion: .choices(Grouping.allCases.map { $0.rawValue }))

    static var usage: Usage {
        Usage(
            summary: "List the changes of service between two releases of a feed",
            discussion: [
                """
                It compares where and when trips run, not ids or rows. Nothing is stored. Where a stored feed and a \
                file have the same name, write the file as ./NAME.
                """
            ],
            operands: [
                Operand("OLD", "A zip, a folder, a URL or the name of a stored feed", count: 0...1, completion: .files),
                Operand(
                    "NEW", "The same, for the later release; with --scenario, leave out both", count: 0...1,
                    completion: .files),
            ],
            options: [
                by, .date.with(help: "Only this date, or each one's weekday, saturday or sunday (default: all dates)"),
                .dates, .route, .mode,
                .scenario.with(help: "Compare a stored feed with what the edits in this file make of it"),
                .feed.with(help: "With --scenario, the feed to compare where it edits several"),
                .encoding, ImportCommand.timeZone, ImportCommand.path, .limit,
                .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("diff old.zip new.zip", "What has changed, route by route"),
                Example("diff default new.zip --date weekday", "A typical weekday, before importing a new release"),
                Example("diff old.zip new.zip --format markdown", "A memo, with the network's hours and kilometres"),
                Example("diff --scenario plan.json", "What a proposal changes"),
                Example("diff old.zip new.zip --by trip --route M29 --format csv", "Each trip of one route"),
                Example("diff old.zip new.zip --by stop --format geojson", "The changed stops, for a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.forbid(.date, with: .dates)
        let grouping = arguments.text(by).flatMap(Grouping.init) ?? .route
        if context.format.isMap, grouping != .stop { throw UsageError("--format \(context.format) needs --by stop") }
        let database = context.cancellableDatabase()
        let sources = try sources(arguments, in: context)
        var query = DiffQuery(from: sources[0], to: sources[1], on: try arguments.day())
        let days = try arguments.dayRange()
        (query.firstDate, query.lastDate) = (days.first, days.last)
        query.routes = arguments.texts(.route)
        query.modes = try arguments.modes()
        query.includesNetwork = grouping == .network || !(context.format.isPlainData || context.format.isMap)
        let diff = try Comparison(before: context.stored ?? database, after: database).diff(query)
        // Laying out a long report takes a while, and the temporary databases are gone.
        try context.resumeSignals()

        let report = DiffReport(diff, title: try title(for: sources, scenario: arguments.text(.scenario), in: context))
        func write<Row: ReportedChange>(_ rows: [Row], as layout: Layout<Row>? = nil) throws {
            // A terminal has the notes in its summary, and a memo has them even with no rows.
            let isMemo = context.format == .markdown && context.isForPeople
            if !isMemo, context.format != .table || rows.isEmpty {
                for note in diff.notes { try context.note(note) }
            }
            if context.format != .table, grouping == .route, !rows.isEmpty, let note = report.noteOnRules {
                try context.note(note)
            }
            let hint = rows.isEmpty ? report.hint(forNo: grouping.rawValue) : nil
            try context.write(Answer(rows: rows, hint: hint), as: layout ?? .changes(in: report, of: grouping.rawValue))
        }
        switch grouping {
        case .route: try write(diff.routes)
        case .stop: try write(diff.stops, as: .stopChanges(in: report))
        case .trip: try write(diff.trips)
        case .date: try write(diff.dates)
        case .transfer: try write(diff.transfers)
        case .fare: try write(diff.fares)
        case .network:
            for note in diff.notes { try context.note(note) }
            try context.write(Answer(rows: diff.network), as: .networkChanges)
        }
    }

    /// Under a scenario the later release is a stored feed, and by default the earlier one is that feed as it is.
    private static func sources(_ arguments: Arguments, in context: Context) throws -> [DiffQuery.Source] {
        try arguments.require(.scenario, for: .feed)
        let given = try arguments.operands.map { try source($0, arguments, in: context.database) }
        guard arguments.has(.scenario) else {
            guard given.count == 2 else { throw UsageError.missing(given.isEmpty ? "OLD" : "NEW") }
            return given
        }
        let stored = given.last.flatMap { $0.importOptions == nil ? $0.text : nil }
        guard given.count < 2 || stored != nil else {
            throw UsageError(
                "--\(Option.scenario.name) edits a stored feed, and NEW is a file", advice: ["Import it first."])
        }
        let later = DiffQuery.Source.stored(try context.database.editedFeed(named: arguments.text(.feed) ?? stored))
        return [given.first ?? later, later]
    }

    /// A stored feed's name wins over a file's, since only the file can be written in another way.
    private static func source(_ text: String, _ arguments: Arguments, in database: TransitDatabase) throws
        -> DiffQuery.Source
    {
        // With no database, or someone else's, it can only be a file.
        let stored = ((try? database.feeds().rows) ?? []).map(\.name)
        if stored.contains(text) { return .stored(text) }
        guard FileSystem.item(at: text) != nil || text == "-" || text.contains(":") || stored.isEmpty else {
            throw TransitError(
                .notFound, "there is no file or stored feed named \"\(SourceText.hidingSecrets(in: text))\"",
                advice: "The feeds are \(stored.joined(separator: ", ")).")
        }
        var options = ImportOptions()
        options.encoding = arguments.text(.encoding)
        options.timeZone = arguments.text(ImportCommand.timeZone)
        options.path = arguments.text(ImportCommand.path)
        return .file(text, options: options)
    }

    private static func title(for sources: [DiffQuery.Source], scenario: String?, in context: Context) throws -> String
    {
        let labels = sources.map { SourceText.hidingSecrets(in: $0.text) }
        guard let scenario, sources[0] == sources[1] else {
            return "Changes from \(labels[0]) to \(labels[1])" + (scenario.map { " under \($0)" } ?? "")
        }
        // A feed's name is often `default`, which tells a reader nothing.
        let agencies = try (context.stored ?? context.database).feeds(named: sources[0].text).rows.flatMap(\.agencies)
        let network = (1...2).contains(agencies.count) ? agencies.joined(separator: " and ") : "the network"
        return "Changes to \(network) proposed in \(scenario)"
    }
}
