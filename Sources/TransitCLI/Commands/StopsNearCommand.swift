import TransitKit

enum StopsNearCommand: Command {
    static let name: String = "stops-near"

    static var usage: Usage {
        Usage(
            summary: "List the stops around a point, nearest first",
            operands: [
                Operand("LAT", "The latitude, or LAT,LON as pasted from a map"),
                Operand("LON", "The longitude", count: 0...1),
            ],
            options: [.radius] + StopQuery.areaOptions,
            formats: Format.allCases,
            examples: [
                Example("stops-near 52.4992 13.4182", "Stops within 500 m"),
                Example("stops-near 40.7553,-73.9869 --served-within 20m", "Those where something leaves soon"),
                Example("stops-near -33.87 151.21 --radius 2km --stations", "Stations in place of their platforms"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let degrees = try arguments.degrees(naming: ["LAT", "LON"])
        let center = Coordinate(latitude: degrees[0], longitude: degrees[1])
        let query = try StopQuery(near: center, radius: arguments.radius()).applying(arguments)
        try context.write(
            context.database.stops(query), as: .stops(withDistance: true, withNextDeparture: query.servedWithin != nil))
    }
}
