import TransitModel
import TransitSystem

/// The rows of a `PlaceNamesTable`. They are worked out before the database is locked.
package struct PlaceIndex {
    /// The names that have one word, each as its distance from the one before.
    struct WordList {
        let use: PlaceNamesTable.WordUse
        let word: String
        var packer: NumberPacker = NumberPacker()
        var last: Int?
    }

    /// In the order of their numbers.
    private(set) var names: [(text: String, place: Int)] = []
    private(set) var lists: [WordList] = []
    /// By use, the position in `lists` of each word.
    private var positions: [PlaceNamesTable.WordUse: [String: Int]] = [:]

    package init(_ places: [WholePlace], cancellation: Cancellation) throws {
        var entries: [(text: String, terms: String, place: Int)] = []
        for (key, whole) in places.enumerated() {
            try cancellation.check()
            let first = entries.count
            for text in [whole.place.name] + whole.otherNames {
                let terms = NameFolding.indexTerms(for: text)
                if !entries[first...].contains(where: { $0.terms == terms }) { entries.append((text, terms, key)) }
            }
        }
        let lengths = entries.map { $0.terms.utf8.count }
        // Most contexts come ever again, so each is folded and looked up once.
        var listsOfContext: [String: [Int]] = [:]
        for index in sortedIndexes(count: entries.count, by: { lengths[$0] < lengths[$1] }) {
            try cancellation.check()
            let (text, terms, key) = entries[index]
            let place = places[key].place
            names.append((text, key))
            for term in terms.utf8.split(separator: UInt8(ascii: " ")).map({ String(Substring($0)) }) {
                addLastName(to: list(of: term, .inName))
                addLastName(to: list(of: String(term.unicodeScalars.prefix(1)), .initial))
            }
            if place.prominence >= .notable { addLastName(to: list(of: "", .ofNotable)) }
            if place.kind == .street { addLastName(to: list(of: "", .ofStreet)) }
            let details =
                place.kind == .street
                ? places[key].houses.map(\.locality).uniqued().flatMap(\.texts) : [place.kind.rawValue, place.address]
            for context in details + place.locality.texts where !context.isEmpty {
                if listsOfContext[context] == nil {
                    listsOfContext[context] = NameFolding.words(in: context).map { list(of: $0, .inContext) }
                }
                for list in listsOfContext[context] ?? [] { addLastName(to: list) }
            }
        }
        // Words that begin alike are read together, and so should lie together.
        lists = lists.ordered { ($0.use.rawValue, $0.word) < ($1.use.rawValue, $1.word) }
        positions = [:]
    }

    private mutating func list(of word: String, _ use: PlaceNamesTable.WordUse) -> Int {
        if let known = positions[use]?[word] { return known }
        positions[use, default: [:]][word] = lists.count
        lists.append(WordList(use: use, word: word))
        return lists.count - 1
    }

    private mutating func addLastName(to list: Int) {
        let (number, last) = (names.count - 1, lists[list].last)
        guard last != number else { return }
        lists[list].packer.append(number - (last ?? 0))
        lists[list].last = number
    }
}
