import TransitKit
import TransitLayouts
import TransitRendering

enum MatrixCommand: Command {
    static let name: String = "matrix"

    private static let from: Option = Option(
        "from", "FILE", "The origins: a CSV file with id, lat and lon, - for standard input, or the word stops",
        occurrence: .required, completion: .files)
    private static let to: Option = Option(
        "to", "FILE", "The destinations, given as for --from (default: the origins)", completion: .files)
    private static let percentiles: Option = Option(
        "percentiles", "LIST", "With --window, add these percentiles, as in 25,75", occurrence: .repeated)
    private static let opportunities: Option = Option(
        "opportunities", "COLUMNS", "A row for each origin, with the sums of these columns of the destinations",
        occurrence: .repeated)
    private static let cutoffs: Option = Option(
        "cutoffs", "DURATIONS", "The travel times to sum within, as in 30m,45m (default: --within)",
        occurrence: .repeated)
    private static let shard: Option = Option(
        "shard", "K/N", "Only the Kth of N equal parts of the origins; --at needs a date")
    private static let withFares: Option = Option.withFares.with(help: "Add the fare of each pair's fastest journey")
    private static let maxFare: Option = Option(
        "max-fare", "AMOUNT", "Leave out the pairs whose fastest journey costs more, or has no known fare")

