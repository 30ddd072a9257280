import TransitModel
import TransitSQLite
import TransitStore

/// What queries need to know of a feed.
package struct StoredFeed: Sendable {
    package let key: Int
    package let name: String
    package let zoneName: String
    /// From the first to the last date on which a trip runs. Nil where none ever does.
    package let serviceDates: ClosedRange<CivilDate>?
    /// Bounds on the time of any run at any stop, in seconds from its service date's origin.
    package let earliestSeconds: Int
    package let latestSeconds: Int

    package var keys: ClosedRange<Int> { FeedKey.range(of: key) }

    static func all(in database: Database) throws -> [StoredFeed] {
        try database.fetchAll(
            """
            SELECT feed_key, name, time_zone, first_service_date, last_service_date, earliest_seconds, latest_seconds
            FROM _feeds ORDER BY name
            """
        ) { row in
            let dates = [3, 4].compactMap { CivilDate(gtfs: row.int(at: $0)) }.sorted()
            return StoredFeed(
                key: row.int(at: 0), name: row.string(at: 1), zoneName: row.string(at: 2),
                serviceDates: dates.count == 2 ? dates[0]...dates[1] : nil, earliestSeconds: try row.smallInt(at: 5),
                latestSeconds: try row.smallInt(at: 6))
        }
    }
}

/// The feeds that a query is about: one, or all.
package struct FeedScope: Sendable {
    package let feeds: [StoredFeed]
    /// The keys of their rows, in any table.
    package let keys: ClosedRange<Int>
}

extension Schedule {
    /// The feed that any stored key belongs to.
    package func feed(of key: Int) throws -> StoredFeed {
        guard let feed = feeds.first(where: { $0.key == FeedKey.of(key) }) else {
            throw TransitError.damaged("a feed is missing")
        }
        return feed
    }

    /// The feed of that name, or all feeds for nil.
    package func scope(feed name: String?) throws -> FeedScope {
        let importAdvice = "Import one: transit import feed.zip"
        guard let name else {
            guard !feeds.isEmpty else { throw TransitError(.notFound, "no feed is stored", advice: importAdvice) }
            return FeedScope(feeds: feeds, keys: 0...Int.max)
        }
        guard let feed = feeds.first(where: { $0.name.utf8.elementsEqual(name.utf8) }) else {
            throw TransitError(
                .notFound, "there is no feed named \"\(name)\"",
                advice: feeds.isEmpty ? importAdvice : "The feeds are \(feeds.map(\.name).joined(separator: ", ")).")
        }
        return FeedScope(feeds: [feed], keys: feed.keys)
    }

    /// The keys of the rows with an id, in each feed that has it. Failing that, the text may be `FEED:ID`.
    ///
    /// `sql` selects the keys, given the id and the first and last key allowed.
    func keys(withID text: String, in scope: FeedScope, sql: String) throws -> [Int] {
        func find(_ id: String, among keys: ClosedRange<Int>) throws -> [Int] {
            try database.fetchAll(sql, [id, keys.lowerBound, keys.upperBound]) { $0.int(at: 0) }
        }
        let plain = try find(text, among: scope.keys)
        guard plain.isEmpty else { return plain }
        return try scope.feeds.filter { text.utf8.starts(with: "\($0.name):".utf8) }.flatMap { feed in
            try find(String(decoding: text.utf8.dropFirst(feed.name.utf8.count + 1), as: UTF8.self), among: feed.keys)
        }
    }

    /// An id as the user would have to type it.
    package func qualified(_ id: String, feed: String) -> String {
        feeds.count > 1 ? "\(feed):\(id)" : id
    }
}
