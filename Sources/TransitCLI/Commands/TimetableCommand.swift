import TransitKit
import TransitLayouts
import TransitRendering

enum TimetableCommand: Command {
    static let name: String = "timetable"

    private static let route: Option = Option.route.with(
        help: "A route_id, short name or long name, or several with commas between", occurrence: .optional)
    private static let stop: Option = Option.stop.with(
        help: "The departures from this stop, of all routes or of ROUTE", occurrence: .optional)
    private static let between: Option = Option(
        "between", "FROM-TO", "Only trips in this part of the service date, as in 07:00-09:00")

    static var usage: Usage {
        Usage(
            summary: "Show a route's or a stop's timetable",
            discussion: [
                "On a terminal a route is a grid of stops by trips, and a stop is its minutes in each hour. "
                    + "Otherwise each stop of each trip is a row.",
                "HTML is a timetable to print: the typical week, or the week from --date on. "
                    + "SVG is a route's chart of time and distance.",
            ],
            operands: [Operand("ROUTE", for: route)],
            options: [
                route, stop, .date, .direction, between, .scenario, .observed, .history, .limit, .language, .exact,
                .feed, .failIfEmpty,
            ],
            formats: Format.plain + [.svg, .html],
            examples: [
                Example("timetable M29", "Today's timetable, in both directions"),
                Example("timetable --route 7 --date 2026-05-09 --direction 0 --format csv", "One direction as CSV"),
                Example("timetable --stop @home --format html", "A stop's week, to print and pin up"),
                Example("timetable S1 --between 06:00-10:00 --format svg", "The morning as a chart"),
                Example("timetable S1 --date yesterday --observed --format svg", "What ran, beside the plan"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let query = try query(from: arguments, in: context.format)
        let title = arguments.text(.title)
        let layout: Layout<TripStop> = query.stop == nil ? .timetable : .stopTimetable
        switch context.format {
        case .html where context.isObserved:
            throw UsageError(
                "a printed week is of the plan, so it cannot be \(Option.observed.synopsis)",
                advice: ["For a chart of what ran, use --format svg."])
        case .html:
            let answer = try context.database.weekTimetable(query)
            try PrintedTimetable(answer.rows, window: query.window, title: title).write(to: context.output)
            try context.conclude(answer.summary)
        case .svg:
            let answer = try context.database.timetable(query, realtime: []).withoutReport
            try TimeDistanceChart(answer.rows, window: query.window, title: title).write(to: context.output)
            try context.conclude(answer.summary)
        case _ where context.isObserved:
            try context.write(context.database.timetable(query, realtime: []).withoutReport, as: .observed(layout))
        default:
            try context.write(context.database.timetable(query), as: layout)
        }
    }

    private static func query(from arguments: Arguments, in format: Format) throws -> TimetableQuery {
        guard arguments.has(route) || arguments.has(stop) else { throw UsageError.missing("ROUTE or \(stop.synopsis)") }
        if format == .svg, arguments.has(stop) {
            throw UsageError("a chart is of a route, not of a stop", advice: ["For a stop's page, use --format html."])
        }
        if format.isPicture, let cut = [Option.limit, .fields].first(where: arguments.has) {
            throw UsageError(
                "--\(cut.name) cannot be used with --format \(format.rawValue)",
                advice: ["For a part of the day, use \(between.synopsis)."])
        }
        var query = TimetableQuery(
            route: arguments.text(route) ?? "",
            serviceDate: try arguments.day() ?? (format == .html ? .weekday : .today),
            direction: try arguments.integer(.direction))
        (query.stop, query.feed) = (arguments.text(stop), arguments.text(.feed))
        query.window = try arguments.parsed(between, by: TimeWindow.init(parsing:))
        return query
    }
}
