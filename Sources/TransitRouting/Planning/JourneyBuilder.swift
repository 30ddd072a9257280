import TransitModel
import TransitQuery
import TransitStore
import TransitStreets

/// Looks up the names of what a search found, and puts the walks between its rides.
struct JourneyBuilder {
    let router: Router
    let origin: JourneyEnd
    var destination: JourneyEnd
    let listsStops: Bool
    let tracesLegs: Bool

    private var access: WheelchairAccess { WheelchairAccess(router: router) }

    func journey(_ walk: DirectWalk, at start: Int) throws -> Journey {
        let leg = try self.walk(from: walk.from, to: walk.to, start: start, end: start + walk.seconds)
        let stepFree =
            try [
                leg.walkKind == .straight ? .unknown : .yes, access.ofEnds(from: walk.from, to: walk.to),
                access.ofWalk(from: walk.from, to: walk.to, within: walk.seconds),
            ] as [StepFree]
        return Journey(legs: [leg], stepFree: StepFree(all: stepFree))
    }

    func journey(_ itinerary: Itinerary) throws -> Journey {
        let (first, last) = (itinerary.legs[0], itinerary.legs[itinerary.legs.count - 1])
        var legs: [Journey.Leg] = []
        var stepFree = try access.ofRides(in: itinerary)
        func addWalk(from: Location, to: Location, start: Int, end: Int) throws {
            legs.append(try walk(from: from, to: to, start: start, end: end))
            stepFree.append(try access.ofWalk(from: from, to: to, within: end - start))
        }
        let start = origin.location(walkingTo: first.boarding.stop)
        let end = destination.location(walkingTo: last.alighting.stop)
        stepFree.append(
            try access.ofEnds(from: start ?? .stop(first.boarding.stop), to: end ?? .stop(last.alighting.stop)))
        if let start {
            try addWalk(from: start, to: .stop(first.boarding.stop), start: itinerary.departsAt, end: first.departsAt)
        }
        for (leg, next) in zip(itinerary.legs, itinerary.legs.dropFirst()) {
            let isApart = leg.alighting.stop != next.boarding.stop
            legs.append(try ride(leg, goingOnTo: isApart && next.staysSeated ? next : nil))
            if isApart, !next.staysSeated { legs.append(try change(from: leg, to: next)) }
        }
        legs.append(try ride(last, goingOnTo: nil))
        if let end {
            try addWalk(from: .stop(last.alighting.stop), to: end, start: last.arrivesAt, end: itinerary.arrivesAt)
        }
        return Journey(legs: legs, stepFree: StepFree(all: stepFree))
    }

    /// transfers.txt may allow a change in less time than its walk would take. The walk then fills the time there is.
    private func change(from before: Itinerary.Leg, to after: Itinerary.Leg) throws -> Journey.Leg {
        let (from, to) = (Location.stop(before.alighting.stop), Location.stop(after.boarding.stop))
        let end = try router.footpaths.ways.way(from: from, to: to).map { before.arrivesAt + $0.seconds }
        return try walk(from: from, to: to, start: before.arrivesAt, end: min(end ?? .max, after.departsAt))
    }

    private func walk(from: Location, to: Location, start: Int, end: Int) throws -> Journey.Leg {
        var leg = try Journey.Leg(
            mode: .walk, from: waypoint(from), to: waypoint(to), departsAt: router.timestamp(start, at: from),
            arrivesAt: router.timestamp(end, at: to))
        guard let (exit, entry) = try router.footpaths.ways.way(from: from, to: to)?.openPart else {
            leg.walkKind = .pathways
            return leg
        }
        leg.exit = try exit == from ? nil : entrance(at: exit)
        leg.entrance = try entry == to ? nil : entrance(at: entry)
        // The ways between a platform and its door are drawn as straight lines.
        let stops = router.stops
        let before = exit == from ? [] : [from, exit].compactMap(stops.position(of:))
        let after = entry == to ? [] : [entry, to].compactMap(stops.position(of:))
        if let route = try router.footpaths.streets?.route(from: exit, to: entry, withPath: tracesLegs) {
            let indoors = [before, after].reduce(0.0) { $0 + ($1.count == 2 ? $1[0].distance(to: $1[1]) : 0) }
            (leg.walkKind, leg.streetDistance) = (.streets, route.meters + indoors)
            leg.track = route.path.map { Array(before.dropLast()) + $0 + Array(after.dropFirst()) }
        } else {
            leg.walkKind = .straight
            if exit != from || entry != to {
                let corners = [from, exit, entry, to].uniqued().compactMap(stops.position(of:))
                leg.streetDistance = zip(corners, corners.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) }
                leg.track = tracesLegs ? corners : nil
            }
        }
        return leg
    }

    /// Nil where a station has no entrances, and its own position stands for one.
    private func entrance(at door: Location) throws -> Stop? {
        try waypoint(door).stop.flatMap { $0.locationType == LocationType.entrance.rawValue ? $0 : nil }
    }

    /// Legs always join up. So where the vehicle goes on as `next` from another stop, this leg takes the rider there.
    private func ride(_ leg: Itinerary.Leg, goingOnTo next: Itinerary.Leg?) throws -> Journey.Leg {
        var (ride, route) = try router.ride(on: leg)
        ride.staysSeated = leg.staysSeated
        var passed = try (leg.from.advanced(by: 1)..<leg.to).map {
            try stopOnTheWay(
                leg.line.stops[$0].stop, arrival: leg.run.arrival(at: $0), departure: leg.run.departure(at: $0))
        }
        var (end, arrival) = (leg.alighting.stop, leg.arrivesAt)
        if let next {
            passed.append(try stopOnTheWay(end, arrival: arrival, departure: arrival))
            (end, arrival) = (next.boarding.stop, min(max(arrival, next.run.arrival(at: next.from)), next.departsAt))
        }
        ride.stopsBetween = passed.map { $0.stop }
        ride.stops = listsStops ? passed : nil
        let (from, to) = (Location.stop(leg.boarding.stop), Location.stop(end))
        var built = try Journey.Leg(
            mode: route?.mode ?? .other, from: waypoint(from), to: waypoint(to),
            departsAt: router.timestamp(leg.departsAt, at: from), arrivesAt: router.timestamp(arrival, at: to))
        built.ride = ride
        if tracesLegs, let track = try router.track(of: leg) {
            built.track = track + (next == nil ? [] : [built.to.coordinate].compactMap { $0 })
        }
        return built
    }

    private func stopOnTheWay(_ stop: StopIndex, arrival: Int, departure: Int) throws -> Journey.StopOnTheWay {
        try Journey.StopOnTheWay(
            stop: router.stop(stop).row, arrivesAt: router.timestamp(arrival, at: .stop(stop)),
            departsAt: router.timestamp(max(arrival, departure), at: .stop(stop)))
    }

    private func waypoint(_ location: Location) throws -> Journey.Waypoint {
        switch location {
        case .stop(let stop): Journey.Waypoint(try router.stop(stop).row)
        case .point(let point): Journey.Waypoint(point)
        }
    }
}

extension Journey {
    fileprivate init(legs: [Leg], stepFree: StepFree) {
        self.init(departsAt: legs[0].departsAt, arrivesAt: legs[legs.count - 1].arrivesAt, legs: legs)
        self.stepFree = stepFree
    }
}
