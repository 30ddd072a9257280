import TransitModel
import TransitStore

/// Looks folded words up in the index of stops' names.
struct NameIndex {
    let schedule: Schedule

    /// Each feed's shortest names come first.
    func names(having words: [String], asWholeWords: Bool, in scope: FeedScope, limit: Int = .max) throws
        -> [IndexedName]
    {
        var names: [IndexedName] = []
        try schedule.tables.stopNames.forEachName(having: words, asWholeWords: asWholeWords, among: scope.keys) {
            names.append($0)
            return names.count < limit
        }
        return names
    }

    /// The names that have just these words, in any order.
    func names(madeOf words: [String], in scope: FeedScope) throws -> [IndexedName] {
        try names(madeOf: words, andLonger: 0, in: scope).whole
    }

    /// The same, and the shortest of each feed's names that have those words and more.
    func names(madeOf words: [String], andLonger mostLonger: Int, in scope: FeedScope) throws
        -> (whole: [IndexedName], longer: [IndexedName])
    {
        // A name's terms are its words and then some of their ends, so they have at most every end of every word.
        let longestTerms = words.reduce(0) { $0 + $1.utf8.count * ($1.utf8.count + 3) / 2 }
        let wanted = words.sorted()
        var whole: [IndexedName] = []
        var longer: [IndexedName] = []
        var longerCounts: [FeedKey: Int] = [:]
        func isWhole(_ name: IndexedName) throws -> Bool {
            let firstTerms = name.terms.utf8.split(separator: UInt8(ascii: " ")).prefix(words.count)
            return try firstTerms.map { String(Substring($0)) }.sorted() == wanted
                && self.words(of: name).sorted() == wanted
        }
        try schedule.tables.stopNames.forEachName(having: words, asWholeWords: true, among: scope.keys) { name in
            let mayBeWhole = name.terms.utf8.count <= longestTerms
            if mayBeWhole, try isWhole(name) {
                whole.append(name)
            } else if !whole.isEmpty || scope.feeds.count > 1, longerCounts[name.stopKey.feed, default: 0] < mostLonger
            {
                longerCounts[name.stopKey.feed, default: 0] += 1
                longer.append(name)
            } else {
                return mayBeWhole || scope.feeds.count > 1
            }
            return true
        }
        return (whole, longer)
    }

    func words(of name: IndexedName) throws -> [String] {
        NameFolding.words(in: try name.translation ?? schedule.stops[name.stopKey].ownName ?? "")
    }

    /// Stations and lone stops whose names have some of the words, best first. A rare word counts for more.
    func stops(resembling words: [String], in scope: FeedScope) throws -> [StoredStop] {
        let (mostWords, mostMatches, shortestStem) = (8, 500, 3)
        var scores: [StopKey: Double] = [:]
        var keys: [StopKey] = []
        for word in words.flatMap(Self.parts).prefix(mostWords) {
            // A misspelt word often begins right, so it is cut short until something matches.
            for length in stride(from: min(word.count, 16), through: min(word.count, shortestStem), by: -1) {
                let stem = String(word.prefix(length))
                let found = try names(having: [stem], asWholeWords: false, in: scope, limit: mostMatches)
                    .map(\.stopKey).uniqued()
                for key in found { scores[key, default: 0] += 1 + 1 / Double(found.count) }
                keys += found
                if !found.isEmpty { break }
            }
        }
        let best = keys.uniqued().ordered { scores[$0, default: 0] > scores[$1, default: 0] }
        return try schedule.stops.foldingPlatforms(best.prefix(mostMatches).map { try schedule.stops[$0] })
    }

    /// In a script without spaces, any few letters in a row may be a word.
    private static func parts(of word: String) -> [String] {
        let (letters, length) = (Array(word), Word.shortestUnspacedWord)
        guard letters.count > length, word.unicodeScalars.contains(where: \.isWrittenWithoutSpaces) else {
            return [word]
        }
        return (0...letters.count - length).map { String(letters[$0..<$0 + length]) }
    }
}
