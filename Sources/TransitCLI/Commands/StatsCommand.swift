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
        case hour
        case agency
        case mode
        case area
    }

    private static let by: Option = Option(
        "by", "WHAT", "A row for each route (the default), stop, segment, network, hour, agency, mode or area",
        completion: .choices(Grouping.allCases.map { $0.rawValue }))
    private static let between: Option = Option(
        "between", "FROM-TO", "Only these clock times on the date, as in 07:00-19:00")
    private static let periods: Option = Option(
        "periods", "LIST", "Add each route's headways in these times, as in 06:00-09:00,09:00-15:00",
        occurrence: .repeated)
    private static let maxHeadway: Option = Option(
        "max-headway", "DURATION", "Only what is served this often throughout --between (default: 07:00-19:00)")
    private static let areaName: Option = Option(
        "area-name", "PROPERTY", "The property that names each area (default: the one most like a name)")
    private static let covering: Option = Option(
        "covering", "FILE", "Count what is within a walk of the stops: a CSV file with id, lat, lon and amounts",
        completion: .files)
    private static let opportunities: Option = Option(
        "opportunities", "COLUMNS", "The columns of --covering to count (default: all that hold numbers)",
        occurrence: .repeated)

    static var usage: Usage {
        let times: [Option] = [
            .date.with(help: "The service date, or weekday (the default), saturday or sunday"),
            .dates.with(help: "Totals over these service dates, both included, or a year or month such as 2026"),
            between, periods, maxHeadway,
        ]
        let filters: [Option] = [
            .stop.with(help: "Only this stop, and the trips that call there"), .agency, .route, .direction, .mode,
        ]
        let places: [Option] = [
            .area.with(help: "Split by the polygons of this GeoJSON file; the default is then --by area"), areaName,
            covering, opportunities, .maxWalk.with(help: "The longest walk for --covering (default: 500m)"),
            .straightWalks, .encoding,
        ]
        return Usage(
            summary: "Sum up trips, hours, kilometres and headways",
            discussion: ["Every run of a frequency counts. A segment joins two stops that follow each other."],
            options: [by] + times + filters + places + [
                .scenario, .observed, .history, .compare, .stations, .exact, .language, .limit, .feed, .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("stats", "Each route on a typical weekday"),
                Example("stats --by network --date saturday", "A typical Saturday in one row"),
                Example("stats --by stop --between 07:00-09:00 --format csv", "Each stop in the morning peak"),
                Example("stats --by segment --max-headway 15m --format svg", "A map of the frequent network"),
                Example("stats --area towns.geojson --dates 2026", "A year's hours and kilometres in each town"),
                Example("stats --covering people.csv --max-headway 15m", "Who lives near a frequent stop"),
                Example("stats --scenario plan.json --compare", "What a proposal costs, route by route"),
                Example("stats --observed --date yesterday --compare", "What ran, against the plan"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.forbid(.dates, with: .date, between, periods, maxHeadway, covering)
        try arguments.forbid(covering, with: by, periods)
        try arguments.require(.area, for: areaName)
        for option in [opportunities, .maxWalk, .straightWalks, .encoding] {
            try arguments.require(covering, for: option)
        }
        let grouping = arguments.text(by).flatMap(Grouping.init) ?? (arguments.has(.area) ? .area : .route)
        guard grouping != .area || arguments.has(.area) else {
            throw UsageError("--by area needs \(Option.area.synopsis)")
        }
        guard grouping == .route || !arguments.has(periods) || arguments.has(.area) else {
            throw UsageError("--\(periods.name) needs --by route", advice: ["For one period, use \(between.synopsis)."])
        }
        let query = try query(from: arguments, in: context)
        if let path = arguments.text(covering) { return try cover(path, by: query, arguments, in: context) }
        switch grouping {
        case .route:
            let rows = try context.write(query, by: { try $0.routeStats($1) }, changesFirst: query.areas.isEmpty) {
                rows in
                let caption = StatsCaption(query, dates: rows.map { ($0.serviceDate, $0.totals.lastServiceDate) })
                let routes = rows.map { $0.route }.uniqued { [$0.feed, $0.id] }
                let namesRepeat = Set(routes.map { [$0.feed, $0.name] }).count < routes.count
                return .routeStats(caption, namesRepeat: namesRepeat, on: context.terminal)
            }
            try noteTripsTakingNoTime(in: rows.map { $0.totals }, context: context)
        case .stop:
            try context.write(query, by: { try $0.stopStats($1) }, changesFirst: true) { rows in
                .stopStats(StatsCaption(query, dates: rows.map { $0.serviceDate }))
            }
        case .segment:
            try context.write(query, by: { try $0.segmentStats($1) }, changesFirst: true) { rows in
                .segmentStats(StatsCaption(query, dates: rows.map { $0.serviceDate }))
            }
        case .network, .hour, .agency, .mode, .area:
            let parts = NetworkGrouping(rawValue: grouping.rawValue)
            guard !context.format.isMap || parts == nil && !query.areas.isEmpty else {
                throw UsageError("--by \(grouping) has nothing to draw", advice: ["Try --by route, stop or segment."])
            }
            let rows = try context.write(query, by: { try $0.networkStats($1, by: parts) }) { rows in
                .networkStats(
                    StatsCaption(query, dates: rows.map { ($0.serviceDate, $0.totals.lastServiceDate) }), by: parts)
            }
            let withoutTotals = rows.filter { $0.grouping == parts && ($0.area == nil) == query.areas.isEmpty }
            try noteTripsTakingNoTime(in: withoutTotals.map { $0.totals }, context: context)
        }
    }

    private static func query(from arguments: Arguments, in context: Context) throws -> StatsQuery {
        var query = StatsQuery(
            on: try arguments.day() ?? .weekday, window: try arguments.parsed(between, by: TimeWindow.init(parsing:)),
            maxHeadway: try arguments.duration(maxHeadway))
        (query.firstDate, query.lastDate) = try arguments.dayRange()
        // Only commas part them, since a time may have a space in it.
        let windows = arguments.texts(periods).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
        query.periods = try windows.compactMap {
            try Arguments(options: [(periods.name, String($0))]).parsed(periods, by: TimeWindow.init(parsing:))
        }.uniqued()
        query.areas = try arguments.areas(namedBy: arguments.text(areaName))
        query.stops = arguments.texts(.stop)
        query.agencies = arguments.texts(.agency)
        query.routes = arguments.texts(.route)
        query.direction = try arguments.integer(.direction)
        query.modes = try arguments.modes()
        query.foldsPlatforms = arguments.has(.stations)
        query.includesPaths = context.format.isMap
        // In data, a total would be summed with the rows that it is the total of.
        query.includesTotal = context.isForPeople && context.format != .line
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        return query
    }

    private static func cover(_ path: String, by service: StatsQuery, _ arguments: Arguments, in context: Context)
        throws
    {
        guard !context.format.isMap || !service.areas.isEmpty else {
            throw UsageError("a map of --\(covering.name) needs \(Option.area.synopsis)")
        }
        let places = try MatrixPlaces(
            contentsOfFile: path, opportunities: arguments.has(opportunities) ? arguments.list(opportunities) : nil,
            encoding: arguments.text(.encoding))
        var query = CoverageQuery(of: places, by: service)
        query.maxWalk = try arguments.distance(.maxWalk) ?? query.maxWalk
        query.walksStraight = arguments.has(.straightWalks)
        try context.write(service, by: { [query] in try $0.coverage(query.asking($1)) }) { rows in
            guard !context.format.isMap || context.format == .geojson || Set(rows.map { $0.opportunity }).count == 1
            else {
                throw UsageError("a map shows one amount", advice: ["Pick it with \(opportunities.synopsis)."])
            }
            return .coverage(query, rows: rows)
        }
        try context.output.flush()
        for warning in places.warnings { Console.warning(warning) }
    }

    private static func noteTripsTakingNoTime(in totals: [ServiceTotals], context: Context) throws {
        let count = totals.reduce(0) { $0 + $1.tripsTakingNoTime }
        guard count > 0 else { return }
        try context.note("Speeds leave out \(Wording.count(count, "trip")) to which the feed gives no running time.")
    }
}
