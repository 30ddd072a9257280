import TransitKit
import TransitLayouts
import TransitRendering

enum StopsCommand: Command {
    static let name: String = "stops"

    static var usage: Usage {
        Usage(
            summary: "List all stops and stations",
            options: [.stations, .limit, .language, .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("stops --stations", "Stations, and stops that are in none"),
                Example("stops --format geojson > stops.geojson", "All of them, for a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.database.stops(StopQuery().applying(arguments)), as: .stops())
    }
}
