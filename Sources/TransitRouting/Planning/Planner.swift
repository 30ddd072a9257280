import TransitModel
import TransitQuery

/// Answers one `PlanQuery`.
///
/// "Sets out" and "ends" are as a search sees them: with a time of arrival, a journey sets out at its destination.
struct Planner {
    private static let mostNextJourneys: Int = 100
    /// In seconds from midnight. Few vehicles set out near this time, whether as the night's last or the morning's first.
    private static let endOfNight: Int = 3 * 3600 + 30 * 60
    /// A journey that sets out this many seconds away is hours away.
    private static let longWait: Int = 2 * 3600
    /// Longer walks are tried where a journey within a region ends this far away, and taken if they save so much.
    private static let longerWalks: (triedFrom: Int, leastSaving: Int) = (3 * 3600, 3600)

    let query: PlanQuery
    var router: Router
    let origin: [Location]
    let destination: [Location]
    /// Backward where the query gives the time of arrival.
    let direction: Direction
    /// The Unix time asked about.
    let time: Int
    /// How many seconds from `time` a journey may lie. Where none was given, it is how far to look first.
    let horizon: Int
    let listing: Listing
    private let via: [Location]?
    private let limit: Int?
    private var placeNames: [Coordinate: String] = [:]

    init(_ query: PlanQuery, router: Router) throws {
        self.query = query
        self.router = router
        limit = try QueryLimits.rows(query.limit)
        let ends = try [query.origin, query.destination, query.via].compactMap { $0 }.map(router.find)
        let (origin, destination) = (ends[0].locations, ends[1].locations)
        for (locations, name) in ends {
            if case .point(let point) = locations[0], let name { placeNames[point] = name }
        }
        (self.origin, self.destination) = (origin, destination)
        // Every journey passes through its own ends.
        via = ends.dropFirst(2).first.flatMap {
            $0.locations.contains(where: (origin + destination).contains) ? nil : $0.locations
        }
        direction = query.arrivesByTime ? .backward : .forward
        // A day's first hours are the end of the night before.
        let moment = query.isLast ? query.at.defaulting(toSecondsOfDay: Self.endOfNight) : query.at
        time = try router.timestamp(of: moment, at: (query.arrivesByTime ? destination : origin)[0]).unixTime
        horizon = router.horizon ?? Gregorian.secondsPerDay
        try router.validate(searchSeconds: horizon, setting: .horizon)
        listing = try Self.listing(for: query, horizon: horizon)
    }

    func answer() throws -> Answer<Journey> {
        guard via != nil || !origin.contains(where: destination.contains) else {
            return Answer(rows: [], hint: "the start and the destination are the same place")
        }
        var finder = try finder(by: router)
        var choices = try list(by: finder)
        var longWalkReason: String?
        if let longer = try finderWithLongerWalks(than: choices, by: finder), case let better = try list(by: longer),
            let soonest = better.first,
            choices.first.map({ seconds(until: soonest) + Self.longerWalks.leastSaving < seconds(until: $0) }) != false
        {
            longWalkReason = try reasonForLongWalk(without: choices.first)
            (finder, choices) = (longer, better)
        }
        // A journey of days is what was asked for. A short one on a later day is not, and the hint tells of it.
        if case .best = listing { choices.removeAll { wait(for: $0) > horizon && $0.seconds <= horizon } }
        var answer = try Answer(choices.map { try namingPlaces(in: $0.journey()) }, limit: limit) {
            try hintForNoJourney(by: finder)
        }
        guard let first = choices.first, !answer.rows.isEmpty else { return answer }
        let longestWalk = answer.rows.flatMap { $0.legs }.compactMap { $0.distance }.max() ?? 0
        let unsure = answer.rows.filter { $0.stepFree == .unknown }.flatMap { $0.legs }
        let caveats = [
            try caveatForLongWait(for: first, by: finder),
            longWalkReason.map {
                "a walk of \(Notation.text(meters: longestWalk)) was allowed, since \($0); \(setting: .maxWalk) sets a firm limit"
            },
            try caveatForWalkAfterLast(first, by: finder),
            try caveatForVehicleLeftOut(of: choices.prefix(answer.rows.count)),
            try WheelchairAccess(router: router).hint(forFeedsNamed: Set(unsure.compactMap { $0.ride?.feed })),
        ].compactMap { $0 }
        answer.hint = caveats.isEmpty ? nil : caveats.joined(separator: "; ")
        return answer
    }

    private func namingPlaces(in journey: Journey) -> Journey {
        func name(_ waypoint: inout Journey.Waypoint) {
            if waypoint.stop == nil { waypoint.placeName = waypoint.coordinate.flatMap { placeNames[$0] } }
        }
        var journey = journey
        for index in journey.legs.indices {
            name(&journey.legs[index].from)
            name(&journey.legs[index].to)
        }
        return journey
    }

