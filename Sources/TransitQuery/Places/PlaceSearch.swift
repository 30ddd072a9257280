import TransitModel
import TransitStore

/// Answers a `SearchQuery` with places.
package struct PlaceSearch {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func answer(_ query: SearchQuery) throws -> Answer<Place> {
        let limit = try QueryLimits.rows(query.limit, default: QueryLimits.defaultRows)
        let scope = try schedule.feeds.scope(named: query.feed)
        var matches: [PlaceMatch] = []
        if let finder = try PlaceFinder(text: query.text, in: scope, of: schedule) {
            // One more than the limit shows whether any were cut off.
            let mostHits = limit.map { max($0 + 1, PlaceMatcher.usualHits) } ?? .max
            var found = try finder.matches(.spellings, mostHits: mostHits)
            if found.convincing.isEmpty, !schedule.settings.matchesNamesExactly {
                found = try finder.matches(.typos, mostHits: mostHits)
            }
            matches = found.convincing.isEmpty ? found.all : found.convincing
            if matches.first?.missingNumber == nil { matches.removeAll { $0.missingNumber != nil } }
        }
        var answer = Answer(matches.map(\.place), limit: limit) { "no place has that name or address" }
        let hints = try [answer.hint ?? matches.first?.caveat, schedule.hintForMissingPlaces(areExpected: true)]
            .compactMap { $0 }
        answer.hint = hints.isEmpty ? nil : hints.joined(separator: "; ")
        return answer
    }
}
