import TransitKit
import TransitLayouts
import TransitRendering

enum RealtimeCommand: Command {
    static let name: String = "realtime"

    private static let clear: Option = Option("clear", "Forget the feed's sources")

    static var usage: Usage {
        Usage(
            summary: "Remember where a feed's live data is, or list what is remembered",
            discussion: [
                """
                From then on departures, trip, plan, reach, alerts and vehicles use these sources for the present, \
                unless --realtime or --no-realtime is given. They replace those that the feed had before.
                """,
                """
                A key is never stored. Put it in an environment variable whose name begins with TRANSIT_, and write \
                that name in its place, in single quotes.
                """,
            ],
            operands: [
                Operand(
                    "SOURCE", "An http(s) URL or a file; with none, it lists them", count: 0...Int.max,
                    completion: .files)
            ],
            options: [
                Option.header.with(help: "Send 'Name: $TRANSIT_KEY' to these URLs; @FILE reads one from each line"),
                clear, Option.feed.with(help: "The feed that they are for, where several are stored"), .failIfEmpty,
            ],
            examples: [
                Example("realtime https://example.org/trips.pb https://example.org/alerts.pb", "Make every board live"),
                Example("realtime 'https://example.org/trips.pb?key=$TRANSIT_KEY'", "With a key in the URL"),
                Example("realtime https://example.org/trips.pb --header 'X-Api-Key: $TRANSIT_KEY'", "Or in a header"),
                Example("realtime --clear --feed ferries", "Forget one feed's sources"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let feed = arguments.text(.feed)
        if !arguments.operands.isEmpty {
            guard !arguments.has(clear) else { throw UsageError("--clear takes no SOURCE: it forgets them all") }
            return try remember(arguments, feed: feed, in: context)
        }
        guard !arguments.has(.header) else { throw UsageError.missing("SOURCE") }
        guard arguments.has(clear) else {
            return try context.write(context.database.realtimeSources(feed: feed), as: .realtimeSources)
        }
        let forgotten = try context.cancellableDatabase().forgetRealtimeSources(feed: feed)
        try context.write(forgotten, as: .realtimeSources)
        try context.note("Forgot \(Wording.count(forgotten.count, "realtime source")).")
    }

    private static func remember(_ arguments: Arguments, feed: String?, in context: Context) throws {
        let database = context.cancellableDatabase()
        let before = try database.realtimeSources().rows
        let sources = try database.rememberRealtimeSources(
            arguments.operands, headers: arguments.downloadOptions().headers, feed: feed)
        try context.write(sources, as: .realtimeSources)
        let name = sources.first?.feed
        for old in before where old.feed == name && !sources.contains(where: { $0.source == old.source }) {
            try context.note("No longer remembered: \(old.source)")
        }
        // A wrong address or key is best found now. It stays remembered, since the network may be all that is wrong.
        try context.output.flush()
        for failure in try database.readRealtimeSources(feed: name).failures {
            Console.warning("\(failure.message); it is remembered all the same", advice: failure.advice)
        }
    }
}
