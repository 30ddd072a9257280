import TransitModel
import TransitQuery
import TransitStore

/// The words of a search, and how they fit a feed's row.
struct TypedWords {
    /// How a row has all the words.
    struct Mention {
        /// They name its whole town, and nothing but its place.
        var isTown: Bool
        var isRegion: Bool
        /// The first of them, which is the subject, is in its provider or its name.
        var isInTitle: Bool
        /// The subject is only in its region, or in the row of a feed that it has replaced.
        var isNearby: Bool
    }

    /// People add these to a name, and the list does too, with no agreement between them.
    private static let fillers: Set<String> = [
        "area", "bus", "buses", "city", "county", "de", "feed", "ferry", "greater", "gtfs", "in", "metro", "of",
        "public", "rail", "subway", "the", "train", "trains", "tram", "transit", "transport", "transportation",
    ]
    /// Each becomes the second, so that `st louis` and `Saint Louis` are one.
    private static let shortForms: [String: String] = ["saint": "st", "sainte": "ste", "fort": "ft", "mount": "mt"]

    let all: [String]
    /// Those that a row must have.
    let required: [String]
    private let forgivesSpelling: Bool
    private let atlas: Atlas

    init(_ words: [String], forgivingSpelling: Bool, atlas: Atlas) {
        all = words
        // At the end, "in" and "de" are the codes of states.
        let meant = words.indices.filter { index in
            !Self.fillers.contains(words[index]) || (index > 0 && index == words.count - 1 && words[index].count == 2)
        }
        required = meant.isEmpty ? words : meant.map { words[$0] }
        forgivesSpelling = forgivingSpelling
        self.atlas = atlas
    }

    /// Folded. Dotted initials at the end are one word, as in "Washington, D.C." and "Leeds, U.K.".
    static func words(in text: String) -> [String] {
        let words = NameFolding.words(in: text)
        let count = words.reversed().prefix { $0.utf8.count == 1 && !$0.utf8.contains(where: \.isDigit) }.count
        return count > 1 && count < words.count ? words.dropLast(count) + [words.suffix(count).joined()] : words
    }

    /// The atlas's cities that they name, with or without the country.
    var cities: [Atlas.City] {
        atlas.cities.filter { city in
            let name = Self.core(of: city.words)
            return !name.isEmpty && name.count <= required.count && zip(required, name).allSatisfy(fits)
                && required.dropFirst(name.count).allSatisfy(atlas.words(forCountry: city.country).contains)
        }
    }

    /// Nil unless its row has every required word.
    func mention(in contender: Contender) -> Mention? {
        guard let subject = required.first else { return nil }
        // A code is a region's only alone or after a town. In "la metro" it is an operator's.
        let regionCode = atlas.code(ofRegion: contender.region).flatMap { $0 == subject && all.count > 1 ? nil : $0 }
        let (own, around) = (contender.town + contender.title, contender.region + contender.formerWords)
        func isOfPlace(_ word: String) -> Bool {
            has(word, in: contender.town) || has(word, in: contender.region) || word == regionCode
                || (word != subject && atlas.words(forCountry: contender.country).contains(word))
        }
        func isOfOperator(_ word: String) -> Bool {
            has(word, in: contender.title) || has(word, in: contender.formerWords)
                || (word.count > 2 && contender.urlWords.contains(word))
        }
        guard required.allSatisfy({ isOfPlace($0) || isOfOperator($0) }) else { return nil }
        let (isPlace, region) = (required.allSatisfy(isOfPlace), Self.core(of: contender.region))
        return Mention(
            isTown: isPlace && cover(Self.core(of: contender.town)),
            isRegion: isPlace && (subject == regionCode || (cover(region) && has(subject, in: region))),
            // "NJ Transit" is named for its state, but "City of Winona MN" only lies in one.
            isInTitle: subject == regionCode ? contender.title.first == subject : has(subject, in: contender.title),
            isNearby: !has(subject, in: own) && has(subject, in: around))
    }

    /// Whether a word is another form of a name: `Wiener` of `wien`, `Transperth` of `perth`, or `Seville` of `sevilla`.
    static func resembles(_ typed: String, _ word: String) -> Bool {
        let length = typed.utf8.count
        guard length >= 4, word.utf8.count >= 4 else { return false }
        if word.hasPrefix(typed) || (length > 4 && word.hasSuffix(typed)) { return true }
        guard typed.utf8.first == word.utf8.first else { return false }
        return zip(typed, word).prefix { $0 == $1 }.count >= max(5, typed.count - 2)
            || (abs(typed.count - word.count) <= 1 && EditDistance.between(typed, word) == 1)
    }

    private static func core(of name: [String]) -> [String] {
        name.filter { !fillers.contains($0) }
    }

    /// Whether each word of a name was typed.
    private func cover(_ name: [String]) -> Bool {
        !name.isEmpty && name.allSatisfy { word in required.contains { fits($0, word) } }
    }

    private func has(_ typed: String, in words: [String]) -> Bool {
        words.contains { fits(typed, $0) }
    }

    private func fits(_ typed: String, _ word: String) -> Bool {
        typed == word || Self.shortForms[typed] == word || Self.shortForms[word] == typed
            || (forgivesSpelling && Self.resembles(typed, word))
    }
}
