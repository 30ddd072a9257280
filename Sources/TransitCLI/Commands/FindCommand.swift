import TransitKit
import TransitLayouts
import TransitRendering

enum FindCommand: Command {
    static let name: String = "find"

    static let catalog: Option = Option(
        "catalog", "FILE|URL", "The list of feeds (default: $TRANSIT_CATALOG, else the Mobility Database's)",
        occurrence: .lastWins, completion: .files)

    static var usage: Usage {
        Usage(
            summary: "Find a city's feed, the main operator's first",
            discussion: [
                """
                It searches the Mobility Database's list, which it downloads and keeps for a week. The list does not \
                name every town, so where a name finds nothing, give a position. Then run `transit import ID`.
                """
            ],
            operands: [Operand("WORDS", "A town, region, country or operator, or LAT,LON", count: 1...Int.max)],
            options: [catalog, .limit.with(help: "At most N rows; 0 means all (default: 10)"), .failIfEmpty]
                + Option.downloading(defaults: .forCatalog) + [.quiet, .errors],
            usesDatabase: false,
            examples: [
                Example("find berlin", "The feeds that serve a city"),
                Example("find portland maine", "One of several towns of that name"),
                Example("find 59.91,10.75", "Those around a position"),
                Example("find mbta --fields id,url,license_url", "An operator's link and licence"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let text = arguments.operands.joined(separator: " ")
        var query =
            (Notation.coordinate(text) ?? Coordinate(words: arguments.operands)).map { CatalogQuery(near: $0) }
            ?? CatalogQuery(text)
        query.limit = try arguments.integer(.limit)
        let list = MobilityCatalog(
            source: arguments.text(catalog), download: try arguments.downloadOptions(defaults: .forCatalog))
        let answer = try list.find(query, cancellation: context.deferSignals())
        try context.write(answer, as: .catalogFeeds)
        if context.isForPeople, let first = answer.rows.first {
            let option = arguments.text(catalog).map { " --catalog \(SourceText.hidingSecrets(in: $0).shellWord)" }
            try context.note("To import the first: transit import \(first.id.shellWord)\(option ?? "")")
        }
    }
}
