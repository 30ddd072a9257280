import TransitModel
import TransitStore

/// Finds the one group of stops that a name means. Its steps go from the strictest reading of the name to the loosest.
struct StopGroupFinder {
    /// How many longer names are looked at beside a whole one. A station's names add little, and so come first.
    private static let mostNamesakes: Int = 200
    private static let mostSimilarBesidePlaces: Int = 3

    let text: String
    let scope: FeedScope
    let filter: TripFilter
    let schedule: Schedule

    var isForgiving: Bool { !schedule.settings.matchesNamesExactly && !TypedName.looksLikeAnID(text) }

    private var index: NameIndex { NameIndex(schedule: schedule) }
    private var words: [String] { NameFolding.words(in: text) }

    /// The group whose name has just the typed words. One that no trip stops at waits for the next step.
    func withWholeName() throws -> StopGroup? {
        guard isForgiving else { return try onlyGroup(among: index.names(madeOf: words, in: scope)) }
        let names = try index.names(madeOf: words, andLonger: Self.mostNamesakes, in: scope)
        let groups = try groupsInOrder(among: names.whole)
        guard groups.count == 1, let group = groups.first, try group.hasTrips(in: schedule) else { return nil }

        let others = try namesakes(of: group, among: names.longer)
        let namesakes = Namesakes(of: FittingGroup(group: group, fit: NameFit()), among: others, in: schedule)
        if let main = try namesakes.mainStationElsewhere() {
            throw try offer([main, group]).question(isComplete: true)
        }
        let joined = try namesakes.joined()
        if joined.stops.count > group.stops.count { noteTaking(joined) }
        return joined
    }

    /// The group whose name has the typed words among others, just as they were typed. Nil where no name has them.
    func withExactWords() throws -> StopGroup? {
        let names = try index.names(having: words, asWholeWords: false, in: scope)
        if let group = try onlyGroup(among: names) { return group }
        guard names.isEmpty else { throw try notServed(groups(of: names.map(\.stopKey))) }
        return nil
    }

    /// The names that have the typed words in any spelling. Nil where none is good enough to take.
    func closeMatches() throws -> NameMatcher.Matches? {
        try NameMatcher(schedule: schedule).matches(for: TypedName(text), in: scope, comparingAll: filter.narrowsRoutes)
            .convincing
    }

    /// Those that fit with a typo or two, or by their description.
    func looseMatches() throws -> NameMatcher.Matches {
        try NameMatcher(schedule: schedule).looseMatches(for: TypedName(text), in: scope)
    }

    /// The error for when nothing fits, with any near misses among the stops and the places.
    func notFound(after matches: NameMatcher.Matches, orPlaces places: [PlaceMatch] = []) throws -> TransitError {
        var offer = offer(try groups(of: matches.all.map(\.stopKey)))
        offer.places = places
        if matches.all.isEmpty {
            let similar = try StopGroup.grouping(
                index.stops(resembling: TypedName(text).tellingWords, in: scope), in: schedule)
            // A place that has the words is a better offer than a stop that has some letters of one.
            offer.groups = places.isEmpty ? similar : Array(similar.prefix(Self.mostSimilarBesidePlaces))
        }
        let heading =
            offer.groups.isEmpty && places.isEmpty
            ? "Look for it with: \(action: .searchStops), or \(action: .listStopsNear)" : "These are similar:"
        let subject =
            try schedule.hasPlaces ? "stop or place has the id, code, name or address" : "stop has the id, code or name"
        let hint = try schedule.hintForMissingPlaces(areExpected: TypedName(text).mayBeAddress).map { "; \($0)" }
        return try offer.error(.notFound, "no \(subject) \"\(text)\"\(hint ?? "")", under: heading)
    }

    func isServed(_ group: StopGroup) throws -> Bool {
        try !filter.narrowsRoutes || RouteFinder(schedule).routes(at: group.stops).contains(where: filter.allows)
    }

