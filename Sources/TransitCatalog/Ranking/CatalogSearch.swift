import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Finds feeds in the list, the main operator's first.
///
/// The list often files a city's operator under a suburb, and names the city only in lesser feeds. So words are first
/// turned into a position, by the boxes of all the feeds that bear them. The feeds around that are then ranked.
package struct CatalogSearch {
    private typealias Scored = (contender: Contender, points: Double)
    private typealias Mentions = [Int: TypedWords.Mention]

    private static let defaultRows: Int = 10
    private static let mostWords: Int = 12

    private let entries: CatalogEntries
    private let atlas: Atlas = Atlas()
    private let contenders: [Contender]

    package init(_ entries: CatalogEntries) {
        self.entries = entries
        contenders = entries.current.map { [atlas] in Contender($0, atlas: atlas) }
    }

    package func answer(_ query: CatalogQuery) throws -> Answer<CatalogFeed> {
        let limit = try QueryLimits.rows(query.limit, default: Self.defaultRows)
        switch query.sought {
        case .position(let position):
            try position.validate()
            return Answer(ranked(around(position)), limit: limit) {
                "no listed feed covers that position; try the name of the town or its operator"
            }
        case .words(let text):
            let (feeds, caveat) = try search(text)
            var answer = Answer(feeds, limit: limit) {
                "the list does not name \"\(text)\"; try the town's position, its English name, its region or its operator"
            }
            answer.hint = answer.hint ?? caveat
            return answer
        }
    }

    private func search(_ text: String) throws -> (feeds: [CatalogFeed], caveat: String?) {
        let byID = entries.timetables(withID: text)
        guard byID.isEmpty else { return (byID.map(\.feed), nil) }
        let words = TypedWords.words(in: text)
        guard (1...Self.mostWords).contains(words.count) else {
            throw TransitError(
                .invalidArgument, "a search takes 1 to \(Self.mostWords) words",
                advice: "Give a town, a region, a country or an operator.")
        }
        let national = inCountry(named: words)
        guard national.isEmpty else { return (ranked(national), nil) }

        let exact = interpretation(of: words, forgivingSpelling: false)
        if exact.namesPlace { return (ranked(named(by: exact)), nil) }
        // A short word is more likely an operator's initials than a misspelt town.
        if exact.mentions.isEmpty || words[0].count > 4 {
            let similar = interpretation(of: words, forgivingSpelling: true)
            if similar.namesPlace || (exact.mentions.isEmpty && !similar.mentions.isEmpty) {
                let caveat = "the list does not name \"\(text)\"; these are for names like it"
                return (ranked(named(by: similar)), exact.mentions.isEmpty ? caveat : nil)
            }
        }
        guard exact.mentions.isEmpty else { return (ranked(named(by: exact)), nil) }

        // The wider place comes last, as in "somerville ma", so words are dropped from the front first.
        let parts =
            words.indices.dropFirst().map { words[$0...] } + words.indices.dropFirst().reversed().map { words[..<$0] }
        for part in parts.map(Array.init) {
            var found = inCountry(named: part)
            if found.isEmpty, case let wider = interpretation(of: part, forgivingSpelling: false), wider.namesPlace {
                found = named(by: wider)
            }
            if found.isEmpty { continue }
            let shown = part.joined(separator: " ")
            return (
                ranked(found), "the list does not name \"\(text)\"; these are for \"\(shown)\". A position is surer."
            )
        }
        return ([], nil)
    }

    private func ranked(_ scored: [Scored]) -> [CatalogFeed] {
        scored.sorted(byKey: { $0.points + $0.contender.standing }, using: >).map(\.contender.entry.feed)
    }

    /// A country's feeds, those that cover most of it first. Empty if the words name no country.
    private func inCountry(named words: [String]) -> [Scored] {
        let codes = atlas.countries(named: words)
        return contenders.filter { codes.contains($0.country) }.map {
            ($0, log2(min($0.served?.span ?? 30, 600)) + ($0.isNational ? 4 : 0))
        }
    }

    private func around(_ position: Coordinate) -> [Scored] {
        let site = site(at: position)
        let cities = atlas.cities.filter { $0.position.kilometers(to: position) < 20 }
        let centered = contenders.filter { contender in
            contender.served.map { $0.span < 80 && $0.center.kilometers(to: position) < 12 } ?? false
        }
        let towns = (cities.map(\.words) + centered.map(\.town)).filter { !$0.isEmpty }.uniqued()
        return contenders.compactMap { contender in
            let isPlacedByName =
                contender.served == nil && contender.country == site.country && towns.contains(contender.town)
            guard let fit = isPlacedByName ? Self.fitWithoutBox : contender.fit(to: site) else { return nil }
            return (contender, fit + (towns.contains(where: contender.title.has(phrase:)) ? 1.5 : 0))
        }
    }

    /// Its country is that of the nearest city or small feed.
    private func site(at position: Coordinate) -> Site {
        let small = contenders.compactMap { contender in
            contender.served.flatMap { $0.span < 150 ? (position: $0.center, country: contender.country) : nil }
        }
        let marks = (atlas.cities.map { (position: $0.position, country: $0.country) } + small).map {
            (distance: $0.position.distance(to: position), country: $0.country)
        }
        return Site(position: position, country: marks.min { $0.distance < $1.distance }?.country)
    }
}

