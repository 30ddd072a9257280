import TransitKit

enum ExportCommand: Command {
    static let name: String = "export"

    private static let force: Option = Option("force", "Overwrite a zip, or the feed in a folder")

    static var usage: Usage {
        Usage(
            summary: "Write a stored feed back as GTFS",
            discussion: [
                """
                Every kept row comes back with the same values, unknown files and columns included, as UTF-8 with \
                commas. It is feed data, so cells have no guard against spreadsheet formulas.
                """
            ],
            operands: [Operand("OUT", "A path that ends in .zip, or else a folder", completion: .files)],
            options: [Option.feed.with(help: "The feed to write, where several are stored"), force],
            examples: [
                Example("export clean.zip", "Write the feed without its faulty rows"),
                Example("export ferries/ --feed ferries", "Write one of several feeds into a folder"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let summary = try context.cancellableDatabase().export(
            feed: arguments.text(.feed), to: arguments.operand, force: arguments.has(force))
        let layout = Layout<ExportSummary>(
            fields: [Field("feed") { $0.feed }, Field("path") { $0.path }, Field("rows") { Datum(counts: $0.rows) }],
            view: { summaries, _ in summaries.map { Line("Wrote the feed \"\($0.feed)\" to \($0.path).") } })
        try context.write(one: summary, as: layout)
        try context.output.flush()
        for warning in summary.warnings { Console.warning(warning) }
    }
}
