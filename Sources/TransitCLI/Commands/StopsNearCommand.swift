import TransitKit
import TransitLayouts
import TransitRendering
import TransitSystem

enum StopsNearCommand: Command {
    static let name: String = "stops-near"

    static var usage: Usage {
        Usage(
            summary: "List the stops around a point, nearest first",
            discussion: ["A table has a row for each station in place of its platforms, and shows the routes."],
            operands: [
                Operand(
                    "LAT", "The latitude, LAT,LON as pasted from a map, a STOP or a PLACE", completion: .stored(.stops)),
                Operand("LON", "The longitude", count: 0...Int.max),
            ],
            options: [.radius, .exact] + StopQuery.areaOptions,
            formats: Format.allCases,
            examples: [
                Example("stops-near 52.4992 13.4182", "Stops within 500 m"),
                Example("stops-near @home", "Those around a saved stop"),
                Example("stops-near 40.7553,-73.9869 --served-within 20m", "Those where something leaves soon"),
                Example("stops-near -33.87 151.21 --radius 2km --stations", "Stations in place of their platforms"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.mapHeapAhead()
        let center = try center(from: arguments, in: context)
        var query = try StopQuery(near: center, radius: arguments.radius()).applying(arguments)
        if context.isForPeople {
            query.foldsPlatforms = true
            return try context.write(context.database.stopsWithRoutes(query), as: .servedStops(on: context.terminal))
        }
        try context.write(
            context.database.stops(query), as: .stops(withDistance: true, withNextDeparture: query.servedWithin != nil))
    }

    private static func center(from arguments: Arguments, in context: Context) throws -> Coordinate {
        let words = arguments.operands
        if words.mayNameAPlace {
            return try context.database.position(ofStop: words.joined(separator: " "), feed: arguments.text(.feed))
        }
        let degrees = try arguments.degrees(naming: ["LAT", "LON"])
        return Coordinate(latitude: degrees[0], longitude: degrees[1])
    }
}
