import TransitKit
import TransitLayouts

enum TimetableCommand: Command {
    static let name: String = "timetable"

    private static let route: Option = Option.route.with(
        help: "A route_id, short name or long name", occurrence: .required)

    static var usage: Usage {
        Usage(
            summary: "Show a route's trips on one service date",
            discussion: ["On a terminal it is a grid of stops by trips. Otherwise each stop of each trip is a row."],
            operands: [Operand("ROUTE", for: route)],
            options: [route, .date, .direction, .limit, .language, .feed, .failIfEmpty],
            examples: [
                Example("timetable M29", "Today's timetable, in both directions"),
                Example("timetable --route 7 --date 2026-05-09 --direction 0 --format csv", "One direction as CSV"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = TimetableQuery(
            route: arguments.text(route) ?? "", serviceDate: try arguments.day() ?? .today,
            direction: try arguments.integer(.direction))
        query.feed = arguments.text(.feed)
        try context.write(context.database.timetable(query), as: .timetable)
    }
}
