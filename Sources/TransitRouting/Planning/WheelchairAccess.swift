import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// What the feeds say of making a journey in a wheelchair.
struct WheelchairAccess {
    let router: Router

    private var ways: WayFinder { router.footpaths.ways }

    /// Of the trips of an itinerary, the stops where the rider gets on or off, and the changes between them.
    func ofRides(in itinerary: Itinerary) throws -> [StepFree] {
        let (legs, stops) = (itinerary.legs, router.stops)
        var parts = try legs.map { StepFree(code: try router.timetable.wheelchairAccessible(router.run($0.run))) }
        parts += [legs[0].boarding, legs[legs.count - 1].alighting].map { stops[$0.stop].wheelchairAccess }
        for (before, after) in zip(legs, legs.dropFirst()) where !after.staysSeated {
            let (from, to) = (before.alighting.stop, after.boarding.stop)
            parts += [stops[from].wheelchairAccess, stops[to].wheelchairAccess]
            parts.append(try ofChange(from: from, to: to, within: after.departsAt - before.arrivesAt))
        }
        return parts
    }

    /// Whether there is a way without steps from the street to where a journey begins, and back from where it ends.
    func ofEnds(from start: Location, to end: Location) throws -> StepFree {
        try ways.canSetOut(from: start, going: .forward, avoidsSteps: true)
            && ways.canSetOut(from: end, going: .backward, avoidsSteps: true) ? .yes : .no
    }

    /// Only pathways, entrances and stored streets can speak against a walk.
    func ofWalk(from start: Location, to end: Location, within seconds: Int) throws -> StepFree {
        guard let way = try ways.way(from: start, to: end, avoidsSteps: true),
            try way.seconds <= max(seconds, ways.way(from: start, to: end)?.seconds ?? 0)
        else { return .no }
        guard let (exit, entry) = way.openPart else { return .yes }
        guard try router.footpaths.streets?.route(from: exit, to: entry)?.isStepFree != false else { return .no }
        return StepFree(all: [ofWay(between: start, door: exit), ofWay(between: end, door: entry)])
    }

    /// Says which of some feeds give a rider in a wheelchair nothing to go by. Nil for other riders.
    func hint(forFeedsNamed names: Set<String>) throws -> String? {
        guard router.options.usesWheelchair else { return nil }
        let tables = router.schedule.tables
        let gaps = try router.scope.feeds.filter { names.contains($0.name) }.compactMap { feed -> String? in
            let unmarked =
                try (tables.stops.marksWheelchairAccess(in: feed.key) ? [] : ["stops"])
                + (tables.trips.marksWheelchairAccess(in: feed.key) ? [] : ["trips"])
            guard !unmarked.isEmpty else { return nil }
            let subject = router.scope.feeds.count > 1 ? "feed \"\(feed.name)\"" : "the feed"
            return "\(subject) does not say which \(unmarked.joined(separator: " or ")) take a wheelchair"
        }
        return gaps.isEmpty ? nil : gaps.joined(separator: ", and ") + ", so ask the agency before you go"
    }

    /// With no pathways, only a mark on the door says that no steps lie behind it.
    private func ofWay(between place: Location, door: Location) -> StepFree {
        let stops = router.stops
        guard place != door, case .stop(let platform) = place, case .stop(let door) = door, !stops[platform].hasPathways
        else { return .yes }
        return stops[door].wheelchairAccess == .yes ? .yes : .unknown
    }

    /// Where a platform's pathways lead to no entrance, a walk from there leaves out its lifts.
    private func ofChange(from: StopIndex, to: StopIndex, within seconds: Int) throws -> StepFree {
        let stops = router.stops
        if from != to, [from, to].contains(where: { stops[$0].hasPathways && !stops[$0].isIndoors }),
            try ways.way(from: .stop(from), to: .stop(to))?.openPart != nil
        {
            return .unknown
        }
        return try ofWalk(from: .stop(from), to: .stop(to), within: seconds)
    }
}
