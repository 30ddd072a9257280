import TransitKit
import TransitLayouts
import TransitRendering

enum TripCommand: Command {
    static let name: String = "trip"

    private static let startTime: Option = Option(
        "start-time", "TIME", "For a trip with frequencies, the first run that starts at or after HH:MM")

    static var usage: Usage {
        Usage(
            summary: "List the stops of a trip, in order",
            discussion: [
                """
                Without --date it shows the run that live data has news of, else the trip's first run that has not \
                ended, or else its last.
                """
            ],
            operands: [Operand("TRIP_ID", "The trip, as `transit departures` lists it")],
            options: [.at.with(help: "Show the run that has not ended at this time (default: now)"), .date, startTime]
                + [.observed, .history] + RealtimeSources.options(.optional) + [
                    .language, .limit, Watch.option, .feed, .failIfEmpty,
                ],
            formats: Format.allCases,
            examples: [
                Example("trip 1042 --date tomorrow", "When tomorrow's trip 1042 is at each stop"),
                Example("trip 1042 --format geojson", "Its line and its stops, for a map"),
                Example("trip 1042 --realtime https://example.org/trips.pb --watch", "Follow it as it runs"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.forbid(.at, with: .date, Watch.option)
        var query = TripQuery(id: arguments.operand, serviceDate: try arguments.day())
        query.startTime = arguments.text(startTime)
        query.at = try arguments.moment()
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let sources = try RealtimeSources.chosen(by: arguments, in: context)
        if sources == nil { try arguments.require(RealtimeSources.source, for: Watch.option) }
        try context.answer(from: sources, watch: Watch(arguments, in: context)) { database, messages, _ in
            let answer = try database.trip(query, realtime: messages)
            let path = context.format.isMap ? try Self.path(of: answer.rows, query, in: database) : []
            let isLive = sources != nil || context.isObserved
            return (answer, .trip(path: path, firstSequence: answer.rows.first?.stopSequence, isLive: isLive))
        }
    }

    /// A trip that is added, or that only the history still has, has no stored shape, so its line runs from stop to stop.
    private static func path(of rows: [Live<TripStop>], _ query: TripQuery, in database: TransitDatabase) throws
        -> [Coordinate]
    {
        let stops = rows.compactMap { Coordinate(ifKnown: $0.latitude, $0.longitude) }
        guard !rows.contains(where: { $0.status == .added }) else { return stops }
        do {
            return try database.path(ofTrip: query.id, feed: query.feed)
        } catch let error as TransitError where error.code == .notFound {
            return stops
        }
    }
}
