import TransitStore

/// A journey with rides, before its names are looked up.
struct Itinerary {
    /// One run, from one of its line's stops to a later one.
    struct Leg {
        let lane: Lane
        let day: ServiceDay
        /// Its place in the lane's arrays.
        let run: Int
        let from: LineStopIndex
        let to: LineStopIndex
        /// Whether the vehicle is that of the leg before.
        let staysSeated: Bool

        var boarding: LineStop { lane.line.stops[from] }
        var alighting: LineStop { lane.line.stops[to] }
        /// Unix time.
        var departsAt: Int { departure(at: from) }
        var arrivesAt: Int { arrival(at: to) }

        func arrival(at stop: LineStopIndex) -> Int {
            LaneView(lane, on: day, going: .forward).exitTime(rank: run, at: stop)
        }

        func departure(at stop: LineStopIndex) -> Int {
            LaneView(lane, on: day, going: .forward).entryTime(rank: run, at: stop)
        }
    }

    /// In the order that they are ridden. Never empty.
    let legs: [Leg]
    /// Unix times, with the walks at both ends.
    let departsAt: Int
    let arrivesAt: Int

    var rideCount: Int { legs.count { !$0.staysSeated } }

    /// The Unix time at which a search in that direction sets out on it.
    func start(going direction: Direction) -> Int {
        direction == .forward ? departsAt : arrivesAt
    }

    func end(going direction: Direction) -> Int {
        start(going: direction.reversed)
    }
}

extension Search {
    /// Follows the boardings back from an arrival to where the search set out. `time` is when it ends, on foot.
    func itinerary(endingWith arrival: Arrival, at time: Int, in lineTable: LineTable) -> Itinerary {
        var legs: [Itinerary.Leg] = []
        var boarding = boardings[arrival.boarding]
        var exit = arrival.exit
        var leavesSeated = false
        while true {
            let lane = lineTable.lanes[boarding.lane.lane]
            let view = LaneView(lane, on: boarding.lane.day, going: direction)
            let entersSeated = if case .seated = boarding.source { true } else { false }
            legs.append(
                Itinerary.Leg(
                    lane: lane, day: boarding.lane.day, run: view.run(rank: boarding.rank),
                    from: min(boarding.entry, exit), to: max(boarding.entry, exit),
                    staysSeated: direction == .forward ? entersSeated : leavesSeated))
            leavesSeated = entersSeated
            switch boarding.source {
            case .seated(let earlier, let link):
                (boarding, exit) = (boardings[earlier], link)
            case .change(let earlier):
                (boarding, exit) = (boardings[arrivals[earlier].boarding], arrivals[earlier].exit)
            case .start:
                let start = view.entryTime(rank: boarding.rank, at: boarding.entry) - boarding.walked
                return direction == .forward
                    ? Itinerary(legs: legs.reversed(), departsAt: start, arrivesAt: time)
                    : Itinerary(legs: legs, departsAt: -time, arrivesAt: -start)
            }
        }
    }
}
