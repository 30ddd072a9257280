import TransitModel
import TransitStore

/// What somebody typed for a stop or a place.
struct TypedName {
    /// Text with more words is no name, and would take long to compare.
    static let mostWords: Int = 16

    /// As the index has them.
    private(set) var folded: [String]
    private(set) var words: [Word]
    /// Whether it names two streets that meet.
    let namesACorner: Bool
    /// Whether to forgive typos and shorthand. They are looked for only when nothing fits without.
    private(set) var isLoose: Bool = false
    /// By position, the words of the `WordTable` that mistyped ones may stand for.
    private(set) var intended: [Word?]
    /// By position, the words of the index that mistyped ones may stand for.
    private(set) var corrections: [[String]]
    /// The positions of the words that a name must have. Where all could be passed over, only links are.
    private(set) var requiredPositions: [Int] = []

    init(_ text: String) {
        folded = NameFolding.words(in: text)
        let innerTerms = NameFolding.indexTerms(for: text).utf8.split(separator: UInt8(ascii: " ")).dropFirst(
            folded.count)
        words = folded.map { Word(typed: $0, innerTerms: innerTerms) }
        namesACorner = text.contains { "&@/|".contains($0) } || words.contains { $0.identity == "and" }
        intended = words.map { _ in nil }
        corrections = words.map { _ in [] }
        for position in words.indices.dropLast() where words[position + 1].role == .station {
            guard words[position].text == "main" || words[position].text == "central" else { continue }
            words[position].meanings += WordTable.mainStationWords.flatMap { Word($0).meanings }
        }
        findRequiredPositions()
    }

    /// Ids such as `STN_A01` and `de:11000:900` are told by their punctuation. They mean one stop or none.
    static func looksLikeAnID(_ text: String) -> Bool {
        !text.contains(" ") && text.contains { $0 == "_" || $0 == ":" }
    }

    func loosened(with corrections: [[String]]) -> TypedName {
        var typed = self
        typed.isLoose = true
        typed.intended = words.map(\.intendedTableWord)
        typed.corrections = corrections
        typed.findRequiredPositions()
        return typed
    }

    func without(_ positions: [Int]) -> TypedName {
        let kept = words.indices.filter { !positions.contains($0) }
        var typed = self
        typed.folded = kept.map { folded[$0] }
        typed.words = kept.map { words[$0] }
        typed.intended = kept.map { intended[$0] }
        typed.corrections = kept.map { corrections[$0] }
        typed.findRequiredPositions()
        return typed
    }

    /// The folded words without those that half of a feed's names have, such as "st", unless there are no others.
    var tellingWords: [String] {
        let telling = zip(folded, words).filter { $1.role.tellsPlacesApart }.map(\.0)
        return telling.isEmpty ? folded : telling
    }

    /// Nil for a word that cannot be passed over.
    func role(ifPassedOverAt position: Int) -> WordRole? {
        let word = intended[position] ?? words[position]
        if beginsAVehicle(at: position) { return .station }
        // A lone letter is too often a name, as in Avenue U, and a first "st" is a saint.
        if word.isLoneLetter, word.role != .link { return joinsTwoNames(at: position) ? .link : nil }
        if position == 0, word.text == "st" { return nil }
        if word.role == .station, namesAStreet(at: position) { return nil }
        return [.link, .station, .street].contains(word.role) ? word.role : nil
    }

    /// Whether a kind of street follows the word and ends a name, as in "Ferry Road and Elm".
    private func namesAStreet(at position: Int) -> Bool {
        let following = words.dropFirst(position + 1)
        return following.first?.role == .street && (following.dropFirst().first?.identity ?? "and") == "and"
    }

    private func beginsAVehicle(at position: Int) -> Bool {
        position + 1 < words.count
            && WordTable.twoWordVehicles.contains { first, second in
                words[position].text == first && words[position + 1].text.utf8.starts(with: second.utf8)
            }
    }

    private func joinsTwoNames(at position: Int) -> Bool {
        guard position > 0, position + 1 < words.count, WordTable.joiningLetters.contains(words[position].text) else {
            return false
        }
        return [words[position - 1], words[position + 1]].allSatisfy { $0.role.tellsPlacesApart && !$0.hasDigits }
    }

