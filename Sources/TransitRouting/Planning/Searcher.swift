import TransitModel
import TransitQuery

/// Runs the searches between two places.
///
/// A search finds the soonest that a journey can end. A second, back from there, finds the latest that it can set out.
final class Searcher: ChoiceFinder {
    /// In metres. A journey between places further apart is a long one.
    static let longJourney: Double = 50_000
    /// Blocks are followed until this many seconds after the fastest journey ends, unless a short horizon was given.
    private static let secondsInBlocksAfterFastest: Int = 30 * 60

    let router: Router
    let origin: JourneyEnd
    let destination: JourneyEnd
    let builder: JourneyBuilder
    /// Once set, it holds for the rest of the query. What the cache has plays no part, so a question always gets the
    /// same one of two equal journeys.
    var needsBounds: Bool = false
    private let scale: EffortScale
    /// The fewest rides that an earlier start of a window allowed. A later one allows no fewer.
    private var fewestRides: Int = 1
    /// When the last search set out, and when its fastest journey ends. One that sets out later ends no sooner.
    private var lastFastest: Directed<(start: Int, end: Int)?> = Directed(forward: nil, backward: nil)

    init(from origin: [Location], to destination: [Location], for query: PlanQuery, by router: Router) throws {
        self.router = router
        self.origin = try JourneyEnd(origin, going: .forward, footpaths: router.footpaths)
        self.destination = try JourneyEnd(destination, going: .backward, footpaths: router.footpaths)
        builder = JourneyBuilder(
            router: router, origin: self.origin, destination: self.destination, listsStops: query.listsStops,
            tracesLegs: query.tracesLegs)
        scale = EffortScale(builder: builder)
        // A search for a long journey is likely to spread far.
        needsBounds = router.meters(from: origin[0], to: destination[0]) >= Self.longJourney
    }

    func walk(going direction: Direction, from start: Int) throws -> Choice? {
        try DirectWalk.between(origin, destination, by: router).map { [builder] walk in
            let departure = direction == .forward ? start : start - walk.seconds
            return Choice(
                departsAt: departure, arrivesAt: departure + walk.seconds, effort: walk.seconds,
                secondsOnFoot: walk.seconds
            ) {
                try builder.journey(walk, at: departure)
            }
        }
    }

    func choices(going direction: Direction, from start: Int, until end: Int, for listing: Listing) throws
        -> ChoicesAtOnce?
    {
        var terms = terms(going: direction, from: start, length: direction.sign * (end - start))
        switch listing {
        case .next:
            (terms.latestEnd, terms.boundsRides) = (Shortlist.latestEnd, false)
        case .best, .window:
            // A journey that takes fewer rides counts for a day, or for a day more where the fastest takes longer.
            let day = router.horizon ?? Gregorian.secondsPerDay
            terms.latestEnd = { time, _ in time <= day ? day : time + day }
            if case .window = listing { terms.fewestRides = fewestRides }
        }
        if let known = lastFastest[direction], direction.sign * (start - known.start) >= 0 {
            terms.leastLength = max(0, direction.sign * (known.end - start))
        }
        guard let search = try search(terms), case let found = search.itineraries, let soonest = found.last else {
            return nil
        }
        lastFastest[direction] = (start, soonest.end(going: direction))
        terms.leastLength = direction.sign * (soonest.end(going: direction) - start)
        if case .window = listing {
            fewestRides = found[0].rideCount
            let all = try found.flatMap { try tightened($0, by: search) }
            return ChoicesAtOnce(fastest: all, lastStart: direction.sign * starts(of: all, going: direction).lowerBound)
        }
        // With more rides, a rider may be able to set out much later, and spare a night at a stop.
        let latest = try tightened(soonest, by: search, maxRides: router.maxRides)
        var choices = ChoicesAtOnce(
            fastest: try latest + found.dropLast().flatMap { try tightened($0, by: search) },
            lastStart: direction.sign * starts(of: latest, going: direction).upperBound)
        var best = cheapest(of: latest)
        for pace in scale.slowerPaces(for: best) {
            let easier = try tightened(soonest, by: search, maxRides: router.maxRides, pace: pace)
            choices.fastest += easier
            best = cheapest(of: [best] + easier)
        }
        if case .next(1) = listing { return choices }
        guard let pace = scale.slowerPaces(for: best).last else { return choices }
        terms.pace = pace
        terms.length = min(
            terms.length, terms.leastLength + Shortlist.worth * (best.risk + scale.avoidableWalking(in: best)))
        terms.latestEnd = Shortlist.latestEnd
        if let easy = try self.search(terms) {
            choices.easier = try easy.itineraries.flatMap { try tightened($0, by: easy, pace: terms.pace) }
        }
        return choices
    }

