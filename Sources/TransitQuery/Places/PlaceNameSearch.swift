import TransitModel
import TransitStore

/// Finds the places whose names fit some of the typed words, by the rules for stops.
///
/// One text is read in many ways, so what the index says of each word is kept.
final class PlaceNameSearch {
    /// Each finds what the one before does, and takes longer.
    enum Depth: Comparable {
        /// Only names, with the words just as they were typed.
        case wholeWords
        /// Other spellings, and words left out or unfinished.
        case spellings
        case typos
    }

    /// A place, and how well one of its names fits.
    struct Hit {
        let key: PlaceKey
        let place: StoredPlace
        /// The name that fits.
        let name: String
        let fit: NameFit
    }

    private struct Lookup: Hashable {
        let terms: [IndexTerm]
        let use: PlaceNamesTable.WordUse
    }

    /// A town's name that is cut shorter than this could be too many.
    private static let shortestStartOfContext: Int = 3

    let typed: TypedName
    /// How many places one pass over the index takes. It gives the shortest names first, which fit best.
    let mostHits: Int
    /// False once some were left out.
    private(set) var isComplete: Bool = true
    private let depth: Depth
    private let schedule: Schedule
    private var sets: [Lookup: PlaceNameSet] = [:]

    init(_ typed: TypedName, depth: Depth, mostHits: Int, in schedule: Schedule) throws {
        self.typed =
            depth < .typos
            ? typed : typed.loosened(with: try TypoSearch(schedule: schedule).correctionsAmongPlaces(of: typed))
        self.depth = depth
        self.mostHits = mostHits
        self.schedule = schedule
    }

    /// The names of the places whose kind, address or locality has the words. Nil where there are none.
    func names(withContext positions: Range<Int>) throws -> PlaceNameSet? {
        let telling = positions.filter { ![.link, .street].contains(typed.words[$0].role) }
        let lookups = telling.map { position in
            let (word, folded) = (typed.words[position], typed.folded[position])
            // A kind is an English word, which other languages often lengthen: "restaurante".
            let spellings =
                [folded, word.plain] + word.meanings.flatMap(WordTable.spellings) + typed.corrections[position]
                + (folded.count > 6 && !word.hasDigits ? [String(folded.dropLast())] : [])
            let mayGoOn =
                position == typed.words.count - 1 && word.isProper && folded.count >= Self.shortestStartOfContext
            return Lookup(
                terms: spellings.uniqued().map { .whole($0) } + (mayGoOn ? [.beginning(folded)] : []), use: .inContext)
        }
        return try names(passing: lookups, among: nil)
    }

    func hits(for positions: Range<Int>, among context: PlaceNameSet?, onlyStreets: Bool = false) throws -> [Hit] {
        let part = typed.without(typed.words.indices.filter { !positions.contains($0) })
        let literal = positions.filter { typed.words[$0].role != .link }.map { position in
            let word = typed.folded[position]
            let mayGoOn = depth > .wholeWords && position == positions.last
            return Lookup(terms: [mayGoOn ? .beginning(word) : .whole(word)], use: .inName)
        }
        let forgiving = part.requiredPositions.map {
            Lookup(terms: typed.indexTerms(at: positions.lowerBound + $0), use: .inName)
        }
        // The forgiving terms let in many short names that do not fit, and a well-known place may have a long one.
        let notable = Lookup(terms: [.whole("")], use: .ofNotable)
        let passes = (depth == .wholeWords ? [literal] : [literal, forgiving]).filter { !$0.isEmpty }
        let street = Lookup(terms: [.whole("")], use: .ofStreet)

        var (hits, seen): ([Hit], Set<Int>) = ([], [])
        var fits: [String: NameFit?] = [:]
        func take(passing lookups: [Lookup]) throws -> Bool {
            var (count, hasAll) = (0, true)
            try names(passing: lookups, among: context)?.forEachNumber { number in
                guard !seen.contains(number) else { return true }
                count += 1
                hasAll = count <= mostHits
                guard hasAll else { return false }
                seen.insert(number)
                let (name, key) = try schedule.tables.placeNames.name(numbered: number)
                let fit = fits[name] ?? NameComparison.fit(of: name, terms: NameFolding.indexTerms(for: name), to: part)
                fits[name] = fit
                guard let fit else { return true }
                let place = try schedule.tables.places.place(key)
                hits.append(
                    Hit(key: key, place: place, name: name, fit: Self.judging(fit, of: name, at: place, to: part)))
                return true
            }
            return hasAll
        }
        for pass in passes where try !take(passing: pass + (onlyStreets ? [street] : [])) {
            // Beside a name that has the words as they were typed, the looser ones that were left out do not matter.
            if pass == literal || !hits.contains(where: \.fit.isLiteral) { isComplete = false }
            if !onlyStreets { _ = try take(passing: pass + [notable]) }
        }
        return hits.sorted(byKey: \.fit.rank, using: <).uniqued(by: \.key)
    }

    /// Nil where no name passes all, or nothing is asked.
    private func names(passing lookups: [Lookup], among context: PlaceNameSet?) throws -> PlaceNameSet? {
        var passing = context
        for lookup in lookups {
            let names = try sets[lookup] ?? schedule.tables.placeNames.names(withOneOf: lookup.terms, lookup.use)
            sets[lookup] = names
            if passing == nil { passing = names } else { passing?.formIntersection(names) }
            if passing?.isEmpty == true { return nil }
        }
        return passing
    }

    /// Adds what holds for places and not for stops.
    private static func judging(_ nameFit: NameFit, of name: String, at place: StoredPlace, to typed: TypedName)
        -> NameFit
    {
        var fit = nameFit
        if name != place.name { fit.rewordings += 1 }
        // What only labels a stop makes another place: "Elm Park - Stop 4" is not the park.
        if name.utf8.contains(where: \.isDigit), !typed.words.contains(where: \.hasDigits) {
            let numbers = NameFolding.words(in: name).map { Word($0) }.filter(\.hasDigits)
            fit.untyped.formUnion(numbers.filter { !typed.words.contains(where: $0.isSame) }.map(\.identity))
        }
        // In Elmtown, "Elmtown General Hospital" is the general hospital.
        if !fit.missingWords.isEmpty, place.kind != .street {
            let town = NameFolding.words(in: place.locality.town).map { Word($0).identity }
            if !fit.untyped.isDisjoint(with: town) { fit.rewordings += 1 }
            fit.untyped.subtract(town)
            fit.missingWords.removeAll { town.contains($0.identity) }
        }
        // A map has so many words that one typed alone is some slips away from another, or from a part of some name.
        if typed.requiredPositions.count == 1, fit.looseness >= NameFit.Cost.typo * (fit.isWhole ? 2 : 1) {
            fit.isConvincing = false
        }
        // "Elm Station" may be a stop that is called "Elm", but neither it nor "Elm Street" is a pub of that name.
        if !fit.isRespelling {
            let roles = NameFolding.words(in: name).map { Word($0).role } + (place.kind == .street ? [.street] : [])
            let isOtherSort = typed.words.contains {
                [.station, .street].contains($0.role) && !roles.contains($0.role)
            }
            if isOtherSort { fit.isConvincing = false }
        }
        return fit
    }
}
