import TransitQuery

/// One run of RAPTOR (Delling, Pajor and Werneck, 2012). Round k finds the earliest arrivals with k rides: it rides
/// every line from the stops that the last round improved, then makes the changes from where those rides lead.
///
/// All times are the search's own; see `Direction`. Among ways that tie, it keeps the one with less walking.
struct Search {
    /// When a rider is ready to enter a vehicle at a stop.
    struct Label {
        var time: Int = .max
        /// Seconds on foot so far.
        var walked: Int = 0
        /// The index of the arrival that the rider changed from, or -1 at the start.
        var source: Int = -1
    }

    /// Entering one run.
    struct Boarding {
        enum Source {
            case label(Label)
            /// The index of the boarding whose vehicle goes on as this run.
            case seated(Int)
        }

        let line: Line
        let lane: Lane
        let day: ServiceDay
        let rank: Int
        /// Among the line's calls.
        let index: Int
        let source: Source
    }

    /// Leaving a vehicle.
    struct Arrival {
        let stop: Int
        let time: Int
        let walked: Int
        let rides: Int
        let boarding: Int
        /// Among the line's calls.
        let index: Int
    }

    /// The best so far at one stop. Arriving by vehicle is kept apart from being ready, since only it allows a walk.
    struct StopState {
        var arrivalTime: Int = .max
        var arrival: Int = -1
        var ready: Label = Label()
        /// The last round that had a reason to enter vehicles here.
        var markedFor: Int = 0
        /// Seconds on foot to the target, or -1 where it is too far.
        var toTarget: Int = -1
    }

    /// A change whose time depends on the vehicle that is entered.
    struct Offer {
        /// Its time is that of the arrival.
        let label: Label
        let cases: [Changes.Case]
    }

    struct VehicleAtStop: Hashable {
        let stop: Int
        let vehicle: Vehicle
    }

    struct LaneOnDay: Hashable {
        let lane: ObjectIdentifier
        let day: ServiceDay
    }

    let network: Network
    let direction: Direction
    let days: SearchDays

    /// The latest time that is still of use.
    var limit: Int
    var round: Int = 0
    var states: [StopState] = []
    var boardings: [Boarding] = []
    /// In order of rides.
    var arrivals: [Arrival] = []
    /// Where this round's arrivals begin.
    var firstOfRound: Int = 0
    /// The stops that the next round starts from.
    var marked: [Int] = []
    var offers: [Int: [Offer]] = [:]
    /// The index of the best arrival of each vehicle, at the stops where rules tell vehicles apart.
    var vehicleArrivals: [VehicleAtStop: Int] = [:]
    /// The runs that a rider has stayed seated into.
    var continued: Set<LaneOnDay> = []
    /// This round's best way to the target.
    var finish: (arrival: Arrival, time: Int, walked: Int)?

    /// - Parameters:
    ///   - start: The Unix time at which it sets out.
    ///   - length: How many seconds from there a journey may end, at most.
    init(
        _ network: Network, going direction: Direction, from source: Terminus, to target: Terminus?, start: Int,
        length: Int
    ) {
        self.network = network
        self.direction = direction
        days = SearchDays(window: direction.window(from: start, length: length), going: direction, in: network.schedule)
        limit = direction.sign * start + length
        makeRoom()
        for access in target?.access ?? [] { states[access.stop].toTarget = access.seconds }
        for access in source.access {
            improve(access.stop, to: Label(time: direction.sign * start + access.seconds, walked: access.seconds))
        }
    }

    /// The journeys to the target that no other beats on both time and rides, fewest rides first.
    @discardableResult
    mutating func run(maxRides: Int) throws -> [Itinerary] {
        var found: [Itinerary] = []
        while round < maxRides, !marked.isEmpty {
            round += 1
            firstOfRound = arrivals.count
            try rideLines()
            if let finish {
                found.append(itinerary(endingWith: finish.arrival, at: finish.time))
                // More rides are worth it only if they are sooner.
                limit = finish.time - 1
            }
            finish = nil
            if round < maxRides { try makeChanges() }
        }
        return found
    }

    /// The network numbers new stops whenever it reads.
    mutating func makeRoom() {
        states.grow(to: network.stops.count, with: StopState())
    }

    private func itinerary(endingWith arrival: Arrival, at time: Int) -> Itinerary {
        var stretches: [Itinerary.Stretch] = []
        var (boarding, exit) = (boardings[arrival.boarding], arrival.index)
        var cameSeated = false
        while true {
            let (from, to) = (min(boarding.index, exit), max(boarding.index, exit))
            let run = direction.index(boarding.rank, of: boarding.lane.entries.count)
            stretches.append(
                Itinerary.Stretch(
                    line: boarding.line, lane: boarding.lane, day: boarding.day, run: run, from: from, to: to,
                    staysSeated: direction == .backward && cameSeated))
            switch boarding.source {
            case .seated(let earlier):
                if direction == .forward { stretches[stretches.count - 1].staysSeated = true }
                boarding = boardings[earlier]
                exit = direction.reversed.index(0, of: boarding.line.calls.count)
                cameSeated = true
            case .label(let label) where label.source >= 0:
                (boarding, exit) = (boardings[arrivals[label.source].boarding], arrivals[label.source].index)
                cameSeated = false
            case .label(let label):
                let view = LaneView(boarding.lane, on: boarding.day, going: direction)
                let start = view.entryTime(rank: boarding.rank, at: boarding.index) - label.walked
                return direction == .forward
                    ? Itinerary(stretches: stretches.reversed(), departsAt: start, arrivesAt: time)
                    : Itinerary(stretches: stretches, departsAt: -time, arrivesAt: -start)
            }
        }
    }
}