    func offer(_ groups: [StopGroup]) -> Offer {
        Offer(text: text, groups: groups, schedule: schedule)
    }

    func decision(among matches: NameMatcher.Matches) throws -> StopGroupChoice.Decision {
        try StopGroupChoice(matches, in: schedule, isServed: isServed).decision()
    }

    /// Reports a guess, and throws where the decision is open.
    func winner(by decision: StopGroupChoice.Decision, among matches: NameMatcher.Matches) throws -> StopGroup {
        switch decision {
        case .taken(let group, let isGuess):
            if isGuess { noteTaking(group) }
            return group
        case .open(let groups) where groups.isEmpty:
            throw try notServed(self.groups(of: matches.all.map(\.stopKey)))
        case .open(let groups):
            throw try offer(groups).question(isComplete: matches.isComplete)
        }
    }

    private func noteTaking(_ group: StopGroup) {
        let names = group.stops.map { $0.row.name ?? $0.row.id }.uniqued()
        let others = names.count > 1 ? " and \(names.count - 1) more nearby" : ""
        schedule.settings.onNote("using \(names[0])\(others) for \"\(text)\"")
    }

    /// The served groups among longer names that could matter to a group: those beside it, and stations of its name.
    private func namesakes(of group: StopGroup, among names: [IndexedName]) throws -> [FittingGroup] {
        let ownKeys = Set(group.stops.map(\.key))
        let mostTerms = words.count + 2
        let relevant = try names.filter { name in
            let stop = try schedule.stops[name.stopKey]
            guard !ownKeys.contains(stop.stationKey) else { return false }
            return name.terms.utf8.count { $0 == UInt8(ascii: " ") } < mostTerms
                || group.isWithin(StopGroup.widestGap, of: stop)
        }
        guard !relevant.isEmpty else { return [] }
        let typed = TypedName(text)
        let matches = try relevant.compactMap { name -> NameMatch? in
            let stop = try schedule.stops[name.stopKey]
            let fit = NameComparison.fit(of: name.translation ?? stop.ownName ?? "", terms: name.terms, to: typed)
            guard let fit, fit.looseness == 0, fit.namesTheirStation || group.isWithin(StopGroup.widestGap, of: stop)
            else { return nil }
            return NameMatch(stopKey: name.stopKey, fit: fit)
        }
        return try FittingGroup.grouping(matches, in: schedule).filter { try isServed($0.group) }
    }

    /// Nil where the filter's routes serve none of the names. Throws where they serve several groups.
    private func onlyGroup(among names: [IndexedName]) throws -> StopGroup? {
        let groups = try groupsInOrder(among: names)
        guard groups.count <= 1 else { throw try offer(groups).question(isComplete: true) }
        return groups.first
    }

    /// The served groups of some names, or just the one that has the words in the typed order.
    ///
    /// "Elm & Oak" takes in "Oak & Elm" across the street, but between groups the order of the words decides.
    private func groupsInOrder(among names: [IndexedName]) throws -> [StopGroup] {
        let served = try groups(of: names.map(\.stopKey)).filter(isServed)
        guard served.count > 1 else { return served }
        let words = words
        let inOrder = try names.filter { try index.words(of: $0) == words }
        let stationKeys = Set(try inOrder.map { try schedule.stops[$0.stopKey].stationKey })
        let best = served.filter { $0.stops.contains { stationKeys.contains($0.key) } }
        return best.count == 1 ? best : served
    }

    private func groups(of keys: [StopKey]) throws -> [StopGroup] {
        try StopGroup.grouping(keys.map { try schedule.stops[$0] }, in: schedule)
    }

    private func notServed(_ groups: [StopGroup]) throws -> TransitError {
        try offer(groups).error(
            .notFound, "no stop named \"\(text)\" is served by the routes or modes asked for",
            under: "These have that name:")
    }
}
