import TransitModel
import TransitQuery
import TransitStore

extension Planner {
    /// Why there is no journey.
    func hint() throws -> String {
        guard !isAlreadyThere else { return "the start and the destination are the same place" }
        if mayWalkLonger, try best(from: time, length: horizon + Self.lookAhead, maxRides: .max).isEmpty {
            return try walking(upTo: Self.longestWalk).hint()
        }
        for (end, name) in [(origin, "start"), (destination, "destination")] {
            if let reason = try router.hintForNoStops(at: end) { return "at the \(name), \(reason)" }
        }
        let obstacle = try predictedObstacle()
        return try [obstacle, outlook(seeksCause: obstacle == nil)].compactMap { $0 }.joined(separator: "; ")
    }

    /// What a rider can do instead, and with `seeksCause`, what stands in the way.
    private func outlook(seeksCause: Bool) throws -> String {
        if let window, let found = try best(from: time, length: horizon).last {
            let verb = direction == .forward ? "leaves" : "arrives"
            return
                "no journey worth taking \(verb) within \(Notation.text(seconds: window)); "
                + "the best \(try describe(found))"
        }
        if let found = try best(from: time, length: horizon, maxRides: .max).first {
            let transfers = found.rideCount - 1
            return "the journey takes \(transfers) \(transfers == 1 ? "transfer" : "transfers"); "
                + "allow that with \(setting: .maxTransfers, value: transfers)"
        }
        let none = "no journey lies within \(Notation.text(seconds: horizon))"
        let feedsOutOfService = try feedsOutOfService()
        let further = try best(from: time, length: horizon + Self.lookAhead).last
        let cause = try seeksCause ? ruleInTheWay(length: horizon + (further == nil ? Self.lookAhead : 0)) : nil
        let causes = feedsOutOfService + (cause.map { [$0] } ?? [])
        if let further {
            let nearest = "the \(direction == .forward ? "next" : "last") \(try describe(further))"
            return (causes + [none, "\(nearest), which a longer \(setting: .horizon) takes in"]).joined(separator: "; ")
        }
        let times = direction.window(from: time, length: horizon)
        // A board's hint says the same of the feed, and has a time to try.
        if cause == nil, !feedsOutOfService.isEmpty, direction == .forward,
            let hint = try router.hintForNoService(at: origin, during: times, listsArrivals: false, offersTime: true),
            feedsOutOfService.allSatisfy(hint.hasPrefix)
        {
            return hint
        }
        guard causes.isEmpty else { return causes.joined(separator: "; ") }
        guard seeksCause else { return none }
        if let reason = try router.hintForNoService(at: origin, during: times, listsArrivals: false) {
            return "at the start, \(reason)"
        }
        if let reason = try router.hintForNoService(at: destination, during: times, listsArrivals: true) {
            return "at the destination, \(reason)"
        }
        let options = router.options
        let limits =
            (options.modes.isEmpty ? [] : ["\(setting: .modes)"])
            + (options.usesWheelchair ? ["\(setting: .usesWheelchair)"] : [])
        return
            "no trips join the two places with walks of up to "
            + "\(Notation.text(meters: router.footpaths.settings.maxMeters)); "
            + "try a longer \(setting: .maxWalk)"
            + (limits.isEmpty ? "" : ", or leave out \(limits.joined(separator: " or "))")
    }

    func describe(_ found: Itinerary) throws -> String {
        let itinerary = try tightened(found)
        let departure = try router.timestamp(itinerary.departsAt, at: origin.locations[0])
        let arrival = try router.timestamp(itinerary.arrivesAt, at: destination.locations[0])
        return "leaves at \(departure.shortText) and arrives at \(arrival.shortText)"
    }

    /// Says which feeds at either end have expired or not begun.
    private func feedsOutOfService() throws -> [String] {
        let date = try router.timestamp(time, at: origin.locations[0]).date
        let keys = (origin.walks + destination.walks).map { router.loader.stops[$0.stop].key }
        return try keys.map(router.schedule.feeds.feed).uniqued(by: \.key).compactMap {
            $0.hint(ifOutOfServiceOn: date)
        }
    }
}

extension Router {
    /// Nil where some vehicle calls within the Unix times.
    func hintForNoService(at end: JourneyEnd, during times: Range<Int>, listsArrivals: Bool, offersTime: Bool = false)
        throws -> String?
    {
        let board = DepartureBoard(
            at: try end.walks.map { try stop($0.stop) }, window: times, filter: loader.lines.filter,
            listsArrivals: listsArrivals, in: schedule)
        return try board.events(atLeast: 1).isEmpty ? board.hint(offeringAnotherTime: offersTime) : nil
    }

    func hintForNoRides(from origin: JourneyEnd, during times: Range<Int>) throws -> String {
        let reason = try hintForNoService(at: origin, during: times, listsArrivals: false)
        return "no ride fits in the window" + (reason.map { "; \($0)" } ?? "")
    }

    /// Nil unless the rider can get to no stop from the place.
    func hintForNoStops(at end: JourneyEnd) throws -> String? {
        guard end.walks.isEmpty else { return nil }
        guard case .point(let point) = end.locations[0] else {
            return "\(setting: .usesWheelchair) rules out every way to the street, "
                + "as each has steps or an entrance that is marked as not accessible"
        }
        func hasStops(changing change: (inout WalkSettings) -> Void) throws -> Bool {
            try !JourneyEnd([.point(point)], going: .forward, footpaths: changingWalks(change).footpaths).walks.isEmpty
        }
        let meters = footpaths.settings.maxMeters
        let (limit, remedy) = (Notation.text(meters: meters), "\(setting: .maxWalk) allows a longer walk")
        if footpaths.settings.avoidsSteps, try hasStops(changing: { $0.avoidsSteps = false }) {
            return "\(setting: .usesWheelchair) rules out the ways to the stops within \(limit), "
                + "as each has steps or an entrance that is marked as not accessible; \(remedy)"
        }
        if footpaths.streets != nil, try hasStops(changing: { $0.followsStreets = false }) {
            return "no stop is within \(limit) along the streets; \(remedy)"
        }
        let area = AreaSearch(schedule)
        if let (stop, distance) = try area.nearestStop(to: point, in: scope), distance <= meters {
            return "no entrance of \(stop.row.name ?? stop.row.id) is within \(limit); \(remedy)"
        }
        return try area.hintForNoStops(within: meters, of: point, in: scope) + "; \(remedy)"
    }
}

extension Notation {
    /// A duration as an option would give it: `90s`, `20m` or `24h`.
    static func text(seconds: Int) -> String {
        seconds % 60 != 0 ? "\(seconds)s" : seconds % 3600 != 0 ? "\(seconds / 60)m" : "\(seconds / 3600)h"
    }
}
