import TransitStore

/// A journey with rides, before its names are looked up. It points into a `LineTable`, so it must not outlive its query.
struct Itinerary {
    /// One run, from one of its line's stops to a later one.
    struct Leg {
        let run: LaneRun
        var from: LineStopIndex
        var to: LineStopIndex
        /// Whether the vehicle is that of the leg before.
        var staysSeated: Bool

        var line: Line { run.dated.line }
        var boarding: LineStop { line.stops[from] }
        var alighting: LineStop { line.stops[to] }
        /// Unix time.
        var departsAt: Int { run.departure(at: from) }
        var arrivesAt: Int { run.arrival(at: to) }
    }

    /// In the order that they are ridden. Never empty.
    var legs: [Leg]
    /// Unix times, with the walks at both ends.
    var departsAt: Int
    var arrivesAt: Int

    var rideCount: Int { legs.count { !$0.staysSeated } }
    /// The places of the legs that begin with a change of vehicle.
    var changes: [Int] { legs.indices.dropFirst().filter { !legs[$0].staysSeated } }

    /// The Unix time at which a search in that direction sets out on it.
    func start(going direction: Direction) -> Int {
        direction == .forward ? departsAt : arrivesAt
    }

    func end(going direction: Direction) -> Int {
        start(going: direction.reversed)
    }
}

extension Search {
    /// Follows the boardings back from an arrival at the target to where the search set out.
    func itinerary(endingWith arrival: Arrival) -> Itinerary {
        var legs: [Itinerary.Leg] = []
        var (boarding, exit) = (boardings[arrival.boarding], arrival.exit)
        var leavesSeated = false
        while true {
            let view = LaneView(boarding.lane, going: direction, since: terms.start)
            let entersSeated = if case .seated = boarding.source { true } else { false }
            legs.append(
                Itinerary.Leg(
                    run: view.run(rank: boarding.rank), from: min(boarding.entry, exit), to: max(boarding.entry, exit),
                    staysSeated: direction == .forward ? entersSeated : leavesSeated))
            leavesSeated = entersSeated
            switch boarding.source {
            case .seated(let earlier, let link):
                (boarding, exit) = (boardings[earlier], link)
            case .change(let earlier):
                (boarding, exit) = (boardings[arrivals[earlier].boarding], arrivals[earlier].exit)
            case .start:
                let first = view.entryTime(rank: boarding.rank, at: boarding.entry) - boarding.walked
                let last = arrival.time + (secondsToTarget[arrival.stop] ?? 0)
                return direction == .forward
                    ? Itinerary(legs: legs.reversed(), departsAt: terms.start + first, arrivesAt: terms.start + last)
                    : Itinerary(legs: legs, departsAt: terms.start - last, arrivesAt: terms.start - first)
            }
        }
    }
}
