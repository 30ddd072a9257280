import TransitStore

/// A stop, and how well one of its names fits what was typed.
struct NameMatch {
    let stopKey: StopKey
    var fit: NameFit
}

/// Finds the stops whose names fit what was typed, however it was spelt.
struct NameMatcher {
    struct Matches {
        /// Best first.
        var all: [NameMatch] = []
        /// False where so many names have the words that the longer ones were left out.
        var isComplete: Bool = true

        /// Those that are good enough to take. Nil where there are none.
        var convincing: Matches? {
            let convincing = all.filter(\.fit.isConvincing)
            return convincing.isEmpty ? nil : Matches(all: convincing, isComplete: isComplete)
        }
    }

    /// How many different names of one feed are compared. The index gives the shortest first, which fit best.
    private static let mostComparisons: Int = 1500

    let schedule: Schedule

    /// Typos, shorthand, descriptions and words too many, for when nothing else fits. This reads every name.
    func looseMatches(for typed: TypedName, in scope: FeedScope) throws -> Matches {
        guard (1...TypedName.mostWords).contains(typed.words.count) else { return Matches() }
        let loose = typed.loosened(with: try TypoSearch(schedule: schedule).corrections(of: typed, in: scope))
        var found = try matches(for: loose, in: scope)
        if found.convincing == nil {
            let shorter = try ExtraWordSearch(typed: loose, scope: scope, schedule: schedule).matches()
            found.all += shorter.all
            found.isComplete = found.isComplete && shorter.isComplete
        }
        found.all += try DescriptionSearch(schedule: schedule).matches(for: typed, in: scope)
        found.all = found.all.sorted(byKey: \.fit.rank, using: <)
        return found
    }

    /// Other spellings, and words left out or unfinished. The index answers this quickly.
    func matches(for typed: TypedName, in scope: FeedScope, comparingAll: Bool = false) throws -> Matches {
        var found = Matches()
        guard typed.words.count <= TypedName.mostWords else { return found }
        var last: (terms: String, fit: NameFit?)?
        var feed: FeedKey?
        var comparisonCount = 0
        try schedule.tables.stopNames.forEachName(havingOneOfEach: typed.indexTerms, among: scope.keys) { name in
            if name.stopKey.feed != feed { (feed, comparisonCount) = (name.stopKey.feed, 0) }
            // Equal names follow each other.
            if last?.terms != name.terms {
                guard comparingAll || comparisonCount < Self.mostComparisons else {
                    found.isComplete = false
                    return scope.feeds.count > 1
                }
                try schedule.checkCancellation()
                comparisonCount += 1
                let text = try name.translation ?? schedule.tables.stops.name(of: name.stopKey)
                last = (name.terms, NameComparison.fit(of: text, terms: name.terms, to: typed))
            }
            if let fit = last?.fit { found.all.append(NameMatch(stopKey: name.stopKey, fit: fit)) }
            return true
        }
        found.all = found.all.sorted(byKey: \.fit.rank, using: <)
        return found
    }
}
