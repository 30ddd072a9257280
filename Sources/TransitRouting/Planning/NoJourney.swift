import TransitModel
import TransitQuery
import TransitStore

/// Finds why a plan has no journey, by asking again with one constraint lifted.
struct NoJourney {
    private let planner: Planner
    private let searcher: Searcher

    init(of planner: Planner) throws {
        self.planner = planner
        let usual = try planner.searcher(by: planner.router)
        let length = planner.horizon + QueryLimits.lookAhead
        // Longer walks have been tried too, so they are the ones to explain, unless the usual ones would do.
        if let longer = try planner.routerWithLongerWalks,
            try usual.best(going: planner.direction, from: planner.time, length: length, maxRides: .max).isEmpty
        {
            searcher = try planner.searcher(by: longer)
        } else {
            searcher = usual
        }
    }

    private var router: Router { searcher.router }
    private var direction: Direction { planner.direction }
    private var horizon: Int { planner.horizon }
    private var window: Int? { if case .window(let seconds) = planner.listing { seconds } else { nil } }

    func hint() throws -> String {
        let longestWalk = Notation.text(meters: router.footpaths.settings.maxMeters)
        guard router.maxRides > 0 else {
            return "no walk of up to \(longestWalk) joins the two places in time; leave out \(setting: .modes) to ride"
        }
        for (end, name) in [(searcher.origin, "start"), (searcher.destination, "destination")] {
            if let reason = try router.hintForNoStops(at: end) { return "at the \(name), \(reason)" }
        }
        let obstacle = try predictedObstacle()
        return try [obstacle, outlook(seeksCause: obstacle == nil)].compactMap { $0 }.joined(separator: "; ")
    }

    private func best(by other: Searcher? = nil, length: Int, maxRides: Int? = nil) throws -> [Choice] {
        try (other ?? searcher).best(going: direction, from: planner.time, length: length, maxRides: maxRides)
    }

    /// What a rider can do instead, and with `seeksCause`, what stands in the way.
    private func outlook(seeksCause: Bool) throws -> String {
        if let window, let found = try best(length: horizon).last {
            let verb = direction == .forward ? "leaves" : "arrives"
            return "no journey worth taking \(verb) within \(Notation.text(seconds: window)); "
                + "the best \(try planner.describe(found))"
        }
        if let found = try best(length: horizon, maxRides: .max).first {
            let transfers = found.rideCount - 1
            return "the journey takes \(transfers) \(transfers == 1 ? "transfer" : "transfers"); "
                + "allow that with \(setting: .maxTransfers, value: transfers)"
        }
        let none = "no journey lies within \(Notation.text(seconds: horizon))"
        let feedsOutOfService = try feedsOutOfService()
        let further = try best(length: horizon + QueryLimits.lookAhead).last
        let cause = try seeksCause ? ruleInTheWay(length: horizon + (further == nil ? QueryLimits.lookAhead : 0)) : nil
        let causes = feedsOutOfService + (cause.map { [$0] } ?? [])
        if let further {
            let nearest = "the \(direction == .forward ? "next" : "last") \(try planner.describe(further))"
            return (causes + [none, "\(nearest), which a longer \(setting: .horizon) takes in"]).joined(separator: "; ")
        }
        let times = direction.window(from: planner.time, length: horizon)
        // A board's hint says the same of the feed, and has a time to try.
        if cause == nil, !feedsOutOfService.isEmpty, direction == .forward,
            let hint = try router.hintForNoService(
                at: searcher.origin, during: times, listsArrivals: false, offersTime: true),
            feedsOutOfService.allSatisfy(hint.hasPrefix)
        {
            return hint
        }
        guard causes.isEmpty else { return causes.joined(separator: "; ") }
        guard seeksCause else { return none }
        if let reason = try router.hintForNoService(at: searcher.origin, during: times, listsArrivals: false) {
            return "at the start, \(reason)"
        }
        if let reason = try router.hintForNoService(at: searcher.destination, during: times, listsArrivals: true) {
            return "at the destination, \(reason)"
        }
        let limits =
            (router.options.modes.isEmpty ? [] : ["\(setting: .modes)"])
            + (router.options.usesWheelchair ? ["\(setting: .usesWheelchair)"] : [])
        let meters = router.footpaths.settings.maxMeters
        let remedies =
            (meters < WalkSettings.longestWalk ? ["try a longer \(setting: .maxWalk)"] : [])
            + (limits.isEmpty ? [] : ["leave out \(limits.joined(separator: " or "))"])
        return "no trips join the two places with walks of up to \(Notation.text(meters: meters))"
            + (remedies.isEmpty ? "" : "; " + remedies.joined(separator: ", or "))
    }

