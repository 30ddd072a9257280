import TransitModel
import TransitQuery
import TransitRealtime

/// What `plan` and `reach` share: the options checked, and the network that they describe.
struct Router {
    /// What a network is made from.
    enum Basis {
        case timetable
        /// Predictions hold for one query only, so the network that they change is not kept.
        case predictions
        /// The timetable, with the changes that transfers.txt forbids allowed.
        case timetableWithoutBans
    }

    /// A trip that a rule names is ridden on every date that a search spans, since it may allow a change of its own.
    private static let mostDaysWithTripRules: Int = 14

    let schedule: Schedule
    let scope: FeedScope
    let network: Network
    let maxRides: Int
    /// In seconds. Nil where none was given.
    let horizon: Int?

    init(_ options: JourneyOptions, on basis: Basis, in schedule: Schedule) throws {
        guard options.maxTransfers >= 0 else {
            throw TransitError(
                .invalidArgument, "--max-transfers cannot be negative", advice: "Use 0 for direct journeys.")
        }
        let scope = try schedule.scope(feed: options.feed)
        var settings = try NetworkSettings(options, scope: scope)
        settings.liftsBans = basis == .timetableWithoutBans
        func makeNetwork() throws -> Network {
            let filter = try TripFilter(modes: options.modes, in: scope, of: schedule)
            return try Network(settings: settings, filter: filter, schedule: schedule)
        }
        self.schedule = schedule
        self.scope = scope
        network =
            try basis != .timetable
            ? makeNetwork() : schedule.attachment(NetworkCache.init).network(for: settings, make: makeNetwork)
        maxRides = min(options.maxTransfers, .max - 1) + 1
        horizon = try options.horizon.map { try QueryLimits.seconds(in: $0, option: "horizon") }
    }

    /// Refuses a search too long for the network. `option` is the one that set its length.
    func validate(searchSeconds seconds: Int, option: String) throws {
        guard network.rules.namesTrips, seconds > Self.mostDaysWithTripRules * Gregorian.secondsPerDay else { return }
        throw TransitError(
            .invalidArgument,
            "--\(option) can be at most \(Self.mostDaysWithTripRules) days where a stored transfers.txt names trips",
            advice: "Ask again from a later --at to look further.")
    }

    func terminus(_ place: JourneyPlace) throws -> Terminus {
        try Terminus(place, in: network, scope: scope)
    }

    func unixTime(of moment: Moment, at terminus: Terminus) throws -> Int {
        try moment.unixTime(now: schedule.now) { try terminus.anchors[0].zone(in: network, scope: scope) }
    }

    func timestamp(_ unixTime: Int, at anchor: Terminus.Anchor) throws -> Timestamp {
        Timestamp(unixTime: unixTime, in: try anchor.zone(in: network, scope: scope))
    }

    func stop(_ index: Int) throws -> StoredStop {
        try schedule.stop(network.stops[index].key)
    }

    /// Lays predictions over the network, before its first search.
    func apply(_ messages: [FeedMessage], at unixTime: Int) throws -> RealtimeReport {
        let overlay = try RealtimeOverlay(messages, during: unixTime...unixTime, scope: scope, in: schedule)
        network.live = try LiveLines(overlay, in: network)
        return overlay.report
    }
}
