import TransitModel
import TransitQuery

/// Looks up the names of what a search found, and puts the walks between its rides.
struct JourneyBuilder {
    let router: Router
    let origin: Terminus
    let destination: Terminus

    func journey(_ walk: DirectWalk, at start: Int) throws -> Journey {
        Journey(legs: [try self.walk(from: walk.from, to: walk.to, start: start, end: start + walk.seconds)])
    }

    func journey(_ itinerary: Itinerary) throws -> Journey {
        let (first, last) = (itinerary.stretches[0], itinerary.stretches[itinerary.stretches.count - 1])
        var legs: [Journey.Leg] = []
        if let anchor = origin.access(to: first.firstStop)?.anchor, anchor.stop != first.firstStop {
            legs.append(
                try walk(from: anchor, to: .stop(first.firstStop), start: itinerary.departsAt, end: first.departsAt))
        }
        legs.append(try ride(first))
        for (before, stretch) in zip(itinerary.stretches, itinerary.stretches.dropFirst()) {
            if !stretch.staysSeated, before.lastStop != stretch.firstStop {
                legs.append(try change(from: before, to: stretch))
            }
            legs.append(try ride(stretch))
        }
        if let anchor = destination.access(to: last.lastStop)?.anchor, anchor.stop != last.lastStop {
            legs.append(
                try walk(from: .stop(last.lastStop), to: anchor, start: last.arrivesAt, end: itinerary.arrivesAt))
        }
        return Journey(legs: legs)
    }

    /// transfers.txt may allow a change in less time than its walk would take. The walk then fills the time there is.
    private func change(from before: Itinerary.Stretch, to after: Itinerary.Stretch) throws -> Journey.Leg {
        let stops = router.network.stops
        let seconds = router.network.settings.walkSeconds(
            from: stops[before.lastStop].position, to: stops[after.firstStop].position)
        return try walk(
            from: .stop(before.lastStop), to: .stop(after.firstStop), start: before.arrivesAt,
            end: min(before.arrivesAt + seconds, after.departsAt))
    }

    private func walk(from: Terminus.Anchor, to: Terminus.Anchor, start: Int, end: Int) throws -> Journey.Leg {
        try Journey.Leg(
            mode: .walk, from: waypoint(from), to: waypoint(to), departsAt: router.timestamp(start, at: from),
            arrivesAt: router.timestamp(end, at: to), ride: nil)
    }

    private func ride(_ stretch: Itinerary.Stretch) throws -> Journey.Leg {
        var (ride, route) = try stretch.ride(in: router.schedule)
        ride.staysSeated = stretch.staysSeated
        ride.stopsBetween = try stretch.line.calls[stretch.from + 1..<stretch.to].map { try router.stop($0.stop).row }
        let (from, to) = (Terminus.Anchor.stop(stretch.firstStop), Terminus.Anchor.stop(stretch.lastStop))
        return try Journey.Leg(
            mode: route?.mode ?? .other, from: waypoint(from), to: waypoint(to),
            departsAt: router.timestamp(stretch.departsAt, at: from),
            arrivesAt: router.timestamp(stretch.arrivesAt, at: to), ride: ride)
    }

    private func waypoint(_ anchor: Terminus.Anchor) throws -> Journey.Waypoint {
        switch anchor {
        case .stop(let stop): Journey.Waypoint(try router.stop(stop).row)
        case .point(let point): Journey.Waypoint(point)
        }
    }
}

extension Journey {
    fileprivate init(legs: [Leg]) {
        self.init(departsAt: legs[0].departsAt, arrivesAt: legs[legs.count - 1].arrivesAt, legs: legs)
    }
}
