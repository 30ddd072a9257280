import TransitModel
import TransitQuery

/// Weighs an itinerary as a rider would, after making its changes as easy as its vehicles allow.
///
/// A second of riding is the unit. Walking counts twice, and waiting one and a half times.
struct EffortScale {
    /// A journey is clearly easier than another where it has this many seconds less of effort.
    static let leastSaving: Int = 4 * 60
    /// In metres. Nobody minds a walk up to this long.
    static let easyWalk: Double = 400
    /// At a slower pace, a walk counts twice from this many seconds on. Sparing the first keeps short changes possible.
    private static let unhurriedSeconds: Int = 120
    /// What each ride adds, or on a long journey, a twentieth of its length.
    private static let leastForRide: Int = 5 * 60
    /// A change that leaves less than this after its walk is tight. Half are missed with none left, and an eighth with half.
    private static let safeChange: Int = 5 * 60
    /// A wait up to this long for the next vehicle is no risk, and none counts for more than the longest.
    private static let waitsIfMissed: ClosedRange<Int> = 15 * 60...12 * 3600
    /// How many of the best pairs of stops are tried for a change.
    private static let mostPairsTried: Int = 8

    let builder: JourneyBuilder

    private var router: Router { builder.router }

    func choice(_ found: Itinerary) throws -> Choice {
        var itinerary = found
        for place in found.changes { try easeChange(before: place, in: &itinerary) }
        var choice = try weighed(itinerary)
        if choice.risk > 0, let direct = stayingAboard(itinerary) { choice.stayingAboard = [try weighed(direct)] }
        return choice
    }

    func weighed(_ itinerary: Itinerary) throws -> Choice {
        let legs = itinerary.legs
        var choice = Choice(
            departsAt: itinerary.departsAt, arrivesAt: itinerary.arrivesAt, effort: 0, runs: legs.map { $0.run },
            rideCount: itinerary.rideCount, itinerary: itinerary
        ) { [builder] in try builder.journey(itinerary) }
        for place in itinerary.changes {
            let (before, after) = (legs[place - 1], legs[place])
            let (change, between) = (try change(from: before, to: after), after.departsAt - before.arrivesAt)
            let walk = min(change?.walk.seconds ?? 0, between)
            choice.secondsOnFoot += walk
            choice.effort += (between - walk) / 2
            if between - walk > choice.longestWait.count {
                choice.longestWait = before.arrivesAt + walk..<after.departsAt
            }
            // At a timed change, the second vehicle waits.
            guard between - walk < Self.safeChange,
                change?.seconds != 0 || router.footpaths.settings.transferSeconds == 0
            else { continue }
            let loss = max(0, try waitIfMissed(after) - Self.waitsIfMissed.lowerBound)
            let missing = Self.safeChange - (between - walk)
            choice.risk += loss * missing * missing / (2 * Self.safeChange * Self.safeChange)
        }
        choice.secondsOnFoot += endWalks(of: itinerary).reduce(0, +)
        choice.effort += choice.risk + choice.secondsOnFoot
        choice.effort += itinerary.rideCount * max(Self.leastForRide, choice.seconds / 20)
        return choice
    }

    /// Those that might find an easier journey: one that spares long walks, and one that also has time at each change.
    func slowerPaces(for choice: Choice) -> [Pace] {
        let margin = max(0, Self.safeChange - router.footpaths.settings.transferSeconds)
        let margins = (avoidableWalking(in: choice) > 0 ? [0] : []) + (choice.risk > 0 ? [margin] : [])
        return margins.map { Pace(easySeconds: Self.unhurriedSeconds, margin: $0) }
    }

    /// About how many seconds of its long walks nearer stops might spare.
    func avoidableWalking(in choice: Choice) -> Int {
        guard let itinerary = choice.itinerary else { return 0 }
        let pace = Pace(easySeconds: router.footpaths.settings.seconds(meters: Self.easyWalk), margin: 0)
        let legs = itinerary.legs
        let changes = itinerary.changes.map { place -> Int in
            let ends = [legs[place - 1].alighting, legs[place].boarding].compactMap { router.stops[$0.stop].position }
            return ends.count == 2 ? router.footpaths.settings.seconds(meters: ends[0].distance(to: ends[1])) : 0
        }
        let walking = (endWalks(of: itinerary) + changes).reduce(0) { $0 + pace.extraSeconds(walking: $1) }
        let unavoidable = [builder.origin, builder.destination].reduce(0) {
            $0 + pace.unavoidableSeconds(among: $1.walks)
        }
        // A walk that is given up saves its easy seconds too.
        return walking > unavoidable ? walking - unavoidable + pace.easySeconds / 2 : 0
    }

    func change(from before: Itinerary.Leg, to after: Itinerary.Leg) throws -> ChangesAtStop.Fixed? {
        try router.footpaths.change(
            from: before.run.vehicle, at: before.alighting.stop, to: after.run.vehicle, at: after.boarding.stop)
    }

