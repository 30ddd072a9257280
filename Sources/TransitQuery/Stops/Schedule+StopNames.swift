import TransitModel
import TransitSQLite

extension Schedule {
    /// In metres.
    private static let widestSpreadOfACode: Double = 5000

    /// The stops or stations that a user means, without their platforms. Never empty.
    ///
    /// The text is tried as `@name` of a saved stop, a `stop_id`, a `stop_code`, a whole name and words of a name.
    /// A name has to come down to one place among those that the filter's routes serve.
    package func stops(
        named text: String, in scope: FeedScope, servedBy filter: TripFilter = TripFilter()
    ) throws -> [StoredStop] {
        let savedName = Self.savedName(in: text)
        if let savedName, let saved = try stops(savedAs: savedName, in: scope) { return saved }
        let byID = try stops(withID: text, in: scope)
        guard byID.isEmpty else { return byID }
        let byCode = try stops(withCode: text, in: scope, servedBy: filter)
        guard byCode.isEmpty else { return byCode }
        if let savedName { throw try noSavedStop(named: savedName) }
        return try place(named: text, in: scope, servedBy: filter).stops
    }

    /// A feed that joins several agencies may have one code in different towns, and those are a choice.
    private func stops(withCode code: String, in scope: FeedScope, servedBy filter: TripFilter) throws -> [StoredStop] {
        let sql = "SELECT stop_key FROM _stops WHERE stop_code = ? AND +stop_key BETWEEN ? AND ?"
        let found = try keys(withID: code, in: scope, sql: sql).map(stop)
        func areInDifferentTowns(_ stops: [StoredStop]) -> Bool {
            Dictionary(grouping: stops, by: \.row.feed).values.map { $0.compactMap(\.row.coordinate) }
                .contains { points in points.contains { $0.distance(to: points[0]) > Self.widestSpreadOfACode } }
        }
        guard areInDifferentTowns(found) else { return found }
        let served = try found.filter { try !filter.narrowsRoutes || routes(at: [$0]).contains(where: filter.allows) }
        guard areInDifferentTowns(served) else { return served.isEmpty ? found : served }
        throw try error(
            .ambiguous, "stops far apart have the code \"\(code)\"", offering: served.map { Place(stops: [$0]) },
            under: "Give the id of one of these:")
    }

    private func place(named text: String, in scope: FeedScope, servedBy filter: TripFilter) throws -> Place {
        let words = NameFolding.words(in: text)
        var unserved: [Place] = []
        for isWholeName in [true, false] {
            if !isWholeName, let listed = try stops(listedIn: text, in: scope) { return Place(stops: listed) }
            let matches = try matches(of: NameSearch(words: words, needsWholeWords: isWholeName), in: scope)
                .filter { try !isWholeName || foldedWords(of: $0).sorted() == words.sorted() }
            let places = try places(of: matches.map { try stop($0.stopKey) })
            let served = try places.filter {
                try !filter.narrowsRoutes || routes(at: $0.stops).contains(where: filter.allows)
            }
            if served.count == 1 { return served[0] }
            // "Elm & Oak" takes in "Oak & Elm" across the street, but between places the order of the words decides.
            let exact = try Set(
                matches.filter { try foldedWords(of: $0) == words }.map { try station(of: stop($0.stopKey)).key }
            )
            let best = served.filter { $0.stops.contains { exact.contains($0.key) } }
            if best.count == 1 { return best[0] }
            guard served.isEmpty else {
                throw try error(
                    .ambiguous, "\"\(text)\" fits \(served.count) places", offering: served,
                    under: "Give more words, or the ids of one of these:")
            }
            unserved = places
        }
        guard unserved.isEmpty else {
            throw try error(
                .notFound, "no stop named \"\(text)\" is served by the routes or modes asked for", offering: unserved,
                under: "These have that name:")
        }
        let similar = try places(of: stops(resembling: words, in: scope))
        throw try error(
            .notFound, "no stop has the id, code or name \"\(text)\"", offering: similar,
            under: similar.isEmpty
                ? "Look for it with: transit search WORDS, or transit stops-near LAT LON"
                : "These match some of the words:")
    }

    /// Ids with commas between them, as a list of candidates shows those of one place.
    private func stops(listedIn text: String, in scope: FeedScope) throws -> [StoredStop]? {
        let found = try text.split(separator: ",").map { try stops(withID: String($0.drop { $0 == " " }), in: scope) }
        return found.count > 1 && !found.contains(where: \.isEmpty) ? found.flatMap { $0 }.uniqued { $0.key } : nil
    }

    private func error(_ code: TransitError.Code, _ message: String, offering places: [Place], under heading: String)
        throws -> TransitError
    {
        TransitError(
            code, message, advice: try [heading] + Candidates.lines(for: places) { try describe($0.stops) },
            candidates: places.map { $0.stops.map(\.row) })
    }

    /// One line for a place: its ids, name, description and routes.
    func describe(_ stops: [StoredStop]) throws -> String {
        let ids = stops.map { qualified($0.row.id, feed: $0.row.feed) }
        let details = stops.compactMap(\.row.details).uniqued { $0 }
        let routes = try routes(at: stops)
        return [
            ids.shortList, stops.first?.row.name, details.isEmpty ? nil : "(\(details.shortList))",
            routes.isEmpty ? "no routes" : "\(routes.count == 1 ? "route" : "routes") \(routes.nameList)",
        ].compactMap { $0 }.joined(separator: "  ")
    }
}
