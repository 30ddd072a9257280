import TransitKit
import TransitLayouts
import TransitRendering

enum ExportCommand: Command {
    static let name: String = "export"

    private static let feeds: Option = Option.feed.with(
        help: "The feed to write, where several are stored; repeat it to merge feeds", occurrence: .repeated)
    private static let date: Option = Option.date.with(help: "With --observed, the service date to write")
    private static let force: Option = Option("force", "Overwrite a file, or the feed in a folder")
    /// Those of formats that people may expect, and that export does not write.
    private static let unwrittenEndings: [String] = [
        ".geojson", ".json", ".csv", ".txt", ".shp", ".kml", ".kmz", ".gpx", ".svg", ".html", ".xlsx", ".parquet",
        ".db",
        ".sqlite", ".tar", ".gz", ".7z",
    ]

    static var usage: Usage {
        Usage(
            summary: "Write a feed, a part of one or several in one, as GTFS or a GeoPackage",
            discussion: [
                """
                Every kept row comes back with the same values, unknown files and columns included, as UTF-8 with \
                commas. It is feed data, so cells have no guard against spreadsheet formulas.
                """,
                """
                A cut keeps the trips that pass every filter, whole, and all that they need. In a merge, an id that \
                an earlier feed has too becomes FEED:ID.
                """,
            ],
            operands: [Operand("OUT", "A path that ends in .zip or .gpkg, or else a folder", completion: .files)],
            options: [feeds] + Option.filtering + [.scenario, .observed, date, .history, force],
            examples: [
                Example("export copy.zip", "Write the rows that the import kept"),
                Example("export trams.zip --mode tram --dates 2026-05-01..2026-05-31", "Cut out the trams of May"),
                Example("export town.zip --area town.geojson", "Cut out the trips that call in a polygon"),
                Example("export region.zip --feed buses --feed ferries", "Merge two feeds"),
                Example("export day.zip --observed --date yesterday", "Write what really ran"),
                Example("export feed.gpkg", "Write tables and geometries for QGIS, pandas or DuckDB"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.require(date, for: .observed)
        try arguments.require(.observed, for: date)
        var options = ExportOptions(feeds: arguments.texts(feeds), filter: try arguments.feedFilter())
        options.force = arguments.has(force)
        let database = context.cancellableDatabase()
        try refuseLists(among: options.feeds, in: database)
        let summary =
            try arguments.day().map { try database.export(options, observedOn: $0, to: arguments.operand) }
            ?? database.export(options, to: arguments.operand)
        try context.write(one: summary, as: .exportSummary)
        try context.output.flush()
        for warning in summary.warnings { Console.warning(warning) }
        if let ending = unwrittenEndings.first(where: { arguments.operand.lowercased().hasSuffix($0) }) {
            Console.warning(
                "\(arguments.operand) is a folder of GTFS files, not a \(ending) file; for one file, end the name in .zip "
                    + "or .gpkg, or use transit routes --format geojson")
        }
    }

    /// A feed's name may have a comma in it, so a list is not taken apart.
    private static func refuseLists(among names: [String], in database: TransitDatabase) throws {
        for name in names where name.contains(",") {
            guard try !database.feeds().rows.contains(where: { $0.name == name }) else { continue }
            let repeated = name.split(separator: ",").map { "--feed \(String($0).shellWord)" }.joined(separator: " ")
            throw TransitError(
                .notFound, "there is no feed named \"\(name)\"",
                advice: "To merge feeds, repeat the option: \(repeated)")
        }
    }
}
