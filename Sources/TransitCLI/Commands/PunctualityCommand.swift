import TransitKit
import TransitLayouts
import TransitRendering

enum PunctualityCommand: ReadingCommand {
    static let name: String = "punctuality"
    static var rowKinds: [DatumKind] { [Punctuality.fields.kind, RecordedCall.fields.kind] }

    private static let byCall: String = "call"
    private static let by: Option = Option(
        "by", "WHAT", "A row for each route (the default), stop, segment, hour, date, trip, network or call",
        completion: .choices(PunctualityQuery.Grouping.allCases.map { $0.rawValue } + [byCall]))
    private static let between: Option = Option(
        "between", "FROM-TO", "Only departures due at these clock times, as in 07:00-09:00")
    private static let onTime: Option = Option(
        "on-time", "EARLY..LATE", "The delays that count as on time, or just the latest (default: -1m..5m)")
    private static let everyStop: Option = Option("every-stop", "Count departures between timepoints too")

    static var usage: Usage {
        Usage(
            summary: "Show how the recorded service kept to its timetable",
            discussion: [
                """
                It reads what `transit record` wrote, and counts only the hours that were recorded. For a stop it \
                answers in a sentence and a chart. As a picture, --by hour is a chart, and --by stop and --by segment \
                are maps.
                """
            ],
            operands: [Operand("STOP", for: .stop)],
            options: [
                by, .date.with(help: "One service date, such as 2026-05-09 or yesterday (default: all recorded)"),
                .dates,
                between, onTime, everyStop, .stop, .agency, .route, .direction, .mode, .history, .exact, .limit, .feed,
                .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("punctuality @home --route 7", "Is my bus usually late?"),
                Example("punctuality --dates 2026-05-01.. --between 07:00-09:00", "Each route in the morning peak"),
                Example("punctuality --by call --date yesterday --format csv", "Every departure of a day"),
                Example("punctuality --by segment --format svg", "A map of where time is lost"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = try query(from: arguments)
        let (database, format) = (context.database, context.format)
        let grouping =
            arguments.text(by)
            ?? (!format.isMap ? "route" : query.stops.isEmpty || format == .geojson ? "segment" : "hour")
        let isChart = grouping == "hour" && format.isMap && format != .geojson
        guard !format.isMap || isChart || grouping == "stop" || grouping == "segment" else {
            throw UsageError(
                "--by \(grouping) has nothing to put on a map",
                advice: ["Try --by stop or segment, or a chart --by hour."])
        }
        guard let summarised = PunctualityQuery.Grouping(rawValue: grouping) else {
            let layout = Layout.recordedCalls(on: context.terminal)
            return try context.conclude(context.stream(layout) { try database.forEachRecordedCall(query, $0) })
        }
        query.grouping = summarised
        let answer = try database.punctuality(query)
        var layout = Layout.punctuality(query, on: context.terminal)
        if isChart {
            try DelayChart(answer.rows, title: arguments.text(.title))
                .write(asPageWith: format == .html ? context.chosen(from: layout) : nil, to: context.output)
            return try context.conclude(answer.summary)
        }
        if context.isForPeople, !query.stops.isEmpty, !arguments.has(by) {
            var hourly = query
            (hourly.grouping, hourly.limit) = (.hour, nil)
            layout = .punctuality(query, withChartOf: try database.punctuality(hourly).rows, on: context.terminal)
        }
        try context.write(answer, as: layout)
    }

    private static func query(from arguments: Arguments) throws -> PunctualityQuery {
        try arguments.forbid(.date, with: .dates)
        var query = PunctualityQuery(on: try arguments.day())
        if arguments.has(.dates) { (query.firstDate, query.lastDate) = try arguments.dayRange() }
        query.window = try arguments.parsed(between, by: TimeWindow.init(parsing:))
        query.onTime = try arguments.value(onTime, expected: "delays such as -1m..5m", parse: delays) ?? query.onTime
        query.countsEveryStop = arguments.has(everyStop)
        query.stops = arguments.texts(.stop)
        query.agencies = arguments.texts(.agency)
        query.routes = arguments.texts(.route)
        query.direction = try arguments.integer(.direction)
        query.modes = try arguments.modes()
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        return query
    }

    /// The first of two is how early, with or without its sign. Commas part them as well as dots.
    private static func delays(_ text: String) -> ClosedRange<Duration>? {
        let dots = text.indices.first { text[$0...].hasPrefix("..") }
        let ends =
            dots.map { [text[..<$0], text[$0...].dropFirst(2)] }
            ?? text.split(separator: ",", omittingEmptySubsequences: false)
        guard let last = ends.last, ends.count <= 2,
            let late = try? OptionNotation.duration(String(last.drop { $0 == "+" }))
        else {
            return nil
        }
        guard ends.count == 2 else { return PunctualityQuery.usualOnTime.lowerBound...late }
        return (try? OptionNotation.duration(String(ends[0].drop { $0 == "-" }))).map { .zero - $0...late }
    }
}
