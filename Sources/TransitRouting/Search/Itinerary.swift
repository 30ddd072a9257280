import TransitQuery

/// A journey with rides, before its names are looked up.
struct Itinerary {
    /// One run from one of its line's calls to a later one.
    struct Stretch {
        let line: Line
        let lane: Lane
        let day: ServiceDay
        let run: Int
        /// Indexes of the line's calls.
        let from: Int
        let to: Int
        var staysSeated: Bool

        var firstStop: Int { line.calls[from].stop }
        var lastStop: Int { line.calls[to].stop }
        /// Unix time.
        var departsAt: Int { day.origin + lane.departure(of: run, at: from) }
        var arrivesAt: Int { day.origin + lane.arrival(of: run, at: to) }
    }

    /// In the order that they are ridden. Never empty.
    let stretches: [Stretch]
    /// Unix times, with the walks at both ends.
    let departsAt: Int
    let arrivesAt: Int

    var rides: Int { stretches.count { !$0.staysSeated } }

    /// The Unix time at which a search in that direction sets out on it.
    func start(going direction: Direction) -> Int {
        direction == .forward ? departsAt : arrivesAt
    }

    func end(going direction: Direction) -> Int {
        start(going: direction.reversed)
    }
}