    func searcher(by router: Router) throws -> Searcher {
        try Searcher(from: origin, to: destination, for: query, by: router)
    }

    /// Nil where the rider has set a limit.
    var routerWithLongerWalks: Router? {
        get throws {
            guard router.options.allowsLongerWalks,
                router.footpaths.settings.maxMeters < WalkSettings.longestUnaskedWalk
            else { return nil }
            return try router.changingWalks { $0.maxMeters = WalkSettings.longestUnaskedWalk }
        }
    }

    /// The seconds from the time asked about to where a choice sets out.
    func wait(for choice: Choice) -> Int { direction.sign * (choice.start(going: direction) - time) }

    func describe(_ choice: Choice) throws -> String {
        try "leaves at \(departure(of: choice)) and arrives at \(arrival(of: choice))"
    }

    // MARK: Which journeys

    private static func listing(for query: PlanQuery, horizon: Int) throws -> Listing {
        if query.isLast, query.arrivesByTime || query.leaveWithin != nil || query.options.horizon != nil {
            throw TransitError(
                .invalidArgument,
                "\(setting: .isLast) cannot be used with a time of arrival, \(setting: .leaveWithin) or \(setting: .horizon)"
            )
        }
        if let count = query.next {
            guard (1...mostNextJourneys).contains(count) else {
                throw TransitError(
                    .invalidArgument, "\(setting: .next) must be from 1 to \(mostNextJourneys)",
                    advice: "For more, give a window with \(setting: .leaveWithin).")
            }
            guard query.leaveWithin == nil else {
                throw TransitError(.invalidArgument, "\(setting: .next) cannot be used with \(setting: .leaveWithin)")
            }
            return .next(count)
        }
        guard let window = try query.leaveWithin.map({ try QueryLimits.seconds(in: $0, setting: .leaveWithin) }) else {
            return query.isLast ? .next(1) : .best
        }
        guard window <= horizon else {
            throw TransitError(
                .invalidArgument,
                "\(setting: .leaveWithin) is longer than the horizon of \(Notation.text(seconds: horizon))",
                advice: "Give a \(setting: .horizon) that covers the window and the last journey in it.")
        }
        return .window(window)
    }

    /// The Unix time by which a journey has to end.
    private var furthestEnd: Int { time + direction.sign * (router.horizon ?? horizon + QueryLimits.lookAhead) }

    private func seconds(until choice: Choice) -> Int { direction.sign * (choice.end(going: direction) - time) }

    private func finder(by router: Router) throws -> any ChoiceFinder {
        try via.map { try ViaSearcher(from: origin, by: $0, to: destination, for: query, by: router) }
            ?? searcher(by: router)
    }

    private func list(by finder: any ChoiceFinder) throws -> [Choice] {
        func list(beside walk: Choice?, savingWalkOf seconds: Int) throws -> [Choice] {
            guard query.isLast else {
                return try finder.list(listing, going: direction, from: time, until: furthestEnd, beside: walk) {
                    $0.savesWalking(over: seconds)
                }
            }
            let last = try lastChoices(listing, by: finder, since: time) {
                $0.savesWalking(over: walk?.seconds ?? seconds)
            }
            return last.isEmpty ? walk.map { [$0] } ?? [] : last
        }
        let walk = try finder.walk(going: direction, from: time)
        let choices = try list(beside: walk, savingWalkOf: .max)
        // Nobody rides one stop between two long walks, only because the walk all the way is a little over the limit.
        let straight = router.footpaths.settings.seconds(meters: router.meters(from: origin[0], to: destination[0]))
        guard walk == nil, choices.contains(where: { !$0.savesWalking(over: straight) }),
            let longer = try routerWithLongerWalks.map(self.finder)?.walk(going: direction, from: time)
        else { return choices }
        // Only the first decides whether that walk is listed, so that it stays first however many follow.
        return try choices[0].savesWalking(over: longer.seconds)
            ? list(beside: nil, savingWalkOf: longer.seconds) : list(beside: longer, savingWalkOf: .max)
    }

