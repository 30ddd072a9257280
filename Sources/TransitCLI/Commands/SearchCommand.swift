import TransitKit

enum SearchCommand: Command {
    static let name: String = "search"

    static var usage: Usage {
        Usage(
            summary: "Find stops by name, best match first",
            discussion: [
                """
                Each word must start a word of the name or of one of its translations, in any order. Case, accents \
                and punctuation are ignored.
                """
            ],
            operands: [Operand("WORDS", "The beginnings of words in the name", count: 1...Int.max)],
            options: [.stations, .limit.with(help: "At most N rows; 0 means all (default: 20)"), .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("search u gorli", "Finds U Görlitzer Bahnhof"),
                Example("search central --stations | jq -r '.[].stop_id'", "The ids of stations with that word"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = SearchQuery(arguments.operands.joined(separator: " "), limit: try arguments.integer(.limit))
        query.foldsPlatforms = arguments.has(.stations)
        query.feed = arguments.text(.feed)
        try context.write(context.database.search(query), as: .stops())
    }
}