    static var usage: Usage {
        let time: [Option] = [
            .at, .travelWithin.with(help: "The longest journey, waiting included (default: 2h)"), .window,
            .travelHorizon,
        ]
        return Usage(
            summary: "Find the travel times between many places, or how much each can reach",
            discussion: ["Pairs that are out of reach are left out. It uses every core, and streams its rows."],
            options: [from, to, .encoding] + time + [percentiles, opportunities, cutoffs, shard] + Option.journeyOptions
                + [withFares, maxFare, .rider, .payWith, .stations]
                + [.scenario, .observed, .history, .compare, .weight, .summary]
                + RealtimeSources.options(.optional) + [
                    .progress, .limit, .feed, .failIfEmpty,
                ],
            formats: Format.allCases,
            examples: [
                Example(
                    "matrix --from homes.csv --to schools.csv --at 07:30 --max-walk 1km --format csv",
                    "Each home to each school"),
                Example(
                    "matrix --from stops --at 08:00 --window 1h --percentiles 25,75", "Typical, good and bad times"),
                Example(
                    "matrix --from grid.csv --at 08:00 --max-walk 1km --opportunities jobs --cutoffs 30m --format html",
                    "A map of access to jobs"),
                Example(
                    "matrix --from grid.csv --at 08:00 --opportunities jobs --scenario plan.json --compare --weight people",
                    "Who gains and who loses"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.require(opportunities, for: cutoffs)
        try arguments.require(.window, for: percentiles)
        try arguments.require(.compare, for: .weight)
        try arguments.require(.weight, for: .summary)
        try arguments.forbid(.compare, with: RealtimeSources.source)
        if !arguments.has(maxFare) { try arguments.forbid(withFares, with: opportunities) }
        let columns = arguments.list(opportunities).uniqued()
        guard !columns.isEmpty || !context.format.isMap else {
            throw UsageError(
                "a map needs \(opportunities.synopsis)", advice: ["For a map from one place, use transit reach."])
        }
        let query = try query(from: arguments, columns: columns)
        let limits = try arguments.travelTimes(cutoffs) ?? [min(query.within, query.options.horizon ?? query.within)]
        let messages = try RealtimeSources.chosen(by: arguments, in: context).map(context.read) ?? []

        let (database, reporter) = (context.cancellableDatabase(), ProgressReporter(arguments))
        defer { reporter.finish() }
        if context.terminal.isInteractive { context.output.willSend = reporter.hide }
        let (comparison, weight) = (try context.comparison(), arguments.text(.weight))
        let times = Layout<TravelTime>.travelTimes(percentiles: query.percentiles, withFares: query.needsFares)
        func access(_ summary: MatrixSummary) -> Layout<Accessibility> {
            var layout = Layout<Accessibility>.accessibility(
                to: columns, cutoffs: limits, percentiles: query.percentiles)
            layout.caption(with: summary, window: query.window)
            return layout
        }
        let summary: MatrixSummary =
            switch (comparison, columns.isEmpty) {
            case (nil, true):
                try context.stream(times) {
                    try database.matrix(query, realtime: messages, progress: reporter.count, each: $0)
                }
            case (nil, false):
                try context.stream(captioned: access, startingWith: MatrixSummary()) {
                    try database.accessibility(
                        query, to: columns, cutoffs: limits, realtime: messages, progress: reporter.count, each: $0)
                }
            case (let comparison?, true):
                try context.stream(comparing: { _ in times }, onlySummary: arguments.has(.summary)) {
                    try comparison.matrix(query, weightedBy: weight, progress: reporter.count, each: $0)
                }
            case (let comparison?, false):
                try context.stream(comparing: access, onlySummary: arguments.has(.summary)) {
                    try comparison.accessibility(
                        query, to: columns, cutoffs: limits, weightedBy: weight, progress: reporter.count, each: $0)
                }
            }
        reporter.finish()
        try conclude(summary, of: query, arguments, in: context)
    }

    private static func query(from arguments: Arguments, columns: [String]) throws -> MatrixQuery {
        guard let source = arguments.text(from) else { throw UsageError.missing(from.synopsis) }
        let target = arguments.text(to) ?? source
        guard columns.isEmpty || target != "stops" else {
            throw UsageError("--\(opportunities.name) needs a file of destinations, which has those columns")
        }
        func places(_ path: String, with columns: [String]) throws -> MatrixPlaces {
            if path == "stops" { return .stops }
            return try MatrixPlaces(contentsOfFile: path, opportunities: columns, encoding: arguments.text(.encoding))
        }
        let weights = arguments.text(.weight).map { [$0] } ?? []
        guard weights.isEmpty || source != "stops" else {
            throw UsageError("--\(Option.weight.name) needs a file of origins, which has that column")
        }
        let destinations = try places(target, with: source == target ? (columns + weights).uniqued() : columns)
        var query = try MatrixQuery(
            from: source == target ? destinations : places(source, with: weights), to: destinations,
            at: arguments.moment(),
            options: arguments.journeyOptions())
        query.within = try arguments.duration(.travelWithin) ?? query.within
        query.window = try arguments.duration(.window)
        query.percentiles = try arguments.list(percentiles).map { text in
            guard let percentile = Int(text) else {
                throw UsageError("--\(percentiles.name) takes whole numbers from 1 to 100, not '\(text)'")
            }
            return percentile
        }.uniqued()
        query.shard = try arguments.value(shard, expected: "a part and the number of parts, as in 3/8") { text in
            let numbers = text.split(separator: "/").map { Int($0) }
            guard numbers.count == 2, let number = numbers[0], let count = numbers[1] else { return nil }
            return MatrixQuery.Shard(number, of: count)
        }
        guard query.shard == nil || query.at.isFixed else {
            throw UsageError(
                "--\(shard.name) needs an --at with a date, so that every shard sets out at the same time",
                advice: ["Write it as 2026-05-11T07:00."])
        }
        query.includesFares = arguments.has(withFares)
        query.maxFare = try arguments.number(maxFare)
        query.fareOptions = try arguments.fareOptions(needing: arguments.has(maxFare) ? maxFare : withFares)
        query.foldsPlatforms = arguments.has(.stations)
        query.limit = try arguments.integer(.limit)
        return query
    }

    private static func conclude(
        _ summary: MatrixSummary, of query: MatrixQuery, _ arguments: Arguments, in context: Context
    ) throws {
        try context.output.flush()
        // What casts doubt on every row comes before the lists of ids, which can be long.
        for warning in summary.warnings { Console.warning(warning) }
        let isInDoubt = !summary.warnings.isEmpty || arguments.has(.compare)
        if isInDoubt, !query.at.isFixed, !arguments.has(.observed), let start = summary.start {
            try context.note(
                "Riders set out on \(start.date.textWithWeekday). --at 'weekday 07:00' always means a typical day.")
        }
        let noStop = "with no stop within the --max-walk of \(Notation.text(meters: query.options.maxWalk))"
        let named: Set<String> = query.origins == query.destinations ? Set(summary.originsWithoutStops) : []
        warn(of: summary.originsWithoutStops, "origin", noStop)
        warn(of: summary.destinationsWithoutStops.filter { !named.contains($0) }, "destination", noStop)
        warn(of: summary.pointsOffStreets, "point", "off the streets, with walks in straight lines")
        for warning in query.destinations.warnings { Console.warning(warning) }
        if let report = summary.realtime { try context.report(report) }
        try context.conclude(
            AnswerSummary(rowCount: summary.rowCount, isTruncated: summary.isTruncated, hint: summary.hint))
    }

    /// A log gets every id, and a terminal the first few.
    private static func warn(of ids: [String], _ noun: String, _ trouble: String) {
        guard !ids.isEmpty else { return }
        let named = ids.prefix(StandardStream.error.isTerminal ? 10 : .max)
        let rest = named.count < ids.count ? " and \(Wording.number(ids.count - named.count)) more" : ""
        Console.warning("\(Wording.count(ids.count, noun)) \(trouble): \(named.joined(separator: ", "))\(rest)")
    }
}
