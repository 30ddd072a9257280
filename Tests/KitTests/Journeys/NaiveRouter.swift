import TransitKit

/// The rules of docs/journeys.md on a time-expanded graph, with a node for each call of each vehicle. It shares no code
/// with the router, and prunes nothing.
struct NaiveRouter {
    struct Event {
        let vehicle: Int
        let trip: RandomNetwork.Trip
        let day: Int
        let stop: Int
        let arrival: Int
        let departure: Int
        let canBoard: Bool
        let canAlight: Bool
        /// Its place among its trip's calls.
        let call: Int
        /// Whether the vehicle comes from an earlier call, and goes on to a later one, with no fall in time.
        let isReached: Bool
        let goesOn: Bool
    }

    enum Place {
        case stop(Int)
        case point(Coordinate)
    }

    /// Where a rider is in the open, so many seconds from a stop.
    private typealias Door = (position: Coordinate?, seconds: Int)

    struct Outcome: Hashable {
        let departure: Int
        let arrival: Int
        let rides: Int
    }

    let network: RandomNetwork
    let options: JourneyOptions
    /// Vehicle by vehicle, in the order of their calls.
    private(set) var events: [Event] = []
    /// For each event, where a rider who alights there can board.
    private var changes: [[Int]] = []
    /// For each event, where a rider who stays seated goes on as another trip.
    private var continuations: [[Int]] = []
    /// From each stop and entrance, the seconds to wherever pathways lead.
    private var alongPathways: [[Int: Int]] = []

    init(_ network: RandomNetwork, options: JourneyOptions, window: ClosedRange<Int>) {
        self.network = network
        self.options = options
        alongPathways = (0..<network.stops.count + network.entrances.count).map(secondsAlongPathways)
        let origins = network.dates.indices.map(network.origin)
        for trip in network.trips {
            let shifts =
                trip.frequency.map {
                    stride(from: $0.start, to: $0.end, by: $0.headway).map { $0 - trip.calls[0].departure }
                }
            for day in trip.days {
                for shift in shifts ?? [0] { add(trip, day: day, shift: origins[day] + shift, window: window) }
            }
        }
        changes = events.map { from in events.indices.filter { canChange(from: from, to: events[$0]) } }
        continuations = events.map { from in events.indices.filter { canStaySeated(from: from, into: events[$0]) } }
    }

    /// Seconds on foot from a place to a stop. Nil where it is too far.
    func walk(from place: Place, to stop: Int) -> Int? {
        switch place {
        case .point(let point): walk(from: [(point, 0)], to: doors(of: stop, isLeaving: false))
        case .stop(let named): members(of: named).compactMap { walk(from: $0, to: stop) }.min()
        }
    }

    func walk(from stop: Int, to place: Place) -> Int? {
        switch place {
        case .point(let point): walk(from: doors(of: stop, isLeaving: true), to: [(point, 0)])
        case .stop(let named): members(of: named).compactMap { walk(from: stop, to: $0) }.min()
        }
    }

    func directWalk(from origin: Place, to destination: Place) -> Int? {
        switch (origin, destination) {
        case (.point(let start), .point(let end)): walk(start, end)
        case (.stop(let named), _): members(of: named).compactMap { walk(from: $0, to: destination) }.min()
        case (_, .stop(let named)): members(of: named).compactMap { walk(from: origin, to: $0) }.min()
        }
    }

    func members(of stop: Int) -> [Int] {
        network.stops.indices.filter { $0 == stop || network.stops[$0].station == network.stops[stop].id }
    }

    /// Every journey with rides from a place, by the stop where its last ride ends.
    func journeys(from origin: Place) -> [Int: Set<Outcome>] {
        var found: [Int: Set<Outcome>] = [:]
        for (first, event) in events.enumerated() where event.canBoard {
            guard let walk = walk(from: origin, to: event.stop) else { continue }
            for (last, rides) in fewestRides(boarding: first) {
                let outcome = Outcome(departure: event.departure - walk, arrival: events[last].arrival, rides: rides)
                found[events[last].stop, default: []].insert(outcome)
            }
        }
        return found
    }

    func canChange(from: Event, to: Event) -> Bool {
        guard from.canAlight, to.canBoard, to.departure >= from.arrival else { return false }
        let (start, end) = (network.stops[from.stop], network.stops[to.stop])
        let walking = walk(from: from.stop, to: to.stop) ?? walkOfAnyLength(from: from.stop, to: to.stop)
        let ordinary = max(Int(options.transferTime.components.seconds), walking)
        let rules = network.rules.filter {
            $0.type < 4 && ($0.fromStop == start.id || $0.fromStop == start.station)
                && ($0.toStop == end.id || $0.toStop == end.station)
                && Self.fits(from.trip, route: $0.fromRoute, trip: $0.fromTrip)
                && Self.fits(to.trip, route: $0.toRoute, trip: $0.toTrip)
        }
        let ranked = rules.map { rule in
            let trips = [rule.fromTrip, rule.toTrip].count { !$0.isEmpty }
            let routes = [(rule.fromRoute, rule.fromTrip), (rule.toRoute, rule.toTrip)].count { $0 != "" && $1 == "" }
            let platforms = [rule.fromStop == start.id, rule.toStop == end.id].count { $0 }
            return (trips, routes, platforms, needed: [ordinary, 0, rule.seconds, .max][rule.type])
        }
        let needed = ranked.max(by: <)?.needed ?? (walk(from: from.stop, to: to.stop) == nil ? .max : ordinary)
        return to.departure - from.arrival >= needed
    }