// From words to sites, and from those to points.
extension CatalogSearch {
    /// What some words find, with or without other spellings.
    private struct Interpretation {
        let typed: TypedWords
        let cities: [Atlas.City]
        /// By the contender's index.
        let mentions: Mentions

        var namesPlace: Bool { !cities.isEmpty || mentions.values.contains { $0.isTown || $0.isRegion } }
    }

    /// For a feed that bears the name, and may be anywhere.
    private static let fitWithoutBox: Double = -3
    /// For one that bears it, and is somewhere else.
    private static let fitElsewhere: Double = -8

    private func interpretation(of words: [String], forgivingSpelling: Bool) -> Interpretation {
        let typed = TypedWords(words, forgivingSpelling: forgivingSpelling, atlas: atlas)
        var mentions: Mentions = [:]
        for index in contenders.indices { mentions[index] = typed.mention(in: contenders[index]) }
        // Two letters that are a region's code are also a word in many names.
        let ofRegion = mentions.filter(\.value.isRegion)
        if words.count == 1, words[0].count == 2, !ofRegion.isEmpty { mentions = ofRegion }
        // "Quebec City" is not the province, where the list has that town.
        if let town = contenders.first(where: { $0.town.last == "city" && words.starts(with: $0.town) })?.town {
            mentions = mentions.filter { $1.isTown || !$1.isRegion || contenders[$0].title.has(phrase: town) }
        }
        return Interpretation(typed: typed, cities: typed.cities, mentions: mentions)
    }

    /// The feeds that bear the words, and where those name a place, the others that serve it.
    private func named(by interpretation: Interpretation) -> [Scored] {
        let namesOperator = interpretation.mentions.contains { $1.isInTitle && contenders[$0].isLocal }
        let positions = Site.positions(
            from: interpretation.namesPlace || !namesOperator ? clues(in: interpretation) : [])
        let sites = positions.map { (site: site(at: $0.position), doubt: log2($0.support / positions[0].support)) }
        return contenders.enumerated().compactMap { index, contender in
            guard let mention = interpretation.mentions[index] else {
                guard let fit = sites.first.flatMap({ contender.fit(to: $0.site) }) else { return nil }
                let subject = interpretation.typed.required[0]
                return (contender, fit + (contender.title.contains { TypedWords.resembles(subject, $0) } ? 2 : 0))
            }
            let fits = sites.compactMap { site, doubt in contender.fit(to: site).map { $0 + 1.5 * doubt } }
            let leastFit = contender.served == nil ? Self.fitWithoutBox : sites.isEmpty ? 0 : Self.fitElsewhere
            var points = fits.reduce(leastFit, max)
            if mention.isInTitle { points += 2.5 }
            if contender.isLocal { points += mention.isTown ? 1 : mention.isNearby ? 0.5 : 0 }
            if interpretation.typed.all.count > 1, contender.title.has(phrase: interpretation.typed.all) { points += 2 }
            return (contender, points)
        }
    }

    private func clues(in interpretation: Interpretation) -> [Site.Clue] {
        let ofFeeds = contenders.enumerated().compactMap { index, contender -> Site.Clue? in
            guard let mention = interpretation.mentions[index], let served = contender.served, contender.isLocal else {
                return nil
            }
            // Few who type a name mean the county of that name.
            let ofPlace = !mention.isTown ? (mention.isRegion ? 0.3 : 0.2) : contender.town.contains("county") ? 1 : 2
            return Site.Clue(
                position: served.center, weight: ofPlace + (mention.isInTitle ? 1 : 0), spread: max(10, served.span / 3)
            )
        }
        return interpretation.cities.map { Site.Clue(position: $0.position, weight: 6, spread: 10) } + ofFeeds
    }
}
