import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

enum PlanCommand: Command {
    static let name: String = "plan"

    private static let to: Option = Option(
        "to", "PLACE", "Where to go, given as for --from", occurrence: .required, completion: .stored(.stops))
    private static let arriveBy: Option = Option(
        "arrive-by", "WHEN", "The latest arrival, in place of --at; local at the destination")
    private static let leaveWithin: Option = Option(
        "leave-within", "DURATION",
        "All the best that leave this soon after --at, or arrive this soon before --arrive-by")
    private static let next: Option = Option("next", "N", "The next N good journeys (default in a table: 3)")
    private static let last: Option = Option("last", "The last journey of the night; in a table, the last 3")
    private static let via: Option = Option(
        "via", "PLACE", "A stop to pass through, given as for --from", completion: .stored(.stops))
    private static let stops: Option = Option("stops", "List the stops on the way, with their times")
    private static let journeysInTable: Int = 3
    private static let legs: Option = Option("legs", "A row for each leg in place of each journey, for CSV or a map")

    static var usage: Usage {
        Usage(
            summary: "Find the best journeys from one place to another",
            discussion: [
                """
                A table shows the next three journeys. Other formats list the fastest, and those that are clearly \
                easier. Walks are straight lines until `transit import-streets`.
                """
            ],
            operands: [Operand("FROM", for: .from), Operand("TO", for: to)],
            options: [.from, to, via, .at, arriveBy, last, next, leaveWithin, .horizon] + Option.journeyOptions + [
                stops, legs, .rider, .payWith, .scenario, .observed, .history,
            ]
                + RealtimeSources.options(.optional)
                + [.language, .limit.with(help: "At most N journeys; 0 means all")]
                + [Watch.option, .exact, .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("plan @home to times square", "How to get there now"),
                Example("plan --from 52.4992,13.4182 --to airport --arrive-by 'tomorrow 06:00'", "When to leave"),
                Example("plan --from @home --to @work --at 07:30 --leave-within 1h", "The choices for an hour"),
                Example("plan --from @home --to @work --realtime trips.pb", "With delays and cancellations"),
                Example("plan @work @home --last", "The last way home tonight"),
                Example("plan @work @home --watch", "The next journeys, kept current"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.growHeapByHugePages()
        if arguments.has(legs) {
            try write(NumberedLeg.all, as: .legs(on: context.terminal), arguments, in: context)
        } else {
            try write({ $0 }, as: .journeys, arguments, in: context)
        }
    }

    private static func write<Row: Sendable>(
        _ rows: ([Journey]) -> [Row], as layout: Layout<Row>, _ arguments: Arguments, in context: Context
    ) throws {
        var first = try query(from: arguments, isForTable: context.format == .table)
        first.tracesLegs = context.format.isMap
        let watch = try Watch(arguments, in: context)
        let started = time(nil)
        if let sources = try RealtimeSources.chosen(by: arguments, in: context, at: first.at) {
            return try context.answer(from: sources, watch: watch) { database, messages, elapsed in
                let answer = try database.plan(first.running(for: elapsed, since: started), realtime: messages)
                let listed = Answer(rows: rows(answer.rows), hint: answer.hint)
                return (
                    RealtimeAnswer(listed, alerts: answer.alerts, report: answer.report),
                    layout.captioned(for: answer.rows)
                )
            }
        }
        if let watch {
            let database = context.cancellableDatabase()
            return try watch.run { elapsed in
                let answer = try database.plan(first.running(for: elapsed, since: started))
                return Watch.Round(rows: rows(answer.rows), layout: layout, notes: Wording.hints(answer.hint))
            }
        }
        let answer = try context.database.plan(first)
        // The limit counts journeys, so it must not cut their legs off.
        try context.write(rows(answer.rows), as: layout.captioned(for: answer.rows))
        try context.conclude(answer.summary)
    }

    private static func query(from arguments: Arguments, isForTable: Bool) throws -> PlanQuery {
        try arguments.forbid(arriveBy, with: .at)
        try arguments.forbid(last, with: arriveBy)
        var query = try PlanQuery(
            from: arguments.place(.from), to: arguments.place(to),
            at: arguments.has(arriveBy) ? arguments.moment(arriveBy).asDeadline : arguments.moment(),
            options: arguments.journeyOptions())
        query.arrivesByTime = arguments.has(arriveBy)
        query.leaveWithin = try arguments.duration(leaveWithin)
        query.next = try arguments.integer(next) ?? (isForTable && query.leaveWithin == nil ? journeysInTable : nil)
        query.isLast = arguments.has(last)
        query.via = try arguments.has(via) ? arguments.place(via) : nil
        query.listsStops = arguments.has(stops)
        query.fareOptions = arguments.fareOptions
        query.limit = try arguments.integer(.limit)
        return query
    }
}

extension PlanQuery {
    /// The query for a round of a watch that began at a Unix time. The clock runs on from `--at`, and a deadline stays.
    fileprivate func running(for seconds: Int, since start: Int) -> PlanQuery {
        guard arrivesByTime || at != .now else { return self }
        var query = self
        query.at = at.asked(at: start, plus: arrivesByTime ? 0 : seconds)
        return query
    }
}
