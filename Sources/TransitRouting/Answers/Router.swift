import TransitModel
import TransitQuery
import TransitRealtime

/// What `plan` and `reach` share: the options checked, and the network that they describe.
struct Router {
    let schedule: Schedule
    let scope: FeedScope
    let network: Network
    let maxRides: Int
    /// In seconds. Nil where none was given.
    let horizon: Int?

    /// Predictions hold for one query only, so the network that they change is not kept.
    init(_ options: JourneyOptions, isLive: Bool, in schedule: Schedule) throws {
        guard options.maxTransfers >= 0 else {
            throw TransitError(
                .invalidArgument, "a number of transfers cannot be negative", advice: "Use 0 for direct journeys.")
        }
        let scope = try schedule.scope(feed: options.feed)
        let settings = try NetworkSettings(options, scope: scope)
        func makeNetwork() throws -> Network {
            let filter = try TripFilter(modes: options.modes, in: scope, of: schedule)
            return try Network(settings: settings, filter: filter, schedule: schedule)
        }
        self.schedule = schedule
        self.scope = scope
        network =
            try isLive
            ? makeNetwork() : schedule.attachment(NetworkCache.init).network(for: settings, make: makeNetwork)
        maxRides = min(options.maxTransfers, .max - 1) + 1
        horizon = try options.horizon.map(QueryLimits.seconds)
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
        let overlay = try RealtimeOverlay(messages, at: unixTime, scope: scope, in: schedule)
        network.live = try LiveLines(overlay, in: network)
        return overlay.report
    }
}
