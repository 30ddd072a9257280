import TransitModel

// A list takes the fastest journey, then the fastest for a rider who has just missed that one, and so on.
extension ChoiceFinder {
    /// For a rider who is ready at the Unix time `start`, and has to end by `end`. `walk` goes all the way.
    func list(
        _ listing: Listing, going direction: Direction, from start: Int, until end: Int, beside walk: Choice? = nil,
        where isWanted: (Choice) -> Bool = { _ in true }
    ) throws -> [Choice] {
        let walk = walk.flatMap { $0.seconds <= abs(end - start) ? $0 : nil }
        switch listing {
        case .window(let seconds):
            return try window(of: seconds, going: direction, from: start, until: end, beside: walk)
        case .best, .next:
            return try ranked(listing, going: direction, from: start, until: end, beside: walk, where: isWanted)
        }
    }

    private func ranked(
        _ listing: Listing, going direction: Direction, from start: Int, until end: Int, beside walk: Choice?,
        where isWanted: (Choice) -> Bool
    ) throws -> [Choice] {
        let count: Int? = if case .next(let count) = listing { count } else { nil }
        var shortlist = Shortlist(going: direction, isPatient: count == nil)
        var (time, lastEnd) = (start, end)
        // No ride is easier than a short walk. Without a count, one that is easier is worth only so long a wait.
        if let walk, walk.effort <= 2 * EffortScale.leastSaving || count == nil {
            let patience = walk.effort <= 2 * EffortScale.leastSaving ? -1 : Shortlist.worth * walk.effort
            lastEnd = start + direction.sign * min(abs(end - start), walk.seconds + patience)
        }
        func isOfUse(_ choice: Choice) -> Bool {
            guard let walk, direction.sign * (choice.end(going: direction) - start) >= walk.seconds else {
                return isWanted(choice)
            }
            // A walk can start at any time.
            return isWanted(choice) && choice.cost + EffortScale.leastSaving <= walk.cost
        }
        var triesLeft = mostFruitlessTries
        while triesLeft > 0 {
            let found = try choices(going: direction, from: time, until: lastEnd, for: listing)
            shortlist.add((found?.fastest.filter(isOfUse) ?? []) + (time == start ? walk.map { [$0] } ?? [] : []))
            guard let found else { break }
            if shortlist.first != nil { shortlist.add(found.easier.filter(isOfUse)) }
            let soonestEnd = found.fastest.reduce(Int.max) { min($0, direction.sign * $1.end(going: direction)) }
            guard let count,
                shortlist.choices.count(where: { direction.sign * $0.end(going: direction) <= soonestEnd }) < count
            else { break }
            if !(found.fastest + found.easier).contains(where: isOfUse) { triesLeft -= 1 }
            time = found.lastStart + direction.sign
        }
        return shortlist.choices(atMost: count ?? .max, endingBy: end)
    }

    /// The best journeys stay the best until the first of them has left, so one search for each of those times finds
    /// them all.
    private func window(
        of seconds: Int, going direction: Direction, from start: Int, until end: Int, beside walk: Choice?
    )
        throws -> [Choice]
    {
        func isInWindow(_ time: Int) -> Bool { direction.sign * (time - start) < seconds }
        var all: [Choice] = []
        var time = start
        while isInWindow(time), let found = try choices(going: direction, from: time, until: end, for: .window(seconds))
        {
            all += found.fastest.filter { isInWindow($0.start(going: direction)) && $0.seconds < walk?.seconds ?? .max }
            time = found.lastStart + direction.sign
        }
        let distinct = all.uniqued { [$0.departsAt, $0.arrivesAt, $0.rideCount] }
        return Shortlist(going: direction, isPatient: true).ordered(distinct + (walk.map { [$0] } ?? []))
    }

    /// So many times it looks further after finding only rides that are of no use.
    private var mostFruitlessTries: Int { 12 }
}
