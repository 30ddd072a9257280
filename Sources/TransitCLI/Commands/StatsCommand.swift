import TransitKit
import TransitLayouts
import TransitRendering

enum StatsCommand: Command {
    static let name: String = "stats"

    private enum Grouping: String, CaseIterable {
        case route
        case stop
        case segment
        case network
    }

    private static let by: Option = Option(
        "by", "WHAT", "A row for each route (the default), stop, segment or network",
        completion: .choices(Grouping.allCases.map { $0.rawValue }))
    private static let between: Option = Option(
        "between", "FROM-TO", "Only these clock times on the date, as in 07:00-19:00")
    private static let maxHeadway: Option = Option(
        "max-headway", "DURATION", "Only what is served this often throughout --between (default: 07:00-19:00)")

    static var usage: Usage {
        Usage(
            summary: "Sum up one date's trips, hours, kilometres and headways",
            discussion: ["Every run of a frequency counts. A segment joins two stops that follow each other."],
            options: [
                by, .date.with(help: "The service date, or weekday (the default), saturday or sunday"), between,
                maxHeadway, .stop.with(help: "Only this stop, and the trips that call there"), .agency, .route,
                .direction,
                .mode,
                .stations, .exact, .language, .limit, .feed, .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("stats", "Each route on a typical weekday"),
                Example("stats --by network --date saturday", "A typical Saturday in one row"),
                Example("stats --by stop --between 07:00-09:00 --format csv", "Each stop in the morning peak"),
                Example("stats --by segment --max-headway 15m --format svg", "A map of the frequent network"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = StatsQuery(
            on: try arguments.day() ?? .weekday, window: try arguments.parsed(between, by: TimeWindow.init(parsing:)),
            maxHeadway: try arguments.duration(maxHeadway))
        query.stops = arguments.texts(.stop)
        query.agencies = arguments.texts(.agency)
        query.routes = arguments.texts(.route)
        query.direction = try arguments.integer(.direction)
        query.modes = try arguments.modes()
        query.foldsPlatforms = arguments.has(.stations)
        query.includesPaths = context.format.isMap
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let database = context.database
        switch arguments.text(by).flatMap(Grouping.init) ?? .route {
        case .route:
            let answer = try database.routeStats(query)
            let caption = StatsCaption(query, dates: answer.rows.map { $0.serviceDate })
            let namesRepeat = Set(answer.rows.map { [$0.route.feed, $0.route.name] }).count < answer.rows.count
            try context.write(answer, as: .routeStats(caption, namesRepeat: namesRepeat, on: context.terminal))
            try noteTripsTakingNoTime(in: answer.rows.map { $0.totals }, context: context)
        case .stop:
            let answer = try database.stopStats(query)
            try context.write(answer, as: .stopStats(StatsCaption(query, dates: answer.rows.map { $0.serviceDate })))
        case .segment:
            let answer = try database.segmentStats(query)
            try context.write(answer, as: .segmentStats(StatsCaption(query, dates: answer.rows.map { $0.serviceDate })))
        case .network:
            guard !context.format.isMap else {
                throw UsageError("--by network has nothing to draw", advice: ["Try --by route, stop or segment."])
            }
            let answer = try database.networkStats(query)
            try context.write(answer, as: .networkStats)
            try noteTripsTakingNoTime(in: answer.rows.map { $0.totals }, context: context)
        }
    }

    private static func noteTripsTakingNoTime(in totals: [ServiceTotals], context: Context) throws {
        let count = totals.reduce(0) { $0 + $1.tripsTakingNoTime }
        guard count > 0 else { return }
        try context.note("Speeds leave out \(Wording.count(count, "trip")) to which the feed gives no running time.")
    }
}
