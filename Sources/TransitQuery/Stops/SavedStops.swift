import TransitModel
import TransitStore

/// The stops that the user has saved under names of their own.
package struct SavedStops {
    /// How far from a dropped stop, in metres, one of the same name may be to be offered in its place.
    private static let replacementRadius: Double = 1000

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The name in `@name`, or nil for other text.
    package static func name(in text: String) -> String? {
        text.utf8.first == UInt8(ascii: "@") ? String(decoding: text.utf8.dropFirst(), as: UTF8.self) : nil
    }

    package func all() throws -> Answer<SavedStop> {
        Answer(try rows(named: nil), limit: nil) {
            "no stop is saved; try: \(action: .saveStop(name: "home", stop: nil))"
        }
    }

    package func rows(named name: String?) throws -> [SavedStop] {
        try schedule.tables.savedStops.entries(named: name, format: schedule.format).map(\.row)
    }

    /// A row of what `@name` stands for. All its rows have the same routes and direction. Nil for any other text.
    package func row(typed text: String) throws -> SavedStop? {
        try Self.name(in: text).flatMap { try rows(named: $0).first }
    }

    /// The stops saved under a name that are still in their feeds. Nil where there is no such name.
    ///
    /// A position stands for the stops around it.
    package func stops(savedAs name: String, in scope: FeedScope) throws -> [StoredStop]? {
        let entries = try schedule.tables.savedStops.entries(named: name, format: schedule.format)
        guard let first = entries.first?.row else { return nil }
        if let position = first.position {
            return try AreaSearch(schedule).stations(
                around: position, in: first.feed.isEmpty ? scope : schedule.feeds.scope(named: first.feed),
                advice: "Save a stop instead: \(action: .saveStop(name: "NAME", stop: nil))")
        }
        let keys = entries.compactMap(\.stopKey)
        guard !keys.isEmpty else { throw try dropped(first) }
        let inScope = keys.filter(scope.keys.contains)
        guard !inScope.isEmpty else {
            throw TransitError(
                .notFound, "@\(name) is a stop of feed \"\(first.feed)\"", advice: "Leave out \(setting: .feed).")
        }
        return try inScope.map { try schedule.stops[$0] }
    }

    /// The routes of these names in the feeds of some stops. Those that a feed no longer has are left out.
    func routes(named names: [String], inFeedsOf stops: [StoredStop]) throws -> [StoredRoute] {
        var found: [StoredRoute] = []
        for feed in try stops.uniqued(by: \.key.feed).map({ try schedule.feeds.feed(of: $0.key) }) {
            for name in names {
                do {
                    found += try RouteFinder(schedule).routes(named: name, in: FeedScope(feed))
                } catch let error as TransitError where error.code == .notFound {
                    continue
                }
            }
        }
        return found
    }

    package func notFound(name: String) throws -> TransitError {
        let names = try rows(named: nil).map { "@\($0.name)" }.uniqued()
        return TransitError(
            .notFound, "no stop is saved as @\(name)",
            advice: names.isEmpty
                ? "Save one: \(action: .saveStop(name: name, stop: nil))" : "The saved stops are \(names.shortList).")
    }

    private func dropped(_ saved: SavedStop) throws -> TransitError {
        let offers = try replacements(for: saved)
        let retry = offers.first.map { schedule.feeds.qualified($0.row.id, feed: $0.row.feed) } ?? "STOP"
        let lines = try Candidates.lines(for: offers) { try StopGroup(stops: [$0]).description(in: schedule) }
        let listing = offers.isEmpty ? [] : ["The same name nearby:"] + lines
        return TransitError(
            .notFound,
            "@\(saved.name) was saved as stop \(saved.stopID)\(saved.stopName.map { " (\($0))" } ?? ""), "
                + "which is no longer in feed \"\(saved.feed)\"",
            advice: listing + ["Save it again: \(action: .saveStop(name: saved.name, stop: retry))"])
    }

    /// Stops of any feed with the saved stop's name, close to where it was, nearest first.
    private func replacements(for saved: SavedStop) throws -> [StoredStop] {
        func distance(to stop: StoredStop) -> Double {
            guard let latitude = saved.latitude, let longitude = saved.longitude else { return 0 }
            return stop.row.coordinate?.distance(to: Coordinate(latitude: latitude, longitude: longitude)) ?? 0
        }
        let words = NameFolding.words(in: saved.stopName ?? "")
        let names = try NameIndex(schedule: schedule).names(madeOf: words, in: schedule.feeds.scope(named: nil))
        return try names.map(\.stopKey).uniqued().map { try schedule.stops[$0] }
            .filter { distance(to: $0) <= Self.replacementRadius }.sorted(byKey: distance, using: <)
    }
}