    private func endWalks(of itinerary: Itinerary) -> [Int] {
        let (first, last) = (itinerary.legs[0], itinerary.legs[itinerary.legs.count - 1])
        return [first.departsAt - itinerary.departsAt, itinerary.arrivesAt - last.arrivesAt]
    }

    /// A search changes where that is soonest, though the same two vehicles may meet with less walking or more time elsewhere.
    private func easeChange(before place: Int, in itinerary: inout Itinerary) throws {
        var (before, after) = (itinerary.legs[place - 1], itinerary.legs[place])
        /// The walk counts twice, and so does each second that is missing from a safe change.
        func effort(walking seconds: Int, within between: Int) -> Int {
            seconds + max(0, Self.safeChange - (between - seconds))
        }
        guard let change = try change(from: before, to: after),
            case let known = effort(walking: change.walk.seconds, within: after.departsAt - before.arrivesAt), known > 0
        else { return }
        typealias Call = (index: LineStopIndex, point: SpacePoint, time: Int)
        func calls(of leg: Itinerary.Leg, among indexes: ClosedRange<LineStopIndex>, toBoard: Bool) -> [Call] {
            indexes.compactMap { index in
                let here = leg.line.stops[index]
                guard here.canEnter[toBoard ? .forward : .backward], let position = router.stops[here.stop].position
                else { return nil }
                return (
                    index, SpacePoint(position), toBoard ? leg.run.departure(at: index) : leg.run.arrival(at: index)
                )
            }
        }
        let exits = calls(
            of: before, among: before.from.advanced(by: 1)...before.run.dated.lane.stretch.last, toBoard: false)
        let entries = calls(
            of: after, among: after.run.dated.lane.stretch.first...after.to.advanced(by: -1), toBoard: true)
        var pairs: [(effort: Int, between: Int, exit: LineStopIndex, entry: LineStopIndex)] = []
        for exit in exits {
            for entry in entries where exit.time <= entry.time {
                let seconds = router.footpaths.settings.seconds(meters: exit.point.meters(to: entry.point))
                let pair = (
                    effort(walking: seconds, within: entry.time - exit.time), entry.time - exit.time, exit.index,
                    entry.index
                )
                guard pair.0 < known, seconds <= pair.1 else { continue }
                pairs.insert(pair, at: pairs.partitionPoint { ($0.effort, pair.1) > (pair.0, $0.between) })
                if pairs.count > Self.mostPairsTried { pairs.removeLast() }
            }
        }
        for pair in pairs {
            (before.to, after.from) = (pair.exit, pair.entry)
            guard let other = try self.change(from: before, to: after), other.seconds <= pair.between,
                effort(walking: other.walk.seconds, within: pair.between) < known
            else { continue }
            itinerary.legs.replaceSubrange(place - 1...place, with: [before, after])
            return
        }
    }

    /// The seconds until the next vehicle from the same stop that goes as far.
    private func waitIfMissed(_ leg: Itinerary.Leg) throws -> Int {
        var wait = Self.waitsIfMissed.upperBound
        if leg.run.place + 1 < leg.run.dated.lane.times.count {
            wait = min(
                wait, LaneRun(dated: leg.run.dated, place: leg.run.place + 1).departure(at: leg.from) - leg.departsAt)
        }
        for visit in try router.lines.lines(at: leg.boarding.stop) where wait > Self.waitsIfMissed.lowerBound {
            let line = router.lines[visit.line]
            guard let entry = visit.entry.forward,
                line.stops(after: entry, going: .forward).contains(where: { $0.stop == leg.alighting.stop })
            else { continue }
            for day in router.lines.days(of: line, touching: leg.departsAt..<leg.departsAt + wait) {
                for dated in try router.lines.lanes(of: line.index, on: day) {
                    let view = LaneView(dated, going: .forward, since: leg.departsAt)
                    let rank = view.firstRank(at: entry, from: 1, before: view.runCount)
                    if rank < view.runCount { wait = min(wait, view.entryTime(rank: rank, at: entry)) }
                }
            }
        }
        return wait
    }

    /// Nil unless a vehicle that the rider leaves goes on to the destination, with no longer a walk from there.
    private func stayingAboard(_ itinerary: Itinerary) -> Itinerary? {
        let longestWalk = max(endWalks(of: itinerary)[1], router.footpaths.settings.seconds(meters: Self.easyWalk))
        for place in itinerary.changes {
            var direct = itinerary
            direct.legs.removeSubrange(place...)
            direct.arrivesAt = .max
            let leg = itinerary.legs[place - 1]
            for exit in leg.run.dated.lane.stretch.stops(from: leg.to.advanced(by: 1), going: .forward) {
                let here = leg.line.stops[exit]
                guard here.canEnter.backward, let walk = builder.destination.seconds(to: here.stop),
                    walk <= longestWalk,
                    leg.run.arrival(at: exit) + walk < direct.arrivesAt
                else { continue }
                (direct.legs[place - 1].to, direct.arrivesAt) = (exit, leg.run.arrival(at: exit) + walk)
            }
            if direct.arrivesAt < .max { return direct }
        }
        return nil
    }
}
