import TransitKit
import TransitRendering

enum UpdateCommand: Command {
    static let name: String = "update"

    private static let force: Option = Option(
        "force", "Download and replace a feed even if the new one is the same, has not begun or seems broken")

    static var usage: Usage {
        Usage(
            summary: "Import feeds again from their URLs",
            discussion: [
                """
                Each feed is read with the options of its import, and an unchanged one costs a single request. A feed \
                that fails stays as it was and does not stop the others; the exit status is then 1. So does a working \
                feed whose successor does not run, or skips over a tenth of its stop times. Headers are never stored, \
                so give them again.
                """
            ],
            operands: [
                Operand(
                    "NAME", "The feed to update (default: all that came from a URL)", count: 0...1,
                    completion: .stored(.feeds))
            ],
            options: [force, .encoding, .progress] + Option.downloading(),
            examples: [
                Example("update", "Bring every downloaded feed up to date"),
                Example("update ferries --header @key.txt", "Update one feed, with an API key kept in a file"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let updates = try ProgressReporter.showing(arguments) {
            try context.cancellableDatabase().updateFeeds(
                named: arguments.operands.first, force: arguments.has(force), encoding: arguments.text(.encoding),
                download: arguments.downloadOptions(), progress: $0.update)
        }
        let shown = FeedUpdate.fields.only("feed", "status", "first_service_date", "last_service_date").all
        let columns: [Column<FeedUpdate>] = (shown + FeedUpdate.fields.only("source").all).map(Column.init)
        try context.write(updates, as: Layout(fields: FeedUpdate.fields, columns: columns))
        try context.output.flush()
        for update in updates { report(update) }
        let failures = updates.count { $0.error != nil }
        if failures > 0 {
            throw TransitError(.inputOutput, "could not update \(Wording.count(failures, "feed"))")
        }
    }

    /// Only what needs attention goes to standard error, since cron mails whatever it finds there.
    private static func report(_ update: FeedUpdate) {
        if let error = update.error {
            Console.error(TransitError(error.code, "\(update.feed): \(error.message)", advice: error.advice))
        }
        if let warning = update.summary?.warning { Console.warning("\(update.feed): \(warning)") }
        guard let summary = update.summary, summary.status == .deferred, let start = summary.firstServiceDate else {
            return
        }
        Console.note("\(update.feed): the new feed begins on \(start). The stored one still runs, so it stays.")
    }
}
