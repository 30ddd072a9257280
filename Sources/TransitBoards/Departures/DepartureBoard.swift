import TransitModel
import TransitQuery
import TransitStore

/// A departure query with its stops, routes and times worked out.
struct DepartureBoard {
    typealias Period = EventScanner.Period

    let schedule: Schedule
    let timetable: Timetable
    /// Stations and their platforms, each once. Stops in different zones read a local time differently.
    var stops: [(stop: StoredStop, period: Period)]
    let filter: TripFilter
    let listsArrivals: Bool
    /// Nil means all rows.
    let limit: Int?
    /// Where the stops were looked for, if they were found by position.
    var circle: (center: Coordinate, radius: Double, scope: FeedScope)?
    /// The name of the place at the circle's centre, where the query gave one in place of a stop.
    var placeName: String?
    /// What the query had for its stop, and the feeds to look in, where it names just one.
    var typedStop: (text: String, scope: FeedScope)?
    /// Nil means that trips may go anywhere.
    var destination: BoardDestination?
    /// Where a vehicle is listed only at the nearest of its stops: the point that they are measured from.
    var walkingStart: Coordinate?
    /// The position of that stop in each pattern.
    var nearestPositions: [PatternKey: Int]?

    var scanner: EventScanner {
        EventScanner(schedule, filter: filter, listsArrivals: listsArrivals)
    }

    /// The Unix time at which the first stop's window opens. Nil for a service date, and where there are no stops.
    var windowStart: Int? {
        guard case .window(let window)? = stops.first?.period else { return nil }
        return window.lowerBound
    }

    /// The calls at a stop that the board lists.
    func calls(atStop key: StopKey) throws -> [PatternStop] {
        try scanner.calls(atStop: key).filter(suits)
    }

    /// The scheduled events in time order: all for nil, or else the first `count` with all that tie.
    func events(atLeast count: Int? = nil, where isWanted: (StopEvent) -> Bool = { _ in true }) throws
        -> [StopEvent]
    {
        try scanner.events(at: stops.map { (try calls(atStop: $0.stop.key), $0.period) }, first: count, where: isWanted)
    }

    /// Whether a call leads to any destination, and is its vehicle's nearest if it has to be.
    private func suits(_ call: PatternStop) -> Bool {
        let nearest = nearestPositions?[call.pattern.key]
        return (nearest == nil || nearest == call.position)
            && (destination == nil || destination?.exit(after: call) != nil)
    }

    /// Of some calls of one vehicle, the one that is the shortest walk away.
    func nearest<Item>(of calls: [Item], to point: Coordinate, stopKey: (Item) -> StopKey?) throws -> Item? {
        let distances = try calls.map { call -> Double in
            guard let stop = try stopKey(call).map({ try schedule.stops[$0] }) else { return .infinity }
            return try (stop.row.coordinate ?? schedule.stops.station(of: stop).row.coordinate)?.distance(to: point)
                ?? .infinity
        }
        return zip(calls, distances).min { $0.1 < $1.1 }?.0
    }

    private func positionsNearest(to point: Coordinate) throws -> [PatternKey: Int] {
        let calls = try stops.flatMap { try self.calls(atStop: $0.stop.key) }.ordered { $0.position < $1.position }
        return try Dictionary(grouping: calls, by: \.pattern.key).compactMapValues { calls in
            let useful = calls.filter { listsArrivals || $0.hasLaterExit }
            return try nearest(of: useful.isEmpty ? calls : useful, to: point) { $0.stopKey }?.position
        }
    }

    /// Works out a query. One for all stops is better served by `WholeDay`, which streams.
    init(_ query: DepartureQuery, changedBy source: (any ChangeSource)? = nil, in schedule: Schedule) throws {
        try query.validate()
        let scope = try schedule.feeds.scope(named: query.feed)
        let filter = try query.filter(in: scope, of: schedule)
        let length = try query.windowLength()
        func period(at stop: StoredStop, zone: () throws -> TimeZoneRules) throws -> Period {
            if let day = query.serviceDate {
                let feed = try schedule.feeds.feed(of: stop.key)
                return .serviceDate(try schedule.date(of: day, for: feed, among: scope, in: zone()))
            }
            let start = try schedule.unixTime(of: query.at, in: scope, zone: zone)
            return .window(start..<start + length)
        }

        let areas = AreaSearch(schedule)
        var origin = query.origin
        var named: [StoredStop] = []
        if let radius = query.radius, let text = query.onlyStop {
            let (center, name) = try StopFinder(schedule).spot(named: text, in: scope)
            (origin, placeName) = (.circle(center: center, radius: radius), name)
        } else if case .stops(let names) = origin {
            let finder = StopFinder(schedule)
            for name in names {
                switch try finder.find(name, in: scope, servedBy: filter) {
                case .position(let center, let place) where names.count == 1:
                    (origin, placeName) = (.circle(center: center, radius: QueryLimits.defaultRadius), place)
                case let found: named += try finder.stops(at: found, in: scope)
                }
            }
        }
        switch origin {
        case .stops:
            stops = try schedule.stops.withPlatforms(named).map { stop in
                (stop, try period(at: stop) { try schedule.zones[stop.zoneKey] })
            }
            typedStop = query.onlyStop.map { ($0, scope) }
        case .circle(let center, let radius):
            try QueryLimits.validate(center: center, radius: radius)
            // Finding the zone takes a search, which only a local time needs.
            var centerZone: TimeZoneRules?
            func zone() throws -> TimeZoneRules {
                let zone = try centerZone ?? areas.zone(near: center, in: scope)
                centerZone = zone
                return zone
            }
            let near = try areas.stops(in: .circle(center: center, radius: radius), scope: scope)
            // A platform with no position is where its station is, and so is an entrance at which trips call.
            let parents = near.filter { $0.row.isStation || $0.parentKey != nil }
            let unplaced = try schedule.stops.withPlatforms(parents).filter {
                $0.row.coordinate == nil || (2...4).contains($0.row.locationType)
            }
            stops = try (near + unplaced).map { ($0, try period(at: $0, zone: zone)) }
            circle = (center, radius, scope)
        case .allStops:
            stops = try areas.stops(in: .everywhere, scope: scope).map { stop in
                (stop, try period(at: stop) { try schedule.zones.zone(of: schedule.feeds.feed(of: stop.key)) })
            }
        }
        self.schedule = schedule
        let firstPeriod = stops.first?.period
        func start() throws -> Int {
            if case .window(let window)? = firstPeriod { return window.lowerBound }
            return try schedule.unixTime(of: query.at, in: scope) { try schedule.zones.zone(of: scope.feeds[0]) }
        }
        timetable = try Timetable(schedule, changedBy: source, at: start(), on: query.serviceDate, in: scope)
        self.filter = filter
        listsArrivals = query.listsArrivals
        limit = try query.rowLimit()
        destination = try query.destination.map {
            try BoardDestination(StopFinder(schedule).stops(named: $0, in: scope, servedBy: filter), in: schedule)
        }
        if query.listsEachVehicleOnce, let center = circle?.center {
            walkingStart = center
            nearestPositions = try positionsNearest(to: center)
        }
    }
}
