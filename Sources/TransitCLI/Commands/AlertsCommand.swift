import TransitKit
import TransitLayouts

enum AlertsCommand: Command {
    static let name: String = "alerts"

    private static let within: Option = Option("within", "DURATION", "Also those that begin this soon after --at")

    static var usage: Usage {
        Usage(
            summary: "List the service alerts that are active",
            discussion: [
                """
                The gravest come first. A stop's alerts take in those for its station, and for the routes and agencies \
                that serve it. A route's take in those for its stops and trips.
                """
            ],
            operands: [Operand("STOP", for: .stop)],
            options: RealtimeSources.options(.essential) + [
                .stop, .route, .at, within, .language, .limit, Watch.option, .exact, .feed, .failIfEmpty,
            ],
            examples: [
                Example("alerts --realtime https://example.org/alerts.pb", "All that are active now"),
                Example("alerts --realtime alerts.pb --stop @home --within 7d", "What affects a stop this week"),
                Example("alerts --realtime alerts.pb --route M29 --language fr", "One route's, in French if they can"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.forbid(.at, with: Watch.option)
        var query = AlertQuery(
            stops: arguments.texts(.stop), routes: arguments.texts(.route), at: try arguments.moment(),
            language: arguments.text(.language))
        query.within = try arguments.duration(within)
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let sources = try RealtimeSources.required(by: arguments, in: context) { $0.hasAlerts }
        try context.answer(from: sources, watch: Watch(arguments, in: context)) {
            database, messages, _ in (try database.alerts(query, realtime: messages), .alerts)
        }
    }
}
