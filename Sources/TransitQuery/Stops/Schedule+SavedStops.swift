import TransitModel
import TransitSQLite

extension Schedule {
    /// How far from a dropped stop, in metres, one of the same name may be to be offered in its place.
    private static let replacementRadius: Double = 1000

    /// The name in `@name`, or nil for other text.
    static func savedName(in text: String) -> String? {
        text.utf8.first == UInt8(ascii: "@") ? String(decoding: text.utf8.dropFirst(), as: UTF8.self) : nil
    }

    package func savedStops() throws -> Answer<SavedStop> {
        Answer(try savedRows(named: nil).map(\.row), limit: nil) { "no stop is saved; try: transit save home STOP" }
    }

    /// The stops saved under a name that are still in their feeds. Nil where there is no such name.
    func stops(savedAs name: String, in scope: FeedScope) throws -> [StoredStop]? {
        let saved = try savedRows(named: name)
        guard let first = saved.first?.row else { return nil }
        let keys = saved.compactMap(\.key)
        guard !keys.isEmpty else { throw try dropped(first) }
        guard keys.contains(where: scope.keys.contains) else {
            throw TransitError(.notFound, "@\(name) is a stop of feed \"\(first.feed)\"", advice: "Leave out --feed.")
        }
        return try keys.filter(scope.keys.contains).map(stop)
    }

    func noSavedStop(named name: String) throws -> TransitError {
        let names = try savedRows(named: nil).map { "@\($0.row.name)" }.uniqued { $0 }
        return TransitError(
            .notFound, "no stop is saved as @\(name)",
            advice: names.isEmpty
                ? "Save one: transit save \(name.shellWord) STOP" : "The saved stops are \(names.shortList).")
    }

    /// `key` is the stop's key in the feed as it is now.
    func savedRows(named name: String?) throws -> [(row: SavedStop, key: Int?)] {
        try database.fetchAll(
            """
            SELECT name, feed, stop_id, stop_name, stop_lat, stop_lon, (
                SELECT stop_key FROM _stops s WHERE s.stop_id = v.stop_id
                AND s.stop_key >> 32 = (SELECT feed_key FROM _feeds f WHERE f.name = v.feed))
            FROM _saved_stops v WHERE ?1 IS NULL OR name = ?1 ORDER BY name, feed, stop_id
            """, [name]
        ) { row in
            let saved = SavedStop(
                name: row.string(at: 0), feed: row.string(at: 1), stopID: row.string(at: 2),
                stopName: row.optionalString(at: 3), latitude: row.optionalDouble(at: 4),
                longitude: row.optionalDouble(at: 5), isMissing: row.isNull(at: 6))
            return (saved, row.optionalInt(at: 6))
        }
    }

    private func dropped(_ saved: SavedStop) throws -> TransitError {
        let offers = try replacements(for: saved)
        let retry = offers.first.map { qualified($0.row.id, feed: $0.row.feed) } ?? "STOP"
        let listing =
            offers.isEmpty ? [] : try ["The same name nearby:"] + Candidates.lines(for: offers) { try describe([$0]) }
        return TransitError(
            .notFound,
            "@\(saved.name) was saved as stop \(saved.stopID)\(saved.stopName.map { " (\($0))" } ?? ""), "
                + "which is no longer in feed \"\(saved.feed)\"",
            advice: listing + ["Save it again: transit save \(saved.name.shellWord) \(retry.shellWord)"])
    }

    /// Stops of any feed with the saved stop's name, close to where it was, nearest first.
    private func replacements(for saved: SavedStop) throws -> [StoredStop] {
        let words = NameFolding.words(in: saved.stopName ?? "")
        func distance(to stop: StoredStop) -> Double {
            guard let latitude = saved.latitude, let longitude = saved.longitude else { return 0 }
            return stop.row.coordinate?.distance(to: Coordinate(latitude: latitude, longitude: longitude)) ?? 0
        }
        return try matches(of: NameSearch(words: words, needsWholeWords: true), in: scope(feed: nil))
            .filter { try foldedWords(of: $0).sorted() == words.sorted() }.map { try stop($0.stopKey) }
            .uniqued(by: \.key).filter { distance(to: $0) <= Self.replacementRadius }
            .sorted { distance(to: $0) < distance(to: $1) }
    }
}
