import TransitKit
import TransitLayouts
import TransitRendering

enum StopsInCommand: Command {
    static let name: String = "stops-in"

    static var usage: Usage {
        Usage(
            summary: "List the stops in a box",
            discussion: ["The edges are included. A box whose WEST is greater than its EAST crosses 180°."],
            operands: [.boxEdges],
            options: StopQuery.areaOptions,
            formats: Format.allCases,
            examples: [
                Example("stops-in 52.49 13.41 52.51 13.44", "The stops of a neighbourhood"),
                Example("stops-in 52.49 13.41 52.51 13.44 --format geojson", "The same, for a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let query = try StopQuery(in: arguments.box()).applying(arguments)
        try context.write(context.database.stops(query), as: .stops(withNextDeparture: query.servedWithin != nil))
    }
}
