import TransitModel
import TransitQuery

/// Finds the journeys that pass through a stop, by joining the best to there with the best from there.
final class ViaSearcher: ChoiceFinder {
    /// A way on may leave too soon for the change to it. This many later ones are tried.
    private static let mostTries: Int = 20
    /// The most ways to the stop that are tried, one after another. It is about a day of a frequent service.
    private static let mostStarts: Int = 200

    /// The first that a search comes to: forward to the stop, and backward from it.
    private let halves: Directed<Searcher>
    private let scale: EffortScale

    init(
        from origin: [Location], by via: [Location], to destination: [Location], for query: PlanQuery, by router: Router
    )
        throws
    {
        halves = try Directed(
            forward: Searcher(from: origin, to: via, for: query, by: router),
            backward: Searcher(from: via, to: destination, for: query, by: router))
        var builder = halves.forward.builder
        builder.destination = halves.backward.destination
        scale = EffortScale(builder: builder)
    }

    func walk(going direction: Direction, from start: Int) throws -> Choice? {
        guard let near = try halves[direction].walk(going: direction, from: start),
            let far = try halves[direction.reversed].walk(going: direction, from: near.end(going: direction))
        else { return nil }
        return try joined(near, far, going: direction)
    }

    func choices(going direction: Direction, from start: Int, until end: Int, for listing: Listing) throws
        -> ChoicesAtOnce?
    {
        var (found, start): ([Choice], Int) = ([], start)
        // The soonest way there may leave too few rides for the way on, where a later one goes through.
        for _ in 0..<Self.mostStarts where found.isEmpty {
            let all = try ways(by: halves[direction], going: direction, from: start, until: end)
            for near in all {
                guard let (far, whole) = try way(after: near, going: direction, until: end) else { continue }
                found.append(try way(after: far, going: direction.reversed, until: start)?.whole ?? whole)
            }
            let rides = all.filter { $0.rideCount > 0 }
            guard found.isEmpty,
                let first = rides.min(by: {
                    direction.sign * ($0.start(going: direction) - $1.start(going: direction)) < 0
                }),
                try !ways(
                    by: halves[direction.reversed], going: direction, from: first.end(going: direction), until: end
                ).isEmpty
            else { break }
            start = first.start(going: direction) + direction.sign
        }
        func order(_ choice: Choice) -> (Int, Int) {
            (direction.sign * choice.end(going: direction), -direction.sign * choice.start(going: direction))
        }
        return found.min { order($0) < order($1) }.map {
            ChoicesAtOnce(fastest: found, lastStart: $0.start(going: direction))
        }
    }

    private func ways(by half: Searcher, going direction: Direction, from start: Int, until end: Int) throws -> [Choice]
    {
        let length = direction.sign * (end - start)
        let walk = try half.walk(going: direction, from: start).flatMap { $0.seconds <= length ? $0 : nil }
        let rides = try half.choices(going: direction, from: start, until: end, for: .next(1))?.fastest ?? []
        return rides + (walk.map { [$0] } ?? [])
    }

    /// The other half that ends soonest, and the whole journey. That has at least one ride.
    private func way(after near: Choice, going direction: Direction, until end: Int) throws -> (
        far: Choice, whole: Choice
    )? {
        var start = near.end(going: direction)
        var best: (far: Choice, whole: Choice)?
        func order(_ far: Choice, _ whole: Choice) -> (Int, Int) {
            (direction.sign * far.end(going: direction), whole.cost)
        }
        for _ in 0..<Self.mostTries {
            var missed: Int?
            for far in try ways(by: halves[direction.reversed], going: direction, from: start, until: end) {
                guard let whole = try joined(near, far, going: direction) else {
                    missed = min(missed ?? .max, direction.sign * far.start(going: direction))
                    continue
                }
                guard whole.rideCount > 0, whole.rideCount <= scale.builder.router.maxRides else { continue }
                if best.map({ order(far, whole) < order($0.far, $0.whole) }) != false { best = (far, whole) }
            }
            guard let missed else { break }
            start = direction.sign * (missed + 1)
        }
        return best
    }

    /// Nil where the change between them cannot be made.
    private func joined(_ near: Choice, _ far: Choice, going direction: Direction) throws -> Choice? {
        let (first, second) = direction == .forward ? (near, far) : (far, near)
        guard var whole = first.itinerary, var onward = second.itinerary?.legs, let before = whole.legs.last else {
            return oneAfterAnother(first, second)
        }
        let (walksThere, walksOn) = (before.arrivesAt < first.arrivesAt, second.departsAt < onward[0].departsAt)
        if walksThere, walksOn {
            let needed =
                try scale.change(from: before, to: onward[0])?.seconds
                ?? scale.builder.router.footpaths.settings.transferSeconds
            return before.arrivesAt + needed <= onward[0].departsAt ? oneAfterAnother(first, second) : nil
        }
        if before.run == onward[0].run, before.to <= onward[0].from {
            whole.legs[whole.legs.count - 1].to = onward.removeFirst().to
        } else if try scale.builder.router.lines.links(of: before.run, going: .forward)
            .contains(where: { $0.exit == before.to && $0.next == onward[0].run && $0.entry == onward[0].from })
        {
            onward[0].staysSeated = true
        } else {
            guard let change = try scale.change(from: before, to: onward[0]),
                before.arrivesAt + change.seconds <= onward[0].departsAt
            else { return nil }
        }
        whole.legs += onward
        whole.arrivesAt = second.arrivesAt
        return try scale.weighed(whole)
    }

    /// For a rider who passes through the stop on foot.
    private func oneAfterAnother(_ first: Choice, _ second: Choice) -> Choice {
        Choice(
            departsAt: first.departsAt, arrivesAt: second.arrivesAt,
            effort: first.effort + second.effort + (second.departsAt - first.arrivesAt) / 2,
            risk: first.risk + second.risk, longestWait: first.arrivesAt..<second.departsAt,
            secondsOnFoot: first.secondsOnFoot + second.secondsOnFoot,
            runs: first.runs + second.runs,
            rideCount: first.rideCount + second.rideCount
        ) {
            var (journey, rest) = try (first.journey(), second.journey())
            journey.legs += rest.legs
            (journey.arrivesAt, journey.stepFree) = (rest.arrivesAt, StepFree(all: [journey.stepFree, rest.stepFree]))
            return journey
        }
    }
}