    /// The journeys that no other beats on both time and rides, each setting out as late as it can. Fewest rides first.
    func best(going direction: Direction, from start: Int, length: Int, maxRides: Int? = nil) throws -> [Choice] {
        var terms = terms(going: direction, from: start, length: length)
        terms.maxRides = maxRides ?? router.maxRides
        guard let search = try search(terms) else { return [] }
        return try search.itineraries.flatMap { try tightened($0, by: search) }
    }

    private func cheapest(of choices: [Choice]) -> Choice {
        choices.reduce(choices[0]) { $1.cost < $0.cost ? $1 : $0 }
    }

    private func starts(of choices: [Choice], going direction: Direction) -> ClosedRange<Int> {
        let starts = choices.map { direction.sign * $0.start(going: direction) }
        return (starts.min() ?? 0)...(starts.max() ?? 0)
    }

    private func terms(going direction: Direction, from start: Int, length: Int) -> SearchTerms {
        let (source, target) = direction == .forward ? (origin, destination) : (destination, origin)
        var terms = SearchTerms(
            direction: direction, source: source.walks, target: target.walks, start: start, length: length,
            maxRides: router.maxRides)
        if router.horizon ?? .max > Gregorian.secondsPerDay {
            terms.secondsInBlocksAfterFastest = Self.secondsInBlocksAfterFastest
        }
        return terms
    }

    private func search(_ asked: SearchTerms) throws -> Search? {
        guard !origin.walks.isEmpty, !destination.walks.isEmpty else { return nil }
        // A walk along streets costs as much as a hundred straight ones.
        let allowance =
            router.footpaths.streets == nil ? max(20_000, router.stops.totalCount / 10) : router.stops.totalCount / 50
        var terms = asked
        terms.mostArrivalsWithoutBounds = needsBounds ? 0 : allowance
        let search = try Search(terms, by: router)
        if search.arrivals.count >= allowance { needsBounds = true }
        return search
    }

    /// The journeys that end when one does, and set out as late as their rides allow. At a brisk pace there is one at
    /// least.
    private func tightened(_ found: Itinerary, by search: Search, maxRides: Int? = nil, pace: Pace = .brisk) throws
        -> [Choice]
    {
        let direction = search.direction
        let end = found.end(going: direction)
        // A journey that is easier may have to set out sooner.
        let start = pace == .brisk ? found.start(going: direction) : search.terms.start
        let back = try retrace(search, from: end, until: start, maxRides: maxRides ?? found.rideCount, pace: pace)
        let all = back.itineraries
        return try (all.isEmpty && search.terms.pace == pace ? [found] : all).map { tight in
            let choice = try scale.choice(tight)
            // A backward search takes the last vehicle that makes each change. The first leaves a rider a second try.
            guard direction == .forward, tight.rideCount > 2,
                let early = try retrace(
                    back, from: tight.departsAt, until: tight.arrivesAt, maxRides: tight.rideCount, pace: pace
                )
                .itineraries.last.map(scale.choice)
            else { return choice }
            return early.cost <= choice.cost + EffortScale.leastSaving / 2 ? early : choice
        }
    }

    private func retrace(_ search: Search, from start: Int, until end: Int, maxRides: Int, pace: Pace) throws -> Search
    {
        var terms = terms(going: search.direction.reversed, from: start, length: abs(end - start))
        (terms.maxRides, terms.pace, terms.secondsInBlocksAfterFastest) = (maxRides, pace, nil)
        terms.leastLength = pace == .brisk ? terms.length : 0
        terms.corridor = search.corridor(endingAt: start)
        return try Search(terms, by: router)
    }
}
