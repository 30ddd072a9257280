import TransitModel
import TransitQuery
import TransitStore

/// What `plan` and `reach` share: the options checked, and searches of the network that they describe.
struct Router {
    /// A trip that a rule names is ridden on every date that a search spans, since it may allow a change of its own.
    private static let mostDaysWithTripRules: Int = 14

    private(set) var options: JourneyOptions
    let schedule: Schedule
    let scope: FeedScope
    let loader: NetworkLoader
    let guide: Guide
    private(set) var footpaths: FootpathLoader
    let maxRides: Int
    /// In seconds. Nil where none was given.
    let horizon: Int?
    private(set) var timetable: Timetable

    /// Lends `body` a router, and keeps what that loads for later queries. One that was cut short may have loaded half
    /// of something, so its network is dropped.
    static func using<Value>(_ options: JourneyOptions, in schedule: Schedule, _ body: (Router) throws -> Value) throws
        -> Value
    {
        let router = try Router(options, in: schedule)
        do {
            let value = try body(router)
            router.loader.keepInCache()
            return value
        } catch let refusal as TransitError {
            router.loader.keepInCache()
            throw refusal
        }
    }

    init(_ options: JourneyOptions, in schedule: Schedule) throws {
        guard options.maxTransfers >= 0 else {
            throw TransitError(
                .invalidArgument, "\(setting: .maxTransfers) cannot be negative", advice: "Use 0 for direct journeys.")
        }
        self.options = options
        self.schedule = schedule
        timetable = Timetable(schedule)
        scope = try schedule.feeds.scope(named: options.feed)
        let settings = try WalkSettings(options)
        loader = try NetworkLoader(options, scope: scope, schedule: schedule)
        guide = Guide(loader: loader, scope: scope, schedule: schedule)
        footpaths = loader.footpaths(for: settings)
        maxRides = min(options.maxTransfers, .max - 1) + 1
        horizon = try options.horizon.map { try QueryLimits.seconds(in: $0, setting: .horizon) }
    }

    /// Lays the changes for a Unix time over the network. Searches that were made before mean nothing in it.
    mutating func apply(_ source: (any ChangeSource)?, at unixTime: Int) throws {
        timetable = try Timetable(schedule, changedBy: source, at: unixTime, in: scope)
        if timetable.hasChanges { try loader.apply(timetable) }
    }

    /// Lends `body` a router without changes, and with other options.
    func onSchedule<Value>(
        changing change: (inout JourneyOptions) -> Void = { _ in }, _ body: (Router) throws -> Value
    ) throws -> Value {
        var options = options
        change(&options)
        return try Router.using(options, in: schedule, body)
    }

    /// A router for a rider who walks in another way. It shares the lines that this one has loaded.
    func changingWalks(_ change: (inout WalkSettings) -> Void) -> Router {
        var settings = footpaths.settings
        change(&settings)
        var router = self
        router.footpaths = loader.footpaths(for: settings)
        return router
    }

    /// A router for a rider who walks up to that many metres, and no more.
    func walking(upTo meters: Double) -> Router {
        var router = changingWalks { $0.maxMeters = meters }
        router.options.maxWalk = meters
        return router
    }

    /// Refuses a search too long for the network. `option` is the one that set its length.
    func validate(searchSeconds seconds: Int, setting: Setting) throws {
        guard loader.rules.loaded.namesTrips, seconds > Self.mostDaysWithTripRules * Gregorian.secondsPerDay else {
            return
        }
        throw TransitError(
            .invalidArgument,
            "\(setting: setting) can be at most \(Self.mostDaysWithTripRules) days "
                + "where a stored transfers.txt names trips",
            advice: "Ask again from a later \(setting: .at) to look further.")
    }

    /// The most seconds that a journey may take, for one that has to take less than `within`.
    func longestJourney(within: Duration, setting: Setting) throws -> Int {
        // Where the rider stands is always in reach.
        let length = max(0, min(try QueryLimits.seconds(in: within, setting: setting) - 1, horizon ?? .max))
        try validate(searchSeconds: length, setting: setting)
        return length
    }

    func completed(_ search: consuming Search) throws -> Search {
        try loader.complete(&search, with: footpaths)
        return search
    }

    func journeyEnd(at place: JourneyPlace, going direction: Direction) throws -> JourneyEnd {
        let locations: [Location]
        switch place.form {
        case .point(let point):
            try point.validate()
            locations = [.point(point)]
        case .stop(let text):
            if let position = try SavedStops(schedule).row(typed: text)?.position {
                return try journeyEnd(at: .point(position), going: direction)
            }
            locations = try self.locations(of: stops(named: text))
        }
        return try JourneyEnd(locations, going: direction, footpaths: footpaths)
    }

    /// A station stands for its platforms.
    func locations(of stops: [StoredStop]) throws -> [Location] {
        try schedule.stops.withPlatforms(stops).map { .stop(try loader.stops.index(of: $0.key)) }
    }

    func unixTime(of moment: Moment, at end: JourneyEnd) throws -> Int {
        try schedule.unixTime(of: moment, in: scope) { try zone(at: end.locations[0]) }
    }

    func timestamp(_ unixTime: Int, at location: Location) throws -> Timestamp {
        Timestamp(unixTime: unixTime, in: try zone(at: location))
    }

    /// With a local time read on the clocks there.
    func timestamp(of moment: Moment, at location: Location) throws -> Timestamp {
        let zone = try zone(at: location)
        return Timestamp(unixTime: try schedule.unixTime(of: moment, in: scope) { zone }, in: zone)
    }

    func stop(_ index: StopIndex) throws -> StoredStop {
        try schedule.stops[loader.stops[index].key]
    }

    /// The zone that times are read and shown in.
    private func zone(at location: Location) throws -> TimeZoneRules {
        switch location {
        case .stop(let index): try schedule.zones[stop(index).zoneKey]
        case .point(let point): try AreaSearch(schedule).zone(near: point, in: scope)
        }
    }

    /// Modes help to tell namesakes apart. A place that they do not serve will still do, since the rider can walk.
    private func stops(named text: String) throws -> [StoredStop] {
        let filter = loader.lines.filter
        do {
            return try StopFinder(schedule).stops(named: text, in: scope, servedBy: filter)
        } catch let error as TransitError where error.code == .notFound && filter.narrowsRoutes {
            return try StopFinder(schedule).stops(named: text, in: scope)
        }
    }
}
