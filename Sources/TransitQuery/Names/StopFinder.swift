import TransitModel
import TransitStore

/// Finds the stops that a user means by some text.
package struct StopFinder {
    /// Stops with one code that are further apart than this, in metres, are in different towns.
    private static let widestSpreadOfACode: Double = 5000

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The stops or stations, without their platforms. Never empty.
    ///
    /// The text is tried as `@name` of a saved stop, a `stop_id`, a `stop_code`, ids with commas between, and a name.
    /// A name has to come down to one place among those that the filter's routes serve.
    package func stops(named text: String, in scope: FeedScope, servedBy filter: TripFilter = TripFilter()) throws
        -> [StoredStop]
    {
        if let ids = schedule.settings.chosenStopIDs[text] {
            return try ids.flatMap { try scope.find(typedID: $0, with: schedule.stops.withID) }
        }
        let saved = SavedStops(schedule)
        let savedName = SavedStops.name(in: text)
        if let savedName, let stops = try saved.stops(savedAs: savedName, in: scope) { return stops }
        let byID = try scope.find(typedID: text, with: schedule.stops.withID)
        guard byID.isEmpty else { return byID }
        let places = PlaceFinder(text: text, scope: scope, filter: filter, schedule: schedule)
        let byCode = try stops(withCode: text, among: places)
        guard byCode.isEmpty else { return byCode }
        if let savedName { throw try saved.notFound(name: savedName) }

        if let place = try places.withWholeName() { return place.stops }
        if let listed = try stops(listedIn: text, in: scope) { return listed }
        if places.isForgiving, try !saved.rows(named: text).isEmpty {
            schedule.settings.onNote("for your saved stop, write @\(text)")
        }
        if let place = try places.withWordsOfName() { return place.stops }
        if places.isForgiving, let code = TypedName(text).code {
            let byCode = try stops(withCode: code, among: places)
            guard byCode.isEmpty else { return byCode }
        }
        return try places.withLooselyFittingName().stops
    }

    /// A feed that joins several agencies may have one code in different towns, and those are a choice.
    private func stops(withCode code: String, among places: PlaceFinder) throws -> [StoredStop] {
        func areInDifferentTowns(_ stops: [StoredStop]) -> Bool {
            Dictionary(grouping: stops, by: \.key.feed).values.contains { stopsOfFeed in
                let points = stopsOfFeed.compactMap(\.row.coordinate)
                return points.contains { $0.distance(to: points[0]) > Self.widestSpreadOfACode }
            }
        }
        let found = try places.scope.find(typedID: code, with: schedule.stops.withCode)
        guard areInDifferentTowns(found) else { return found }
        let served = try found.filter { try places.isServed(Place(stops: [$0])) }
        guard areInDifferentTowns(served) else { return served.isEmpty ? found : served }
        throw try places.error(
            .ambiguous, "stops far apart have the code \"\(code)\"", offering: served.map { Place(stops: [$0]) },
            under: "Give the id of one of these:")
    }

    /// Ids with commas between them, as a list of candidates shows those of one place.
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
