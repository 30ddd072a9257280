import TransitModel
import TransitStore

/// Answers a `SearchQuery`.
package struct StopSearch {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: SearchQuery) throws -> Answer<Stop> {
        try answer(query, row: \.row)
    }

    package func answerWithRoutes(_ query: SearchQuery) throws -> Answer<ServedStop> {
        try answer(query, row: RouteFinder(schedule).withRoutes)
    }

    /// The rows come from one step after another, from the strictest to the loosest, until there are enough.
    private func answer<Row>(_ query: SearchQuery, row: (StoredStop) throws -> Row) throws -> Answer<Row> {
        let limit = try QueryLimits.rows(query.limit, default: QueryLimits.defaultRows)
        let scope = try schedule.feeds.scope(named: query.feed)
        let typed = TypedName(query.text)
        guard !typed.words.isEmpty else {
            return Answer(rows: [], hint: "there are no letters or digits to search for")
        }

        let isForgiving = !schedule.settings.matchesNamesExactly
        // One more than the limit shows whether any were cut off.
        var results = Results(
            wanted: limit.map { $0 + 1 } ?? .max, foldsPlatforms: query.foldsPlatforms, stops: schedule.stops)
        try addNames(having: typed.folded, asWholeWords: true, in: scope, to: &results)
        if isForgiving {
            for code in [query.text, typed.code].compactMap({ $0 }).uniqued() {
                try results.add(schedule.tables.stops.listedKeys(withCode: code, among: scope.keys))
            }
        }
        try addNames(having: typed.folded, asWholeWords: false, in: scope, to: &results)
        if isForgiving, !TypedName.looksLikeAnID(query.text) {
            try addOtherSpellings(of: typed, in: scope, to: &results)
        }

        return try Answer(results.found.map(row), limit: limit) {
            let similar = try NameIndex(schedule: schedule).stops(resembling: typed.tellingWords, in: scope)
            let names = similar.compactMap(\.row.name).uniqued().prefix(3).map { "\"\($0)\"" }
            return "no stop's name has all of those words"
                + (names.isEmpty ? "" : "; similar names are \(names.joined(separator: ", "))")
        }
    }

    /// Names that have the words as they were typed, the shortest first.
    private func addNames(having words: [String], asWholeWords: Bool, in scope: FeedScope, to results: inout Results)
        throws
    {
        guard !results.isFull else { return }
        var names: [IndexedName] = []
        // The index gives each feed's best matches first, so no more are read than could be shown.
        for feed in scope.feeds {
            var feedResults = results
            try schedule.tables.stopNames.forEachName(having: words, asWholeWords: asWholeWords, among: feed.keys) {
                names.append($0)
                try feedResults.add([$0.stopKey])
                return !feedResults.isFull
            }
        }
        try results.add(names.sorted(byKey: { ($0.terms.utf8.count, ExactText($0.terms)) }, using: <).map(\.stopKey))
    }

    /// Where the words were found as typed, only other spellings of them follow. Otherwise any fit will do.
    private func addOtherSpellings(of typed: TypedName, in scope: FeedScope, to results: inout Results) throws {
        guard !results.isFull else { return }
        let matcher = NameMatcher(schedule: schedule)
        let matches = try matcher.matches(for: typed, in: scope, comparingAll: results.wanted == .max)
        try results.add(matches.all.filter(\.fit.isRespelling).map(\.stopKey))
        guard results.found.isEmpty else { return }
        let loose = try matches.convincing ?? matcher.looseMatches(for: typed, in: scope)
        try results.add(loose.all.map(\.stopKey))
    }
}

/// The stops found so far, each once.
private struct Results {
    let wanted: Int
    let foldsPlatforms: Bool
    let stops: StopCatalog
    private(set) var found: [StoredStop] = []
    private var keys: Set<StopKey> = []

    init(wanted: Int, foldsPlatforms: Bool, stops: StopCatalog) {
        self.wanted = wanted
        self.foldsPlatforms = foldsPlatforms
        self.stops = stops
    }

    var isFull: Bool { found.count >= wanted }

    mutating func add(_ newKeys: [StopKey]) throws {
        for key in newKeys where !isFull {
            let stop = try foldsPlatforms ? stops.station(of: stops[key]) : stops[key]
            if keys.insert(stop.key).inserted { found.append(stop) }
        }
    }
}
