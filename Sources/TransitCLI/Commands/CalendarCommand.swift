import TransitKit
import TransitLayouts

enum CalendarCommand: Command {
    static let name: String = "calendar"

    static var usage: Usage {
        Usage(
            summary: "Show how much service each date has",
            discussion: [
                """
                On a terminal it is a chart by week, which marks holidays, gaps and the feed's end. It also names the \
                dates that --date weekday, saturday and sunday stand for.
                """
            ],
            options: [
                .dates, .agency, .route, .direction, .mode, .scenario,
                .limit, .feed, .failIfEmpty,
            ],
            examples: [
                Example("calendar", "Every date of the feed"),
                Example("calendar --route M29 --dates 2026-05-01..2026-05-31 --format csv", "One route's month"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let days = try arguments.dayRange()
        var query = CalendarQuery(from: days.first, through: days.last)
        query.agencies = arguments.texts(.agency)
        query.routes = arguments.texts(.route)
        query.direction = try arguments.integer(.direction)
        query.modes = try arguments.modes()
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let database = context.database
        try context.write(database.calendar(query), as: .calendar(of: database.feeds(named: query.feed).rows))
    }
}
