import TransitKit

enum TripCommand: Command {
    static let name: String = "trip"

    private static let startTime: Option = Option(
        "start-time", "TIME", "For a trip with frequencies, the first run that starts at or after HH:MM")

    static var usage: Usage {
        Usage(
            summary: "List the stops of a trip, in order",
            discussion: ["Without --date it shows the trip's first run that has not ended, or else its last."],
            operands: [Operand("TRIP_ID", "The trip, as `transit departures` lists it")],
            options: [.date, startTime, .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [
                Example("trip 1042 --date tomorrow", "When tomorrow's trip 1042 is at each stop"),
                Example("trip 1042 --format geojson", "Its line and its stops, for a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = TripQuery(id: arguments.operand, serviceDate: try arguments.day())
        query.startTime = arguments.text(startTime)
        query.feed = arguments.text(.feed)
        let database = context.database
        let answer = try database.trip(query)
        let path = context.format == .geojson ? try database.path(ofTrip: query.id, feed: query.feed) : []
        try context.write(answer, as: .trip(path: path, firstSequence: answer.rows.first?.stopSequence))
    }
}