    /// Says which feeds at either end have expired or not begun.
    private func feedsOutOfService() throws -> [String] {
        let date = try router.timestamp(planner.time, at: planner.origin[0]).date
        let keys = (searcher.origin.walks + searcher.destination.walks).map { router.stops[$0.stop].key }
        return try keys.map(router.schedule.feeds.feed).uniqued(by: \.key).compactMap {
            $0.hint(ifOutOfServiceOn: date)
        }
    }

    /// What the predictions do to the journey that the schedule has. Nil without either.
    private func predictedObstacle() throws -> String? {
        guard router.timetable.hasChanges else { return nil }
        let scheduled = try best(by: planner.searcher(by: router.onSchedule), length: horizon)
        guard let found = scheduled.last(where: { planner.wait(for: $0) < window ?? .max }),
            try found.runs.compactMap({ $0.id }).contains(where: router.timetable.isChanged)
        else { return nil }
        return try "the timetable has a journey that \(planner.describe(found)), but "
            + (found.itinerary?.legs.compactMap(obstacle).first ?? "its trips are expected at other times or stops")
    }

    private func obstacle(to leg: Itinerary.Leg) throws -> String? {
        guard let run = try leg.run.id.map(router.timetable.run) else { return nil }
        let trip = "trip \"\(run.trip.id)\""
        guard run.state == .running else { return "\(trip) is \(run.state == .cancelled ? "cancelled" : "withdrawn")" }
        guard let skipped = [leg.boarding, leg.alighting].first(where: { run.calls[$0.position].isSkipped }) else {
            return nil
        }
        let stop = try router.stop(skipped.stop).row
        return "\(trip) skips \(stop.name ?? stop.id)"
    }

    /// The option or the rule of transfers.txt without which there is a journey within `length` seconds.
    private func ruleInTheWay(length: Int) throws -> String? {
        let unbanned =
            try router.network.rules.namesStops ? router.onSchedule.changingWalks { $0.liftsBans = true } : nil
        if let unbanned, let found = try best(by: planner.searcher(by: unbanned), length: length).last {
            let trips = try found.runs.map { "\"\(try unbanned.run($0).trip.id)\"" }
            return "transfers.txt forbids a change that the journey by trips \(trips.joined(separator: ", ")) needs"
        }
        func hasJourney(changing change: (inout JourneyOptions) -> Void) throws -> Bool {
            var options = router.options
            change(&options)
            return try Router.using(options, in: router.schedule) { other in
                // Without its modes, a name may fit several places, and then there is nothing to compare.
                guard let lifted = try? Planner(planner.query, router: other) else { return false }
                let walker = try other.changingWalks { $0.maxMeters = router.footpaths.settings.maxMeters }
                return try !best(by: lifted.searcher(by: walker), length: length).isEmpty
            }
        }
        if router.options.usesWheelchair, try hasJourney(changing: { $0.usesWheelchair = false }) {
            return "\(setting: .usesWheelchair) rules out a journey that uses steps, "
                + "or a trip or a stop marked as not accessible"
        }
        if !router.options.modes.isEmpty, try hasJourney(changing: { $0.modes = [] }) {
            return "\(setting: .modes) rules out a journey by another kind of vehicle"
        }
        return nil
    }
}
