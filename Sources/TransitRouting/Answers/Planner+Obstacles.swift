import TransitModel
import TransitQuery
import TransitStore

// Finds why there is no journey by asking again with one constraint lifted.
extension Planner {
    /// What the predictions do to the journey that the timetable has. Nil without either.
    func predictedObstacle() throws -> String? {
        guard router.timetable.hasChanges else { return nil }
        return try router.onSchedule { try obstacle(toJourneyOf: Planner(query, router: $0)) }
    }

    private func obstacle(toJourneyOf planner: Planner) throws -> String? {
        let scheduled = try planner.best(from: time, length: horizon).map(planner.tightened)
        guard let found = scheduled.last(where: { secondsUntil($0) < window ?? .max }),
            try found.legs.compactMap(\.runID).contains(where: router.timetable.isChanged)
        else { return nil }
        let reason = try found.legs.compactMap { try planner.obstacle(to: $0, in: router.timetable) }.first
        return "the timetable has a journey that \(try planner.describe(found)), but "
            + (reason ?? "its trips are expected at other times or stops")
    }

    /// The option or the rule of transfers.txt without which there is a journey within `length` seconds.
    func ruleInTheWay(length: Int) throws -> String? {
        func journey(by planner: Planner) throws -> Itinerary? { try planner.best(from: time, length: length).last }
        func ban(in scheduled: Router) throws -> String? {
            let planner = try Planner(query, router: scheduled.changingWalks { $0.liftsBans = true })
            guard let found = try journey(by: planner) else { return nil }
            let trips = try found.legs.map { "\"\(try scheduled.run(of: $0).trip.id)\"" }
            return "transfers.txt forbids a change that the journey by trips \(trips.joined(separator: ", ")) needs"
        }
        if router.loader.rules.loaded.namesStops,
            let reason = try router.timetable.hasChanges ? router.onSchedule(ban) : ban(in: router)
        {
            return reason
        }
        if router.options.usesWheelchair,
            try router.onSchedule(
                changing: { $0.usesWheelchair = false }, { try journey(by: Planner(query, router: $0)) }) != nil
        {
            return "\(setting: .usesWheelchair) rules out a journey that uses steps, "
                + "or a trip or a stop marked as not accessible"
        }
        // Without its modes, a name may fit several places, and then there is nothing to compare.
        if !router.options.modes.isEmpty,
            try router.onSchedule(
                changing: { $0.modes = [] }, { try (try? Planner(query, router: $0)).flatMap(journey) }) != nil
        {
            return "\(setting: .modes) rules out a journey by another kind of vehicle"
        }
        return nil
    }

    private func obstacle(to leg: Itinerary.Leg, in changed: Timetable) throws -> String? {
        guard let run = try leg.runID.map(changed.run) else { return nil }
        let trip = "trip \"\(run.trip.id)\""
        guard run.state == .running else { return "\(trip) is \(run.state == .cancelled ? "cancelled" : "withdrawn")" }
        guard let skipped = [leg.boarding, leg.alighting].first(where: { run.calls[$0.position].isSkipped }) else {
            return nil
        }
        let stop = try router.stop(skipped.stop).row
        return "\(trip) skips \(stop.name ?? stop.id)"
    }
}

extension Itinerary.Leg {
    fileprivate var runID: RunID? { lane.id(ofRun: run, on: day) }
}
