import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

enum SearchCommand: Command {
    static let name: String = "search"

    private static let places: Option = Option(
        "places", "In place of stops, the addresses, streets and landmarks of `transit import-streets`")

    static var usage: Usage {
        Usage(
            summary: "Find stops or places by name, best match first",
            discussion: [
                """
                Give words of the name in any order, or just their beginnings. Abbreviations, other spellings and a \
                typo or two are forgiven. Stop codes and descriptions are searched too.
                """,
                "A table has a row for each station in place of its platforms, and shows the routes.",
            ],
            operands: [Operand("WORDS", "Words of the name, a stop code or an address", count: 1...Int.max)],
            options: [
                places, .stations, .limit.with(help: "At most N rows; 0 means all (default: 20)"), .exact, .language,
                .feed,
                .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("search u gorli", "Finds U Görlitzer Bahnhof"),
                Example("search central --stations | jq -r '.[].stop_id'", "The ids of stations with that word"),
                Example("search --places 12 high st", "Where an address is"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.mapHeapAhead()
        var query = SearchQuery(arguments.operands.joined(separator: " "), limit: try arguments.integer(.limit))
        query.foldsPlatforms = arguments.has(.stations)
        query.feed = arguments.text(.feed)
        try arguments.forbid(places, with: .stations)
        if arguments.has(places) { return try context.write(context.database.searchPlaces(query), as: .places) }
        if context.isForPeople {
            query.foldsPlatforms = true
            return try context.write(context.database.searchWithRoutes(query), as: .servedStops(on: context.terminal))
        }
        try context.write(context.database.search(query), as: .stops())
    }
}