    func walk(from: Int, to: Int) -> Int? {
        let (start, end) = (network.stops[from], network.stops[to])
        if let seconds = alongPathways[from][to] { return seconds }
        let isIndoors = [from, to].map { doorsIndoors(of: $0, isLeaving: true) != nil }
        let hasPathways = network.pathways.contains { !Set([$0.from, $0.to]).isDisjoint(with: [from, to]) }
        if start.station != nil, start.station == end.station,
            isIndoors == [false, false] || (isIndoors == [true, true] && !hasPathways)
        {
            return seconds(start.position, end.position)
        }
        return walk(from: doors(of: from, isLeaving: true), to: doors(of: to, isLeaving: false))
    }

    private func walk(from exits: [Door], to entries: [Door]) -> Int? {
        exits.flatMap { exit in
            entries.compactMap { entry in walk(exit.position, entry.position).map { exit.seconds + $0 + entry.seconds }
            }
        }.min()
    }

    private func walkOfAnyLength(from: Int, to: Int) -> Int {
        doors(of: from, isLeaving: true).flatMap { exit in
            doors(of: to, isLeaving: false).map { exit.seconds + seconds(exit.position, $0.position) + $0.seconds }
        }.min() ?? 0
    }

    private func doors(of stop: Int, isLeaving: Bool) -> [Door] {
        doorsIndoors(of: stop, isLeaving: isLeaving) ?? [(network.stops[stop].position, 0)]
    }

    /// Nil for a stop in the open.
    private func doorsIndoors(of index: Int, isLeaving: Bool) -> [Door]? {
        for isOutward in [isLeaving, !isLeaving] {
            let doors = network.entrances.enumerated().compactMap { number, entrance -> Door? in
                let door = network.stops.count + number
                return (isOutward ? alongPathways[index][door] : alongPathways[door][index]).map {
                    (entrance.position, $0)
                }
            }
            if !doors.isEmpty { return doors }
        }
        let stop = network.stops[index]
        let entrances = network.entrances.filter { $0.station == stop.station ?? stop.id }
        guard !entrances.isEmpty else { return nil }
        if stop.isStation { return members(of: index).count > 1 ? [] : nil }
        return entrances.map { ($0.position, seconds(stop.position, $0.position)) }
    }

    private func secondsAlongPathways(from: Int) -> [Int: Int] {
        var best = [from: 0]
        for _ in network.pathways {
            for way in network.pathways {
                if let before = best[way.from] { best[way.to] = min(best[way.to] ?? .max, before + way.seconds) }
            }
        }
        return best
    }

    /// By the event where the rider alights.
    private func fewestRides(boarding first: Int) -> [Int: Int] {
        var rides: [Int: Int] = [:]
        var left: Set<Int> = []
        var boarded = [first]
        for count in 1...options.maxTransfers + 1 {
            var next: [Int] = []
            while let index = boarded.popLast() {
                guard events[index].goesOn, left.insert(index).inserted else { continue }
                let reached = index + 1
                if events[reached].canAlight {
                    rides[reached] = count
                    next += changes[reached]
                }
                boarded += continuations[reached] + [reached]
            }
            boarded = next
        }
        return rides
    }

    private mutating func add(_ trip: RandomNetwork.Trip, day: Int, shift: Int, window: ClosedRange<Int>) {
        let last = trip.calls.count - 1
        let times = trip.calls.flatMap { [shift + $0.arrival, shift + $0.departure] }.sorted()
        guard window.overlaps(times[0]...times[times.count - 1]) else { return }
        func rises(after index: Int) -> Bool {
            (0..<last).contains(index) && trip.calls[index + 1].arrival >= trip.calls[index].departure
        }
        func leadsOnlyBack(_ index: Int) -> Bool {
            Set(trip.calls[(index + 1)...].filter(\.dropsOff).map(\.stop)) == [trip.calls[index].stop]
        }
        let vehicle = events.count
        events += trip.calls.enumerated().map { index, call in
            Event(
                vehicle: vehicle, trip: trip, day: day, stop: call.stop, arrival: shift + call.arrival,
                departure: shift + call.departure, canBoard: call.picksUp && index < last && !leadsOnlyBack(index),
                canAlight: call.dropsOff && index > 0, call: index, isReached: rises(after: index - 1),
                goesOn: rises(after: index))
        }
    }

    private func walk(_ start: Coordinate?, _ end: Coordinate?) -> Int? {
        guard let start, let end, start.distance(to: end) <= options.maxWalk else { return nil }
        return seconds(start, end)
    }

    private func seconds(_ start: Coordinate?, _ end: Coordinate?) -> Int {
        guard let start, let end else { return 0 }
        return Int((start.distance(to: end) / options.walkSpeed).rounded(.up))
    }

    private static func fits(_ vehicle: RandomNetwork.Trip, route: String, trip: String) -> Bool {
        trip.isEmpty ? route.isEmpty || route == vehicle.route : trip == vehicle.id
    }
}