    private mutating func findRequiredPositions() {
        let telling = words.indices.filter { role(ifPassedOverAt: $0) == nil }
        let unlinked = words.indices.filter { words[$0].role != .link }
        requiredPositions = [telling, unlinked].first { !$0.isEmpty } ?? Array(words.indices)
    }

    /// How long a part of a word may be, where a name has the word split or cut short.
    private static let longestPart: Int = 12

    /// What to ask the index, so as to get every name that could fit: a choice of terms for each required word.
    ///
    /// It may get more. `NameComparison` is the judge.
    var indexTerms: [[IndexTerm]] {
        let required = requiredPositions
        guard isLoose else { return required.map(indexTerms(at:)) }
        // Two or three letters may be short for some words, which the index cannot be asked for.
        let longer = required.filter { words[$0].hasDigits || words[$0].text.utf8.count > 3 }
        return (longer.isEmpty ? required : longer).map(indexTerms(at:))
    }

    func indexTerms(at position: Int) -> [IndexTerm] {
        let word = words[position]
        var beginnings = [word.text, word.plain] + word.umlautSpellings + word.tildeSpellings
        beginnings += word.longForms.map { Word.splitEnding(of: $0)?.stem ?? $0 }
        if isLoose, word.mayLackItsMiddle { beginnings.append(String(word.text.prefix(Word.shortestUnspacedWord))) }
        beginnings.append(String(String.UnicodeScalarView(word.plain.unicodeScalars.map(\.asKatakana))))
        if let (stem, ending) = Word.splitEnding(of: word.plain) { beginnings.append(stem + ending.short.prefix(1)) }
        if word.text.hasSuffix("bf") { beginnings.append(String(word.text.dropLast())) }
        // The word may be the second or third of some that the name writes as one.
        for start in max(0, position - 2)..<position {
            beginnings.append(words[start..<position].map(\.text).joined() + word.text.prefix(1))
        }

        var wholeWords = corrections[position] + [word.stem].compactMap { $0 }
        for meaning in word.meanings + (intended[position]?.meanings ?? []) {
            for spelling in WordTable.spellings(of: meaning) {
                // A number may go on, as in 5th.
                if spelling.utf8.allSatisfy(\.isDigit) {
                    beginnings.append(spelling)
                } else {
                    wholeWords.append(spelling)
                }
            }
        }
        if !word.text.utf8.allSatisfy(\.isDigit) {
            for spelling in Set([word.text, word.plain]) {
                wholeWords += (1..<min(spelling.count, Self.longestPart)).map { String(spelling.prefix($0)) }
            }
        }
        for length in NameComparison.runLengths where isLoose {
            for start in max(0, position - length + 1)...position where start + length <= words.count {
                wholeWords.append(words[start..<start + length].map { $0.text.prefix(1) }.joined())
            }
        }
        return beginnings.uniqued().map { .beginning($0) } + wholeWords.uniqued().map { .whole($0) }
    }
}

extension Word {
    /// The word with an `e` added to, or taken from, one of its vowels that can have an umlaut.
    fileprivate var umlautSpellings: [String] {
        let scalars = Array(text.unicodeScalars)
        return scalars.indices.filter { scalars[$0].takesUmlaut }.prefix(4).map { index in
            var spelling = scalars
            if scalars.dropFirst(index + 1).first == "e" {
                spelling.remove(at: index + 1)
            } else {
                spelling.insert("e", at: index + 1)
            }
            return String(String.UnicodeScalarView(spelling))
        }
    }

    /// The word with `ny` for an `n` that may have had a tilde. `plain` is the spelling without.
    fileprivate var tildeSpellings: [String] {
        let scalars = Array(text.unicodeScalars)
        return scalars.indices.dropFirst(2).filter { scalars[$0 - 1] == "n" && scalars[$0].mayFollowTilde }.prefix(2)
            .map { String(String.UnicodeScalarView(scalars[..<$0] + ["y"] + scalars[$0...])) }
    }
}
