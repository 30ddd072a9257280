import TransitModel
import TransitStore

/// Finds the one place that a name means. Its steps go from the strictest reading of the name to the loosest.
struct PlaceFinder {
    /// How many longer names are looked at beside a whole one. A station's names add little, and so come first.
    private static let mostNamesakes: Int = 200

    let text: String
    let scope: FeedScope
    let filter: TripFilter
    let schedule: Schedule

    var isForgiving: Bool { !schedule.settings.matchesNamesExactly && !TypedName.looksLikeAnID(text) }

    private var index: NameIndex { NameIndex(schedule: schedule) }
    private var words: [String] { NameFolding.words(in: text) }

    /// The place whose name has just the typed words. One that no trip stops at waits for the next step.
    func withWholeName() throws -> Place? {
        guard isForgiving else { return try onlyPlace(among: index.names(madeOf: words, in: scope)) }
        let names = try index.names(madeOf: words, andLonger: Self.mostNamesakes, in: scope)
        let places = try placesInOrder(among: names.whole)
        guard places.count == 1, let place = places.first, try place.hasTrips(in: schedule) else { return nil }

        let others = try namesakes(of: place, among: names.longer)
        let namesakes = Namesakes(of: FittingPlace(place: place, fit: NameFit()), among: others, in: schedule)
        if let main = try namesakes.mainStationElsewhere() { throw try ambiguous([main, place], isComplete: true) }
        let joined = try namesakes.joined()
        if joined.stops.count > place.stops.count { noteTaking(joined) }
        return joined
    }

    /// The place whose name has the typed words among others. Nil where no name has them.
    func withWordsOfName() throws -> Place? {
        guard isForgiving else {
            let names = try index.names(having: words, asWholeWords: false, in: scope)
            if let place = try onlyPlace(among: names) { return place }
            guard names.isEmpty else { throw try notServed(places(of: names.map(\.stopKey))) }
            return nil
        }
        let matcher = NameMatcher(schedule: schedule)
        let matches = try matcher.matches(for: TypedName(text), in: scope, comparingAll: filter.narrowsRoutes)
        return try matches.convincing.map(winner)
    }

    /// The place that fits with a typo or two, or by its description. Otherwise it throws, with any near misses.
    func withLooselyFittingName() throws -> Place {
        if isForgiving {
            let matches = try NameMatcher(schedule: schedule).looseMatches(for: TypedName(text), in: scope)
            if let convincing = matches.convincing { return try winner(among: convincing) }
            if !matches.all.isEmpty { throw try notFound(offering: places(of: matches.all.map(\.stopKey))) }
        }
        let similar = try index.stops(resembling: TypedName(text).tellingWords, in: scope)
        throw try notFound(offering: Place.grouping(similar, in: schedule))
    }

    func isServed(_ place: Place) throws -> Bool {
        try !filter.narrowsRoutes || RouteFinder(schedule).routes(at: place.stops).contains(where: filter.allows)
    }

    func error(_ code: TransitError.Code, _ message: String, offering places: [Place], under heading: String) throws
        -> TransitError
    {
        let shown = places.prefix(Candidates.most)
        let traits = try shown.map { try $0.traits(in: schedule) }
        let choices = zip(shown, traits).map { place, own in
            // Where nothing else tells two places apart, their positions do.
            let hasTwin = traits.count { $0 == own } > 1
            let position = place.stops[0].row.coordinate.flatMap {
                hasTwin ? "  at \($0.latitude),\($0.longitude)" : nil
            }
            let ids = place.ids(in: schedule)
            return StopQuestion.Choice(description: "\(ids.shortList)  \(own)\(position ?? "")", stopIDs: ids)
        }
        var error = TransitError(
            code, message, advice: [heading] + Candidates.lines(choices.map(\.description), of: places.count),
            candidates: places.map { $0.stops.map(\.row) })
        if !choices.isEmpty { error.question = StopQuestion(text: text, choices: choices) }
        return error
    }

