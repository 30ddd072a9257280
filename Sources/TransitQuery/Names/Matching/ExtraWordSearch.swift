import TransitModel
import TransitStore

/// Finds the stops whose names lack some of the typed words, as "Opéra" does for "place de l'opéra".
///
/// It leaves out one word after another, and looks for the rest. The less the feed bears out the words that were left
/// out, the more of the name has to be typed, and the rarer that name has to be.
struct ExtraWordSearch {
    /// The typed words without some, and the names that fit what is left.
    private struct ShorterReading {
        let extra: [Int]
        let rest: TypedName
        let matches: NameMatcher.Matches
    }

    private static let mostExtraWords: Int = 3
    /// How many matches of one reading are weighed, the best first. Each takes a look at its routes.
    private static let mostWeighed: Int = 100
    /// A name needs this many letters for each extra word of which nothing is known. Short names turn up by chance.
    private static let lettersPerUnknownWord: Int = 5
    /// A longer name within this many metres is the same place, and so no rival.
    private static let sameNeighbourhood: Double = 1000

    let typed: TypedName
    let scope: FeedScope
    let schedule: Schedule

    /// Only those that are good enough to take.
    func matches() throws -> NameMatcher.Matches {
        let evidence = try WordEvidence(typed: typed, scope: scope, schedule: schedule)
        var found = NameMatcher.Matches()
        for count in 1...Self.mostExtraWords {
            let readings = try choices(of: count).map { extra in
                let rest = typed.without(extra)
                let matches = try NameMatcher(schedule: schedule).matches(for: rest, in: scope)
                return ShorterReading(extra: extra, rest: rest, matches: matches.convincing ?? NameMatcher.Matches())
            }
            for reading in readings {
                let taken = try reading.matches.all.prefix(Self.mostWeighed).compactMap {
                    try weigh($0, of: reading, among: readings, by: evidence)
                }
                found.all += taken
                if !taken.isEmpty, reading.matches.all.count > Self.mostWeighed { found.isComplete = false }
            }
            // Where a name has more of the words, one with fewer is not what was meant.
            if !found.all.isEmpty || readings.contains(where: { $0.matches.all.contains(where: \.fit.isRespelling) }) {
                break
            }
        }
        return found
    }

    /// The positions to leave out: any one word, or several from the ends.
    private func choices(of count: Int) -> [[Int]] {
        let required = typed.requiredPositions
        guard count <= required.count, count < typed.words.count else { return [] }
        guard count > 1 else { return required.map { [$0] } }
        return (0...count).map { Array(required.prefix($0) + required.suffix(count - $0)) }.uniqued()
    }

    /// The match with the cost of its extra words. Nil where they may well mean another place.
    private func weigh(
        _ match: NameMatch, of reading: ShorterReading, among readings: [ShorterReading], by evidence: WordEvidence
    )
        throws -> NameMatch?
    {
        let fit = match.fit
        let hasProperName = reading.rest.words.contains(where: \.isProper)
        // "Garden City" is a name, and "Garden" is not.
        let isOwnName = hasProperName || reading.rest.words.count(where: \.role.tellsPlacesApart) > 1
        let isWhole = evidence.isWhole(fit)
        let isTellingPart = fit.namesTheirStation || (hasProperName && (fit.leadsName || reading.rest.words.count > 1))
        guard isWhole || isTellingPart else { return nil }

        let stop = try schedule.stops[match.stopKey]
        let supports = try evidence.supports(ofWordsAt: reading.extra, for: stop, isWholeName: isWhole)
        let isTaken =
            switch supports.min() ?? .contradicted {
            case .proven: true
            case .nearby: isWhole
            case .usual: isWhole && isOwnName
            case .landmark, .unknown:
                try isWhole && (supports.contains(.unknown) ? hasProperName : isOwnName)
                    && fit.looseness <= NameFit.Cost.passedOverWord
                    && outweighs(supports, in: reading) && !hasRival(stop, in: reading, among: readings, by: evidence)
            case .contradicted: false
            }
        guard isTaken else { return nil }
        var taken = match
        taken.fit.looseness += supports.reduce(0) {
            $0 + ($1 >= .usual ? NameFit.Cost.passedOverWord : NameFit.Cost.doubtfulWord)
        }
        (taken.fit.isLiteral, taken.fit.isRespelling) = (false, false)
        return taken
    }

    /// Whether the name is long enough to carry its doubtful words. Two have to follow it, as in an official long name.
    private func outweighs(_ supports: [WordEvidence.Support], in reading: ShorterReading) -> Bool {
        let doubtful = zip(reading.extra, supports).filter { $1 < .usual }
        let letters = reading.rest.words.reduce(0) { $0 + ($1.role.tellsPlacesApart ? $1.text.utf8.count : 0) }
        guard letters >= supports.count(where: { $0 == .unknown }) * Self.lettersPerUnknownWord else { return false }
        return doubtful.count == 1 || (doubtful.count == 2 && !precedesName(doubtful[0].0, in: reading))
    }

    private func precedesName(_ position: Int, in reading: ShorterReading) -> Bool {
        typed.requiredPositions.contains { $0 > position && !reading.extra.contains($0) }
    }

    /// Whether the extra words could be a slip for those of a longer name, or name a stop in town themselves.
    private func hasRival(
        _ stop: StoredStop, in reading: ShorterReading, among readings: [ShorterReading], by evidence: WordEvidence
    )
        throws -> Bool
    {
        let group = StopGroup(stops: [stop])
        let followsName = !precedesName(reading.extra[0], in: reading)
        return try readings.contains { other in
            try other.matches.all.contains { match in
                guard match.fit.looseness <= NameFit.Cost.passedOverWord, !match.fit.hasUnfinishedWords else {
                    return false
                }
                let isWhole = evidence.isWhole(match.fit)
                let isLongerName = other.extra == reading.extra && !isWhole && (match.fit.leadsName || !followsName)
                guard isLongerName || (other.extra != reading.extra && isWhole) else { return false }
                let rival = try schedule.stops[match.stopKey]
                guard !group.isWithin(Self.sameNeighbourhood, of: rival) else { return false }
                guard isLongerName else { return group.isWithin(WordEvidence.widthOfATown, of: rival) }
                return try !group.isMainStation(comparedTo: StopGroup(stops: [rival]), in: schedule)
            }
        }
    }
}
