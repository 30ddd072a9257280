import TransitModel
import TransitStore

/// What a user means by some text.
package enum Whereabouts {
    /// Stops or stations, without their platforms.
    case stops([StoredStop])
    /// It has a name if it is a place's.
    case position(Coordinate, name: String?)

    init(_ place: Place) {
        self = .position(place.coordinate, name: place.name)
    }
}

/// Finds the stops that a user means by some text, or else the place.
package struct StopFinder {
    /// Stops with one code that are further apart than this, in metres, are in different towns.
    private static let widestSpreadOfACode: Double = 5000

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The stops or stations, without their platforms. A position or a place stands for those around it. Never empty.
    package func stops(named text: String, in scope: FeedScope, servedBy filter: TripFilter = TripFilter()) throws
        -> [StoredStop]
    {
        try stops(at: find(text, in: scope, servedBy: filter), in: scope)
    }

    package func stops(at whereabouts: Whereabouts, in scope: FeedScope) throws -> [StoredStop] {
        switch whereabouts {
        case .stops(let stops): stops
        case .position(let position, _):
            try AreaSearch(schedule).stations(around: position, in: scope, advice: "Name a stop instead.")
        }
    }

    /// What some text means to a query that can start from any position. Unlike `find`, it leaves a saved one as it is.
    package func whereabouts(of text: String, in scope: FeedScope, servedBy filter: TripFilter = TripFilter()) throws
        -> Whereabouts
    {
        if let saved = try SavedStops(schedule).row(typed: text), let position = saved.position {
            return .position(position, name: saved.stopName)
        }
        return try find(text, in: scope, servedBy: filter)
    }

    /// The same, where the filter only tells namesakes apart: a stop that it does not serve will still do.
    package func whereabouts(of text: String, in scope: FeedScope, preferring filter: TripFilter) throws -> Whereabouts
    {
        do {
            return try whereabouts(of: text, in: scope, servedBy: filter)
        } catch let error as TransitError where error.code == .notFound && filter.narrowsRoutes {
            return try whereabouts(of: text, in: scope)
        }
    }

    /// Where a saved name, a stop or a place is, for a search around it. The name is the text where it has no other.
    package func spot(named text: String, in scope: FeedScope) throws -> (position: Coordinate, name: String) {
        let saved = try SavedStops.name(in: text).flatMap { try SavedStops(schedule).rows(named: $0).first }
        if let position = Coordinate(ifKnown: saved?.latitude, saved?.longitude) {
            return (position, saved?.stopName ?? text)
        }
        switch try whereabouts(of: text, in: scope) {
        case .position(let position, let name): return (position, name ?? text)
        case .stops(let stops):
            guard let position = try schedule.stops.withPlatforms(stops).compactMap(\.row.coordinate).first else {
                throw TransitError(.notFound, "the feed gives no position for \"\(text)\"")
            }
            return (position, stops[0].row.name ?? text)
        }
    }

    /// The text is tried as `@name` of a saved stop, a `stop_id`, a `stop_code`, ids with commas between, and a name.
    /// A name has to come down to one group among those that the filter's routes serve, or to one place.
    package func find(_ text: String, in scope: FeedScope, servedBy filter: TripFilter) throws -> Whereabouts {
        if let ids = schedule.settings.chosenStopIDs[text] {
            let stops = try ids.flatMap { try scope.find(typedID: $0, with: schedule.stops.withID) }
            guard stops.isEmpty else { return .stops(stops) }
            if let id = ids.first, let place = try PlaceFinder(text: text, in: scope, of: schedule)?.place(chosenAs: id)
            {
                return Whereabouts(place)
            }
        }
        let saved = SavedStops(schedule)
        let savedName = SavedStops.name(in: text)
        if let savedName, let stops = try saved.stops(savedAs: savedName, in: scope) { return .stops(stops) }
        let byID = try scope.find(typedID: text, with: schedule.stops.withID)
        guard byID.isEmpty else { return .stops(byID) }
        let groups = StopGroupFinder(text: text, scope: scope, filter: filter, schedule: schedule)
        let byCode = try stops(withCode: text, among: groups)
        guard byCode.isEmpty else { return .stops(byCode) }
        if let savedName { throw try saved.notFound(name: savedName) }

        if let group = try groups.withWholeName() { return .stops(group.stops) }
        if let listed = try stops(listedIn: text, in: scope) { return .stops(listed) }
        // A question offers each place as its position.
        if text.contains("."), let position = Notation.coordinate(text), position.isValid {
            return .position(position, name: nil)
        }
        let places = try PlaceFinder(text: text, in: scope, of: schedule)
        guard groups.isForgiving else { return try exactly(among: groups, or: places) }
        if try !saved.rows(named: text).isEmpty { schedule.settings.onNote("for your saved stop, write @\(text)") }
        return try closely(among: groups, or: places) ?? loosely(among: groups, or: places)
    }

    private func exactly(among groups: StopGroupFinder, or places: PlaceFinder?) throws -> Whereabouts {
        if let group = try groups.withExactWords() { return .stops(group.stops) }
        if let places, case let found = try places.matches(.spellings), !found.convincing.isEmpty {
            return try Whereabouts(places.winner(among: found))
        }
        throw try groups.notFound(after: NameMatcher.Matches())
    }

    /// Nil where no stop has the words, in its name or as its code.
    private func closely(among groups: StopGroupFinder, or places: PlaceFinder?) throws -> Whereabouts? {
        guard let matches = try groups.closeMatches() else {
            let byCode = try TypedName(groups.text).code.map { try stops(withCode: $0, among: groups) } ?? []
            return byCode.isEmpty ? nil : .stops(byCode)
        }
        let decision = try groups.decision(among: matches)
        if let places, let better = try places.matches(beating: matches, decided: decision) {
            return try Whereabouts(places.winner(among: better, beside: decision.groups))
        }
        return .stops(try groups.winner(by: decision, among: matches).stops)
    }

    /// Whichever takes fewer liberties with the words wins, and a stop wins a tie.
    ///
    /// A misspelt place is only offered beside a stop that would do.
    private func loosely(among groups: StopGroupFinder, or places: PlaceFinder?) throws -> Whereabouts {
        var found = try places?.matches(.spellings) ?? PlaceFinder.Matches()
        if let places, found.all.contains(where: { $0.isSure && $0.isWhole }), let sure = places.take(from: found) {
            return Whereabouts(sure)
        }
        let matches = try groups.looseMatches()
        let convincing = matches.convincing
        let decision = try convincing.map(groups.decision)
        let loosenessOfStop = convincing?.all[0].fit.looseness ?? .max
        if let places {
            let isMisspelt = found.convincing.isEmpty
            if isMisspelt, loosenessOfStop > NameFit.Cost.typo { found = try places.matches(.typos) }
            // "Elm Junction" is the stop "Elm" sooner than the Elm Junction Hotel.
            if let best = found.convincing.first,
                best.fit.looseness + (best.isWhole ? 0 : NameFit.Cost.passedOverWord) < loosenessOfStop
            {
                let rivals = decision?.groups ?? []
                if isMisspelt, !rivals.isEmpty { throw try places.question(about: found, beside: rivals) }
                return try Whereabouts(places.winner(among: found, beside: rivals))
            }
        }
        guard let convincing, let decision else { throw try groups.notFound(after: matches, orPlaces: found.all) }
        return .stops(try groups.winner(by: decision, among: convincing).stops)
    }

    /// A feed that joins several agencies may have one code in different towns, and those are a choice.
    private func stops(withCode code: String, among groups: StopGroupFinder) throws -> [StoredStop] {
        func areInDifferentTowns(_ stops: [StoredStop]) -> Bool {
            Dictionary(grouping: stops, by: \.key.feed).values.contains { stopsOfFeed in
                let points = stopsOfFeed.compactMap(\.row.coordinate)
                return points.contains { $0.distance(to: points[0]) > Self.widestSpreadOfACode }
            }
        }
        let found = try groups.scope.find(typedID: code, with: schedule.stops.withCode)
        guard areInDifferentTowns(found) else { return found }
        let served = try found.filter { try groups.isServed(StopGroup(stops: [$0])) }
        guard areInDifferentTowns(served) else { return served.isEmpty ? found : served }
        throw try groups.offer(served.map { StopGroup(stops: [$0]) }).error(
            .ambiguous, "stops far apart have the code \"\(code)\"",
            under: "Give the id of one of these:")
    }

    /// Ids with commas between them, as a list of candidates shows those of one group.
    private func stops(listedIn text: String, in scope: FeedScope) throws -> [StoredStop]? {
        let ids = text.split(separator: ",").map { String($0.drop { $0 == " " }) }
        guard ids.count > 1 else { return nil }
        let found = try ids.map { try scope.find(typedID: $0, with: schedule.stops.withID) }
        return found.contains(where: \.isEmpty) ? nil : found.joined().uniqued(by: \.key)
    }
}

extension TypedName {
    /// The `stop_code` that the text would be without its filler and in capitals, as in "stop 6087" and "alby".
    ///
    /// The numbers of "14 st", "bus 14" and "line 14" are no codes.
    var code: String? {
        let telling = words.indices.filter { position in
            let word = words[position]
            let meansStop = word.role == .station && word.identity != "line" && WordTable.modes(meantBy: word).isEmpty
            return !meansStop && word.role != .link && word.identity != "number"
        }
        let positions = words.count == 1 ? [0] : telling
        return positions.count == 1 ? folded[positions[0]].uppercased() : nil
    }
}