    private func winner(among matches: NameMatcher.Matches) throws -> Place {
        let choice = try PlaceChoice(matches, in: schedule, isServed: isServed)
        switch try choice.decision() {
        case .taken(let place, let isGuess):
            if isGuess { noteTaking(place) }
            return place
        case .open(let places) where places.isEmpty:
            throw try notServed(self.places(of: matches.all.map(\.stopKey)))
        case .open(let places):
            throw try ambiguous(places, isComplete: matches.isComplete)
        }
    }

    private func noteTaking(_ place: Place) {
        let names = place.stops.map { $0.row.name ?? $0.row.id }.uniqued()
        let others = names.count > 1 ? " and \(names.count - 1) more nearby" : ""
        schedule.settings.onNote("using \(names[0])\(others) for \"\(text)\"")
    }

    /// The served places among longer names that could matter to a place: those beside it, and stations of its name.
    private func namesakes(of place: Place, among names: [IndexedName]) throws -> [FittingPlace] {
        let ownKeys = Set(place.stops.map(\.key))
        let mostTerms = words.count + 2
        let relevant = try names.filter { name in
            let stop = try schedule.stops[name.stopKey]
            guard !ownKeys.contains(stop.stationKey) else { return false }
            return name.terms.utf8.count { $0 == UInt8(ascii: " ") } < mostTerms
                || place.isWithin(Place.widestGap, of: stop)
        }
        guard !relevant.isEmpty else { return [] }
        let typed = TypedName(text)
        let matches = try relevant.compactMap { name -> NameMatch? in
            let stop = try schedule.stops[name.stopKey]
            let fit = NameComparison.fit(of: name.translation ?? stop.ownName ?? "", terms: name.terms, to: typed)
            guard let fit, fit.looseness == 0, fit.namesTheirStation || place.isWithin(Place.widestGap, of: stop)
            else { return nil }
            return NameMatch(stopKey: name.stopKey, fit: fit)
        }
        return try FittingPlace.grouping(matches, in: schedule).filter { try isServed($0.place) }
    }

    /// Nil where the filter's routes serve none of the names. Throws where they serve several places.
    private func onlyPlace(among names: [IndexedName]) throws -> Place? {
        let places = try placesInOrder(among: names)
        guard places.count <= 1 else { throw try ambiguous(places, isComplete: true) }
        return places.first
    }

    /// The served places of some names, or just the one that has the words in the typed order.
    ///
    /// "Elm & Oak" takes in "Oak & Elm" across the street, but between places the order of the words decides.
    private func placesInOrder(among names: [IndexedName]) throws -> [Place] {
        let served = try places(of: names.map(\.stopKey)).filter(isServed)
        guard served.count > 1 else { return served }
        let words = words
        let inOrder = try names.filter { try index.words(of: $0) == words }
        let stationKeys = Set(try inOrder.map { try schedule.stops[$0.stopKey].stationKey })
        let best = served.filter { $0.stops.contains { stationKeys.contains($0.key) } }
        return best.count == 1 ? best : served
    }

    private func places(of keys: [StopKey]) throws -> [Place] {
        try Place.grouping(keys.map { try schedule.stops[$0] }, in: schedule)
    }

    private func ambiguous(_ places: [Place], isComplete: Bool) throws -> TransitError {
        let shareAName = places.allSatisfy { $0.stops[0].row.name == places[0].stops[0].row.name }
        return try error(
            .ambiguous, "\"\(text)\" fits \(isComplete ? String(places.count) : "many") places", offering: places,
            under: "Give \(shareAName ? "" : "more words, or ")the ids of one of these:")
    }

    private func notServed(_ places: [Place]) throws -> TransitError {
        try error(
            .notFound, "no stop named \"\(text)\" is served by the routes or modes asked for", offering: places,
            under: "These have that name:")
    }

    private func notFound(offering similar: [Place]) throws -> TransitError {
        try error(
            .notFound, "no stop has the id, code or name \"\(text)\"", offering: similar,
            under: similar.isEmpty
                ? "Look for it with: \(action: .searchStops), or \(action: .listStopsNear)"
                : "These match some of the words:")
    }
}
