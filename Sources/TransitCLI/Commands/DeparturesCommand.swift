import TransitBoards
import TransitKit
import TransitLayouts
import TransitRendering
import TransitServer
import TransitSystem

enum DeparturesCommand: Command {
    static let name: String = "departures"

    private static let allStops: Option = Option("all-stops", "Every stop, trip by trip; needs --date")
    private static let destination: Option = Option(
        "to", "STOP", "Only trips that go on to this stop with no change; adds the arrival there and the fare",
        completion: .stored(.stops))
    private static let within: Option = Option("within", "DURATION", "The length of the window (default: 24h)")
    private static let near: Option = Option(
        "near", "PLACE", "From every stop around LAT,LON, an address or a landmark")
    private static let arrivals: Option = Option("arrivals", "List arrivals instead")

    static var usage: Usage {
        Usage(
            summary: "List the next departures from a stop or an area",
            discussion: [
                "Give a stop, a place, a position or --all-stops. Rows come in time order. In a table, ~ marks an estimate.",
                "With live data, the window, the order and the limit go by the expected time where there is one.",
            ],
            operands: [Operand("STOP", for: .stop)],
            options: [
                .stop, near, .radius, allStops, .at, within,
                .date.with(help: "One whole service date, in place of --at and --within"),
                .limit.with(help: "At most N rows; 0 means all (default: 20, or all with --within or --date)"),
                destination, .route, .direction, .mode, arrivals, .rider, .payWith, .scenario, .observed, .history,
            ] + RealtimeSources.options(.optional) + [.language, Watch.option, .exact, .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("departures times square", "The next 20 from a station"),
                Example("departures @home --to @work --format line", "The next three that go there, for a status bar"),
                Example("departures @home --route M29 --at 'monday 8am' --within 1h", "One route's hour"),
                Example("departures --near 52.4992,13.4182 --mode subway --watch", "A board that keeps itself current"),
                Example("departures @home --realtime https://example.org/trips.pb", "With delays"),
                Example("departures @home --date yesterday --observed", "What really left"),
                Example("departures --all-stops --date 2026-05-09 --format csv", "A whole day, for analysis"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.mapHeapAhead()
        var query = try query(from: arguments)
        query.listsEachVehicleOnce = context.isForPeople
        // A board is gathered before the server can count its first row.
        if context.exchange != nil { query.limit = min(try query.rowLimit() ?? .max, Exchange.mostRows + 1) }
        let watch = try Watch(arguments, in: context)
        let sources = try RealtimeSources.chosen(by: arguments, in: context, board: query)
        if query.origin != .allStops, context.isForPeople || sources != nil || watch != nil {
            try showBoard(query, from: sources, watch: watch, in: context)
        } else {
            try stream(query, from: sources, in: context)
        }
    }

    /// Gathers the rows first, since they decide a board's columns and alerts.
    private static func showBoard(
        _ first: DepartureQuery, from sources: RealtimeSources?, watch: Watch?, in context: Context
    ) throws {
        var opening: Timestamp?
        try context.answer(from: sources, watch: watch) { database, messages, elapsed in
            let query = first.running(for: elapsed, since: opening)
            let (answer, subject) = try database.board(query, realtime: messages)
            opening = opening ?? subject?.opensAt
            let table = BoardTable(query, about: subject, rows: answer.rows, on: context.terminal)
            return (answer, .board(table, isLive: sources != nil || context.isObserved))
        }
    }

    private static func stream(_ query: DepartureQuery, from sources: RealtimeSources?, in context: Context) throws {
        // Plain data needs no board, and a script's many short queries should not pay for one.
        if sources == nil, !context.isObserved, context.format.isPlainData {
            let layout = Layout(fields: query.choosing(from: Departure.fields))
            return try context.conclude(context.stream(layout) { try context.database.forEachDeparture(query, $0) })
        }
        let messages = try sources.map(context.read) ?? []
        let layout = Layout.board(BoardTable(query, on: context.terminal), isLive: sources != nil || context.isObserved)
        let (summary, report) = try context.stream(layout) {
            try context.database.forEachDeparture(query, realtime: messages, $0)
        }
        if sources != nil { try context.report(report) }
        try context.conclude(summary)
    }

    private static func query(from arguments: Arguments) throws -> DepartureQuery {
        try arguments.forbid(.date, with: .at, within, Watch.option)
        try arguments.forbid(destination, with: arrivals, allStops)
        var query = try queryOfStops(from: arguments)
        query.at = try arguments.moment()
        query.within = try arguments.duration(within)
        query.serviceDate = try arguments.day()
        query.limit = try arguments.integer(.limit)
        query.destination = arguments.text(destination)
        query.fareOptions = try arguments.fareOptions(needing: destination)
        query.routes = arguments.texts(.route)
        query.direction = try arguments.integer(.direction)
        query.modes = try arguments.modes()
        query.listsArrivals = arguments.has(arrivals)
        query.feed = arguments.text(.feed)
        return query
    }

    private static func queryOfStops(from arguments: Arguments) throws -> DepartureQuery {
        try arguments.forbid(allStops, with: .stop, near)
        try arguments.require(.date, for: allStops)
        if let text = arguments.text(near), [text].mayNameAPlace {
            // Bare words after it are the rest of its name, and no stop.
            if arguments.operands.isEmpty { try arguments.forbid(.stop, with: near) }
            var query = DepartureQuery(stop: ([text] + arguments.operands).joined(separator: " "))
            query.radius = try arguments.radius()
            return query
        }
        try arguments.forbid(.stop, with: near)
        if let center = try arguments.coordinate(near) ?? Coordinate(words: arguments.operands) {
            return DepartureQuery(near: center, radius: try arguments.radius())
        }
        try arguments.require(near, for: .radius)
        if arguments.has(allStops) { return DepartureQuery(origin: .allStops) }
        guard arguments.has(.stop) else { throw UsageError.missing("--stop STOP, --near LAT,LON or --all-stops") }
        return DepartureQuery(stops: arguments.texts(.stop))
    }
}

extension DepartureQuery {
    /// The query for a later round of a watch. The board's clock starts at `--at`, and runs on from there.
    fileprivate func running(for seconds: Int, since opening: Timestamp?) -> DepartureQuery {
        guard let opening, at != .now else { return self }
        var query = self
        query.at = .unixTime(opening.unixTime + seconds)
        return query
    }
}
