import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

enum ReachCommand: Command {
    static let name: String = "reach"

    private static let bands: Option = Option(
        "bands", "DURATIONS", "In place of stops, the areas in reach within these times, as in 15m,30m,45m",
        occurrence: .repeated)

    static var usage: Usage {
        Usage(
            summary: "List the stops, or draw the areas, that can be reached within a time",
            discussion: [
                "Give --within for stops, soonest first, or --bands for areas.",
                "Walks are straight lines until `transit import-streets`.",
            ],
            operands: [Operand("PLACE", for: .from)],
            options: [.from, .travelWithin, bands, .at, .window, .travelHorizon]
                + Option.journeyOptions + [.stations, .scenario, .observed, .history]
                + RealtimeSources.options(.optional) + [
                    .limit, .exact, .language, .feed, .failIfEmpty,
                ],
            formats: Format.allCases,
            examples: [
                Example("reach @home --within 30m", "Everywhere within half an hour"),
                Example("reach --from 52.4992,13.4182 --within 1h --at 08:00 --format html", "A travel-time map"),
                Example("reach --from 'times sq' --within 45m --max-transfers 0 --stations", "Without changing"),
                Example("reach @home --bands 15m,30m,45m --at 08:00 --window 1h --format geojson", "Isochrones"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.growHeapByHugePages()
        try arguments.require(bands, for: .window)
        if let times = try arguments.travelTimes(bands) { return try writeIsochrones(times, arguments, in: context) }
        guard let length = try arguments.duration(.travelWithin) else {
            throw UsageError.missing(Option.travelWithin.synopsis)
        }
        var query = try ReachQuery(
            from: arguments.place(.from), within: length, at: arguments.moment(), options: arguments.journeyOptions())
        query.foldsPlatforms = arguments.has(.stations)
        query.limit = try arguments.integer(.limit)
        guard let sources = try RealtimeSources.chosen(by: arguments, in: context) else {
            let answer = try context.database.reach(query)
            return try context.write(answer, as: .reachedStops(answer.rows).showing(sketch(of: query, [], in: context)))
        }
        try context.answer(from: sources) { database, messages, _ in
            let answer = try database.reach(query, realtime: messages)
            return (answer, try .reachedStops(answer.rows).showing(sketch(of: query, messages, in: context)))
        }
    }

    /// Only a picture has one.
    private static func sketch(of query: ReachQuery, _ messages: [RealtimeMessage], in context: Context) throws
        -> ReachSketch?
    {
        try context.format.isPicture ? context.database.sketch(query, realtime: messages) : nil
    }

    private static func writeIsochrones(_ times: [Duration], _ arguments: Arguments, in context: Context) throws {
        try arguments.forbid(bands, with: .stations, .limit)
        var query = try IsochroneQuery(
            from: arguments.place(.from), bands: times, at: arguments.moment(), options: arguments.journeyOptions())
        query.window = try arguments.duration(.window)
        let areas: Answer<Isochrone>
        var (report, messages): (RealtimeReport?, [RealtimeMessage]) = (nil, [])
        if let sources = try RealtimeSources.chosen(by: arguments, in: context) {
            messages = try context.read(sources)
            let answer = try context.database.isochrones(query, realtime: messages)
            (areas, report) = (answer.withoutReport, answer.report)
        } else {
            areas = try context.database.isochrones(query)
        }
        let widest = ReachQuery(from: query.origin, within: times.max() ?? .zero, at: query.at, options: query.options)
        let sketch = try sketch(of: widest, messages, in: context)
        try context.write(areas.rows, as: .isochrones(areas.rows).showing(sketch, window: query.window))
        try context.output.flush()
        // Areas that lack rides look like any others, so --quiet must not hide why.
        if let caveats = areas.hint { Console.warning(caveats) }
        if let report { try context.report(report) }
    }
}
