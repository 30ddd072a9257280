import TransitModel

// Which searches one question takes.
extension Planner {
    /// The ways to travel for a rider who is ready at one time, none of which beats another on both time and rides.
    struct Choices {
        let planner: Planner
        let elapsed: Int
        /// Fewest rides first.
        let itineraries: [Itinerary]
        let walk: DirectWalk?
        var longWalk: LongWalkReason?

        /// In seconds from the time asked about. Nil where there is no way.
        var soonestEnd: Int? {
            itineraries.last.map(planner.secondsUntilEnd) ?? walk.map { elapsed + $0.seconds }
        }

        /// Fewest rides first, and so the fastest last.
        func journeys() throws -> [Found] {
            let onFoot = try walk.map { [try planner.journey($0, after: elapsed)] } ?? []
            let riding = try itineraries.map { try planner.builder.journey(planner.tightened($0)) }
            return (onFoot + riding).map { Found(journey: $0, longWalk: longWalk) }
        }
    }

    /// Left to itself, a search would ride a bus to and fro all day to save a change. So blocks are followed only until
    /// this many seconds after the fastest journey ends, unless the search is short or its horizon was given.
    private static let blockAllowance: Int = 30 * 60
    private static let shortSearch: Int = 2 * 3600

    var builder: JourneyBuilder {
        JourneyBuilder(
            router: router, origin: origin, destination: destination, listsStops: query.listsStops,
            tracesLegs: query.tracesLegs)
    }

    /// The furthest from `time` that a journey can end.
    var furthestEnd: Int { router.horizon ?? horizon + Self.lookAhead }

    /// Where no horizon was given, it looks a day ahead, and further only if it finds nothing.
    func choices(after elapsed: Int) throws -> Choices {
        let firstEnd = min(elapsed + horizon, furthestEnd)
        let near = try choices(after: elapsed, endingBy: firstEnd)
        return try near.soonestEnd == nil && firstEnd < furthestEnd
            ? choices(after: elapsed, endingBy: furthestEnd) : near
    }

    func choices(after elapsed: Int, endingBy end: Int) throws -> Choices {
        let walk = try directWalk(within: end - elapsed)
        let itineraries = try best(
            from: time + direction.sign * elapsed, length: walk.map { $0.seconds - 1 } ?? end - elapsed)
        return Choices(planner: self, elapsed: elapsed, itineraries: itineraries, walk: walk)
    }

    func directWalk(within seconds: Int) throws -> DirectWalk? {
        try DirectWalk.between(origin, destination, by: router).flatMap { $0.seconds <= seconds ? $0 : nil }
    }

    func journey(_ walk: DirectWalk, after elapsed: Int) throws -> Journey {
        try builder.journey(walk, at: direction == .forward ? time + elapsed : time - elapsed - walk.seconds)
    }

    /// The itineraries that no other beats on both time and rides, for a rider who sets out at the Unix time `start`.
    /// Fewest rides come first.
    func best(from start: Int, length: Int, maxRides: Int? = nil) throws -> [Itinerary] {
        func search(length: Int, blockSeconds: Int?) throws -> Searched {
            try self.search(
                going: direction, from: start, length: length, maxRides: maxRides ?? router.maxRides,
                blockSeconds: blockSeconds)
        }
        if length <= (router.horizon == nil ? Self.shortSearch : Gregorian.secondsPerDay) {
            return try search(length: length, blockSeconds: length).itineraries
        }
        let plain = try search(length: length, blockSeconds: nil)
        guard plain.mayGainByBlocks else { return plain.itineraries }

        let fastest = plain.itineraries.last.map { direction.sign * ($0.end(going: direction) - start) }
        let shorter = fastest.map { min(length, $0 + Self.blockAllowance) }
        let seated = try search(length: shorter ?? length, blockSeconds: shorter ?? Search.usualBlockSeconds)
        let all = (seated.itineraries + plain.itineraries).sorted {
            ($0.rideCount, secondsUntilEnd($0)) < ($1.rideCount, secondsUntilEnd($1))
        }
        return all.reduce(into: []) { kept, next in
            if secondsUntilEnd(next) < kept.last.map(secondsUntilEnd) ?? .max { kept.append(next) }
        }
    }

    /// An itinerary that ends at the same time with as many rides, and sets out as late as that allows.
    func tightened(_ found: Itinerary) throws -> Itinerary {
        let tight = try retraced(found, going: direction.reversed)
        // A backward search takes the last vehicle that makes each change. Taking the first leaves a rider a second try.
        return try direction == .forward && tight.rideCount > 2 ? retraced(tight, going: .forward) : tight
    }

    /// Seconds from `time` to where a search sets out on an itinerary.
    func secondsUntil(_ itinerary: Itinerary) -> Int {
        direction.sign * (itinerary.start(going: direction) - time)
    }

    func secondsUntilEnd(_ itinerary: Itinerary) -> Int {
        direction.sign * (itinerary.end(going: direction) - time)
    }

    /// The best within the same times and with as many rides, for a search that sets out from one of its ends.
    private func retraced(_ known: Itinerary, going direction: Direction) throws -> Itinerary {
        let length = known.arrivesAt - known.departsAt
        return try search(
            going: direction, from: known.start(going: direction), length: length, maxRides: known.rideCount,
            blockSeconds: length
        ).itineraries.last ?? known
    }
}
