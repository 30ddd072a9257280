import TransitKit
import TransitLayouts
import TransitRendering

enum RoutesCommand: Command {
    static let name: String = "routes"

    private static let stop: Option = Option.stop.with(
        help: "Only routes that call at this stop", occurrence: .optional)
    private static let withStops: Option = Option("with-stops", "Add the stops of each route")

    static var usage: Usage {
        Usage(
            summary: "List routes",
            discussion: ["On a map, a route is the shapes of its trips, or else lines from stop to stop."],
            options: [
                stop, .route, .mode, withStops, .stations, .withFares, .rider, .payWith, .limit, .exact, .language,
                .feed, .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("routes --stop 'times sq'", "The routes that call at a station"),
                Example("routes --route 7 --with-stops --format geojson", "A route and its stops, for a map"),
                Example("routes --with-fares", "What a ride on each route costs"),
                Example("routes --mode tram --format svg > trams.svg", "A map of the trams, in their colours"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.require(withStops, for: .stations)
        var query = RouteQuery(stop: arguments.text(stop), routes: arguments.texts(.route))
        query.modes = try arguments.modes()
        query.includesPaths = context.format.isMap
        query.includesStops = arguments.has(withStops)
        query.foldsPlatforms = arguments.has(.stations)
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let options = try arguments.fareOptions(needing: .withFares)
        let layout = Layout.routes(withStops: query.includesStops, format: context.format, on: context.terminal)
        if arguments.has(.withFares) {
            try context.write(context.database.routesWithFares(query, options: options), as: .fares(after: layout))
        } else {
            try context.write(context.database.routes(query), as: layout)
        }
    }
}
