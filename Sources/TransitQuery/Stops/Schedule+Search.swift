import TransitModel
import TransitSQLite

/// A name or translated name that the full-text index found.
struct NameMatch {
    let stopKey: Int
    /// Nil where the match is the stop's own name.
    let translation: String?
    /// What was indexed for it. A feed's names are numbered in order of this text's length, then of its bytes.
    let terms: String
}

/// Folded words to look for in the index of names.
struct NameSearch {
    let words: [String]
    /// Whether a word has to be a whole word of the name, and not only begin one.
    var needsWholeWords: Bool = false

    /// Folding leaves no quote in a word, so each is one string to FTS5, whatever the user typed.
    fileprivate var expression: String {
        words.uniqued { $0 }.map { "\"\(NameFolding.indexedPrefix(of: $0))\"\(needsWholeWords ? "" : "*")" }
            .joined(separator: " ")
    }
}

extension Schedule {
    /// Names that have the words whole come first. After that, the shorter name is the closer match.
    package func search(_ query: SearchQuery) throws -> Answer<Stop> {
        let limit = try QueryLimits.rows(query.limit, default: QueryLimits.defaultRows)
        let scope = try scope(feed: query.feed)
        let words = NameFolding.words(in: query.text)
        guard !words.isEmpty else { return Answer(rows: [], hint: "there are no letters or digits to search for") }

        let wanted = limit.map { $0 + 1 } ?? .max
        var found: [StoredStop] = []
        for needsWholeWords in [true, false] where found.count < wanted {
            let search = NameSearch(words: words, needsWholeWords: needsWholeWords)
            let known = Set(found.map(\.key))
            // The index gives each feed's best matches first, so no more are read than could be shown.
            let candidates = try scope.feeds.flatMap { feed in
                var seen = known
                var best: [(stop: StoredStop, order: (Int, ByteOrder))] = []
                try forEachMatch(of: search, among: feed.keys) { match in
                    let stop = try query.foldsPlatforms ? station(of: stop(match.stopKey)) : stop(match.stopKey)
                    if seen.insert(stop.key).inserted {
                        best.append((stop, (match.terms.utf8.count, ByteOrder(match.terms))))
                    }
                    return seen.count < wanted
                }
                return best
            }
            found += (scope.feeds.count > 1 ? candidates.sorted { $0.order < $1.order } : candidates).map(\.stop)
        }
        return try Answer(found.map(\.row), limit: limit) {
            let names = try stops(resembling: words, in: scope).compactMap(\.row.name).uniqued { $0 }.prefix(3)
            return "no stop's name has all of those words"
                + (names.isEmpty ? "" : "; some are in \(names.map { "\"\($0)\"" }.joined(separator: ", "))")
        }
    }

    /// Hands over matches, each feed's shortest first, for as long as `body` returns true.
    func forEachMatch(of search: NameSearch, among keys: ClosedRange<Int>, _ body: (NameMatch) throws -> Bool) throws {
        guard !search.words.isEmpty else { return }
        let rows = try database.executeQuery(
            """
            SELECT n.stop_key, n.translation, n.terms
            FROM _stop_search f CROSS JOIN _stop_names n ON n.name_key = f.rowid
            WHERE f._stop_search MATCH ? AND f.rowid BETWEEN ? AND ? ORDER BY f.rowid
            """, [search.expression, keys.lowerBound, keys.upperBound])
        defer { rows.close() }
        while try rows.next() {
            let match = NameMatch(
                stopKey: rows.int(at: 0), translation: rows.optionalString(at: 1), terms: rows.string(at: 2))
            guard try body(match) else { return }
        }
    }

    /// The folded words of the name that matched.
    func foldedWords(of match: NameMatch) throws -> [String] {
        NameFolding.words(in: try match.translation ?? stop(match.stopKey).row.name ?? "")
    }

    func matches(of search: NameSearch, in scope: FeedScope, limit: Int = .max) throws -> [NameMatch] {
        var matches: [NameMatch] = []
        try forEachMatch(of: search, among: scope.keys) { match in
            matches.append(match)
            return matches.count < limit
        }
        return matches
    }

    /// Stations and lone stops whose names have some of the words, best first. A rare word counts for more.
    func stops(resembling words: [String], in scope: FeedScope) throws -> [StoredStop] {
        let (mostWords, mostMatches, shortestStem) = (8, 500, 3)
        var scores: [Int: Double] = [:]
        var keys: [Int] = []
        for word in words.prefix(mostWords) {
            // A misspelt word often begins right, so it is cut short until something matches.
            for length in stride(from: min(word.count, 16), through: min(word.count, shortestStem), by: -1) {
                let search = NameSearch(words: [String(word.prefix(length))])
                let found = try matches(of: search, in: scope, limit: mostMatches).map(\.stopKey).uniqued { $0 }
                for key in found { scores[key, default: 0] += 1 + 1 / Double(found.count) }
                keys += found
                if !found.isEmpty { break }
            }
        }
        let best = keys.uniqued { $0 }.sorted { scores[$0, default: 0] > scores[$1, default: 0] }
        return try foldingPlatforms(best.prefix(mostMatches).map(stop))
    }
}
