import TransitModel
import TransitQuery
import TransitRealtime

// Finds why there is no journey by asking again with one constraint lifted.
extension Planner {
    /// What the predictions do to the journey that the timetable has. Nil without either.
    func predictedObstacle() throws -> String? {
        guard let overlay = router.network.live.overlay else { return nil }
        let planner = try variant(on: .timetable)
        let scheduled = try planner.best(from: time, length: horizon).map(planner.tightened)
        guard let found = scheduled.last(where: { offset($0) < window ?? .max }),
            found.stretches.contains(where: { overlay.hasUpdate(for: $0.runID) })
        else { return nil }
        let reason = try found.stretches.compactMap { try planner.obstacle(to: $0, in: overlay) }.first
        return "the timetable has a journey that \(try planner.describe(found)), but "
            + (reason ?? "its trips are expected at other times or stops")
    }

    /// The option or the rule of transfers.txt without which there is a journey within `length` seconds.
    func ruleInTheWay(length: Int) throws -> String? {
        func journey(by planner: Planner) throws -> Itinerary? { try planner.best(from: time, length: length).last }
        if router.network.rules.hasRules, let found = try journey(by: variant(on: .timetableWithoutBans)) {
            let trips = try found.stretches.map { "\"\(try router.schedule.trip($0.runID.tripKey).id)\"" }
            return "transfers.txt forbids a change that the journey by trips \(trips.joined(separator: ", ")) needs"
        }
        if query.options.usesWheelchair, try journey(by: variant(on: .timetable) { $0.usesWheelchair = false }) != nil {
            return "--wheelchair rules out a journey that uses a trip or a stop marked as not accessible"
        }
        // Without its modes, a name may fit several places, and then there is nothing to compare.
        if !query.options.modes.isEmpty, let planner = try? variant(on: .timetable, { $0.modes = [] }),
            try journey(by: planner) != nil
        {
            return "--mode rules out a journey by another kind of vehicle"
        }
        return nil
    }

    private func variant(on basis: Router.Basis, _ change: (inout JourneyOptions) -> Void = { _ in }) throws -> Planner
    {
        var query = query
        change(&query.options)
        return try Planner(query, router: Router(query.options, on: basis, in: router.schedule))
    }

    private func obstacle(to stretch: Itinerary.Stretch, in overlay: RealtimeOverlay) throws -> String? {
        guard let live = try overlay.liveRun(stretch.runID) else { return nil }
        let trip = "trip \"\(try router.schedule.trip(stretch.runID.tripKey).id)\""
        guard live.state == .running else {
            return "\(trip) is \(live.state == .cancelled ? "cancelled" : "withdrawn")"
        }
        let ends = [stretch.from, stretch.to].map { stretch.line.calls[$0] }
        guard let call = ends.first(where: { live.predictions[$0.position].isSkipped }) else { return nil }
        let stop = try router.stop(call.stop).row
        return "\(trip) skips \(stop.name ?? stop.id)"
    }
}

extension Itinerary.Stretch {
    /// For a stretch of a scheduled run.
    fileprivate var runID: RunID { RunID(lane.runs[run], on: day.date) }
}
