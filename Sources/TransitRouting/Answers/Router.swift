import TransitModel
import TransitQuery
import TransitStore

/// What `plan`, `reach` and `matrix` share: the options checked, and searches of the network that they describe.
struct Router {
    /// A trip that a rule names is ridden on every date that a search spans, since it may allow a change of its own.
    private static let mostDaysWithTripRules: Int = 14

    /// In metres. Those who only walk go as far as their time allows, up to about a day's walk.
    private static let longestHike: Double = 100_000

    let options: JourneyOptions
    let schedule: Schedule
    let scope: FeedScope
    let network: Network
    private(set) var timetable: Timetable
    /// Those of `timetable`.
    private(set) var lines: LineTable
    private(set) var footpaths: FootpathLoader
    /// It is 0 for a rider who only walks.
    let maxRides: Int
    /// In seconds. Nil where none was given.
    let horizon: Int?

    /// Lends `body` a router, whose network is kept for later queries. `longest` is the most that a journey may take.
    static func using<Value>(
        _ options: JourneyOptions, within longest: Duration? = nil, in schedule: Schedule,
        _ body: (Router) throws -> Value
    ) throws -> Value {
        do {
            return try body(Router(options, within: longest, in: schedule))
        } catch {
            // A query that was cut short may have read half of something.
            if !(error is TransitError) { schedule.catalog(NetworkCache.init).networks.removeAll() }
            throw error
        }
    }

    private init(_ options: JourneyOptions, within longest: Duration?, in schedule: Schedule) throws {
        guard options.maxTransfers >= 0 else {
            throw TransitError(
                .invalidArgument, "\(setting: .maxTransfers) cannot be negative", advice: "Use 0 for direct journeys.")
        }
        self.options = options
        self.schedule = schedule
        timetable = Timetable(schedule)
        let scope = try schedule.feeds.scope(named: options.feed)
        self.scope = scope
        let identity = Network.Identity(
            keys: scope.keys, modes: options.modes.filter { $0 != .walk }, usesWheelchair: options.usesWheelchair)
        let onlyWalks = identity.modes.isEmpty && !options.modes.isEmpty
        var settings = try WalkSettings(options)
        if onlyWalks, options.allowsLongerWalks {
            let meters = longest.map { min(max(0, $0 / .seconds(1)) * settings.speed, Self.longestHike) }
            settings.maxMeters = meters ?? WalkSettings.longestWalk
        }
        network = try schedule.catalog(NetworkCache.init).networks.first {
            $0.identity == identity
        } orMake: {
            try Network(identity, scope: scope, schedule: schedule)
        }
        lines = network.lines
        footpaths = try network.footpaths(for: settings)
        maxRides = onlyWalks ? 0 : min(options.maxTransfers, .max - 1) + 1
        horizon = try options.horizon.map { try QueryLimits.seconds(in: $0, setting: .horizon) }
    }

    var stops: StopLoader { network.stops }

    /// Lays the changes for a Unix time over the schedule. They hold for this router only.
    mutating func apply(_ source: (any ChangeSource)?, at unixTime: Int) throws {
        timetable = try Timetable(schedule, changedBy: source, at: unixTime, in: scope)
        if timetable.hasChanges { lines = try network.lines.changed(by: timetable) }
    }

    /// The same router without changes.
    var onSchedule: Router {
        var router = self
        (router.timetable, router.lines) = (Timetable(schedule), network.lines)
        return router
    }

    /// A router for a rider who walks in another way. It shares this one's lines.
    func changingWalks(_ change: (inout WalkSettings) -> Void) throws -> Router {
        var settings = footpaths.settings
        change(&settings)
        var router = self
        router.footpaths = try network.footpaths(for: settings)
        return router
    }

    func bounds(to target: [Walk], withRides: Bool) throws -> LowerBounds {
        try lines.bounds.first {
            $0.target == target && $0.settings == footpaths.settings && $0.hasRides == withRides
        } orMake: {
            LowerBounds(
                to: target, withRides: withRides, settings: footpaths.settings, changedLanes: lines.changedLanes,
                in: try network.outline(),
                stops: stops)
        }
    }

    /// In a straight line. It is 0 where a stop has no position.
    func meters(from one: Location, to other: Location) -> Double {
        guard let one = stops.position(of: one), let other = stops.position(of: other) else { return 0 }
        return one.distance(to: other)
    }

    /// Refuses a search too long for the network. `option` is the one that set its length.
    func validate(searchSeconds seconds: Int, setting: Setting) throws {
        guard network.rules.namesTrips, seconds > Self.mostDaysWithTripRules * Gregorian.secondsPerDay else {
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

    /// From some walks to everywhere, within some seconds of a Unix time.
    func search(from walks: [Walk], at start: Int, length: Int) throws -> Search {
        try Search(
            SearchTerms(direction: .forward, source: walks, start: start, length: length, maxRides: maxRides), by: self)
    }

    func journeyEnd(at place: JourneyPlace, going direction: Direction) throws -> JourneyEnd {
        try JourneyEnd(find(place).locations, going: direction, footpaths: footpaths)
    }

    /// The locations are never empty. Where they are the position of a place, it has a name.
    func find(_ place: JourneyPlace) throws -> (locations: [Location], placeName: String?) {
        let whereabouts: Whereabouts =
            switch place.form {
            case .point(let point, let name): .position(point, name: name)
            case .stop(let text): try self.whereabouts(of: text)
            }
        switch whereabouts {
        case .stops(let stops): return (try locations(of: stops), nil)
        case .position(let point, let name):
            try point.validate()
            return ([.point(point)], name)
        }
    }

    /// A station stands for its platforms.
    func locations(of stops: [StoredStop]) throws -> [Location] {
        try schedule.stops.withPlatforms(stops).map { .stop(try self.stops.index(of: $0.key)) }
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
        try schedule.stops[stops[index].key]
    }

    /// The zone that times are read and shown in.
    func zone(at location: Location) throws -> TimeZoneRules {
        switch location {
        case .stop(let index): try schedule.zones[stop(index).zoneKey]
        case .point(let point): try AreaSearch(schedule).zone(near: point, in: scope)
        }
    }

    /// Modes help to tell namesakes apart. A stop that they do not serve will still do, since the rider can walk.
    private func whereabouts(of text: String) throws -> Whereabouts {
        try StopFinder(schedule).whereabouts(of: text, in: scope, preferring: lines.filter)
    }
}