    /// Latest first: those that arrive before the morning's first does, and do not wait the night out on the way.
    private func lastChoices(
        _ listing: Listing, by finder: any ChoiceFinder, since start: Int,
        where isWanted: (Choice) -> Bool = { _ in true }
    ) throws -> [Choice] {
        let zone = try router.zone(at: origin[0])
        let today = zone.date(at: time)
        let ends = [today, today.adding(days: 1)].map { zone.instant(on: $0, secondsOfDay: Self.endOfNight) }
        let dawn = ends[0] > time ? ends[0] : ends[1]
        let morning = try finder.list(.next(1), going: .forward, from: dawn, until: dawn + QueryLimits.lookAhead)
        let end = min(furthestEnd, morning.first.map { $0.arrivesAt - 1 } ?? dawn + QueryLimits.lookAhead)
        return try finder.list(listing, going: .backward, from: end, until: start) {
            let waitsForMorning = $0.longestWait.contains(dawn) && $0.longestWait.count > 3600
            return isWanted($0) && $0.departsAt < dawn && !waitsForMorning
        }
    }

    private func finderWithLongerWalks(than choices: [Choice], by usual: any ChoiceFinder) throws -> (any ChoiceFinder)?
    {
        guard
            let first = try choices.first
                ?? usual.list(.next(1), going: direction, from: time, until: furthestEnd).first
        else { return try routerWithLongerWalks.map(finder) }
        guard choices.isEmpty || (!query.isLast && seconds(until: first) > Self.longerWalks.triedFrom),
            router.meters(from: origin[0], to: destination[0]) < Searcher.longJourney || wait(for: first) > horizon
        else { return nil }
        // Where the usual way is by ferry, a longer straight line most likely crosses its water.
        let walksStraight = try (origin + destination).contains { try router.footpaths.streets?.join($0) == nil }
        let crossesWater = try walksStraight && first.journey().legs.contains { $0.mode == .ferry }
        return try crossesWater ? nil : routerWithLongerWalks.map(finder)
    }

    // MARK: What a rider should know

    private func departure(of choice: Choice) throws -> String {
        try router.timestamp(choice.departsAt, at: origin[0]).shortText
    }

    private func arrival(of choice: Choice) throws -> String {
        try router.timestamp(choice.arrivesAt, at: destination[0]).shortText
    }

    private func reasonForLongWalk(without usual: Choice?) throws -> String {
        let walks = "with walks of up to \(Notation.text(meters: router.footpaths.settings.maxMeters))"
        guard let usual else { return "there is no journey \(walks)" }
        return try "\(walks) the best journey "
            + (direction == .forward ? "arrives at \(arrival(of: usual))" : "leaves at \(departure(of: usual))")
    }

    /// Tells of the journey that the rider has just missed, or going backward, of the one that is just too late.
    private func caveatForLongWait(for first: Choice, by finder: any ChoiceFinder) throws -> String? {
        let wait = wait(for: first)
        guard !query.isLast, wait >= max(Self.longWait, first.seconds / 4) else { return nil }
        let missed = try finder.list(
            .next(1), going: direction.reversed, from: first.end(going: direction) - direction.sign,
            until: time - direction.sign * Gregorian.secondsPerDay
        ) { self.wait(for: $0) < 0 && $0.seconds <= 3 * first.seconds / 2 + 3600 }
        let verb = direction == .forward ? "leaves" : "arrives"
        let parts = [
            wait > horizon ? "no journey \(verb) within \(Notation.text(seconds: horizon))" : nil,
            try missed.first.map {
                try direction == .forward
                    ? "the last one left at \(departure(of: $0))" : "the next one arrives at \(arrival(of: $0))"
            },
        ].compactMap { $0 }
        return parts.isEmpty ? nil : parts.joined(separator: "; ")
    }

    private func caveatForWalkAfterLast(_ last: Choice, by finder: any ChoiceFinder) throws -> String? {
        guard query.isLast, last.rideCount > 0, let walk = try finder.walk(going: .forward, from: time) else {
            return nil
        }
        return "after that it is a walk of \((walk.seconds + 59) / 60) min"
    }

    private func caveatForVehicleLeftOut(of listed: ArraySlice<Choice>) throws -> String? {
        guard
            let direct = listed.flatMap({ $0.stayingAboard }).first(where: {
                !listed.contains(where: $0.ridesSameVehicles)
            })
        else { return nil }
        return "a change is tight; if you stay aboard instead, you arrive at \(try arrival(of: direct))"
    }

    private func hintForNoJourney(by finder: any ChoiceFinder) throws -> String {
        if query.isLast, let next = try finder.list(.next(1), going: .forward, from: time, until: furthestEnd).first {
            let last = try lastChoices(.next(1), by: finder, since: time - Gregorian.secondsPerDay).first
            return try "no journey is left tonight; "
                + (last.map { "the last one left at \(try departure(of: $0)); " } ?? "")
                + "the next \(describe(next))"
        }
        if via != nil, try !searcher(by: router).list(listing, going: direction, from: time, until: furthestEnd).isEmpty
        {
            return "\(setting: .via) rules out every journey"
        }
        return try NoJourney(of: self).hint()
    }
}
